"""Amounts, durations, times and dates in a sentence, in a form that can be compared."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from tenbin.metrics.builtin.units import CALENDAR, JAPANESE_UNITS, MONTHS, OTHER_UNITS, UNITS


@dataclass(frozen=True)
class Quantity:
    start: int
    end: int
    written: float
    unit: str = ""  # what it measures; empty for a bare number
    size: float = 1
    bound: str = ""  # least, most
    side: str = ""  # before, after
    period: str = ""  # the "month" of "42 hours a month"
    days: str = ""  # business, calendar
    implied: bool = False  # not a number that the text states: "a month", "per 1 night", the width of a range

    @property
    def amount(self) -> float:
        return self.written * self.size

    @cached_property
    def keys(self) -> set[float]:
        """Equal quantities share one of these."""
        return {self.written, round(self.amount, 6), round(self.amount * (1440 if self.unit == "day" else 1), 6)}

    def equals(self, other: "Quantity") -> bool:
        units = {self.unit, other.unit}
        if len(units) == 1:
            return math.isclose(self.amount, other.amount, abs_tol=1e-9)
        if units == {"age", "month"}:
            return self.written == other.written and 12 in (self.size, other.size)
        if units == {"day", "minute"}:
            days, minutes = sorted((self, other), key=lambda quantity: quantity.unit)
            return days.amount * 1440 == minutes.amount and not days.days
        alike = units in ({"date", "day"}, {"night", "day"}, {"year", "month"}) or "" in units
        if self.implied or other.implied or not alike:
            return False
        return self.written == other.written and not units & {"article", "calendar month"}

    def opposes(self, other: "Quantity") -> bool:
        """The same number, qualified the other way: at least for at most, a month for a year."""
        pairs = zip(self._qualifiers(), other._qualifiers(), strict=True)
        return any(mine and theirs and mine != theirs for mine, theirs in pairs)

    def _qualifiers(self) -> tuple[str, ...]:
        return self.bound, self.side, self.period, self.days


_NUMBER = r"\d{1,18}(?:\.\d{1,18})?"
# "May" and "March" are also verbs, so they count only with a capital.
_MONTH = "|".join(f"(?-i:{name.title()})" if name in ("may", "march") else name for name in MONTHS)
_MONTH += r"|(?:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec|may|march)\.?(?=\s\d)|(?<=\d\s)(?:may|march)"
_BETWEEN = (
    r"(?:or\s(?:more|less|fewer)|consecutive|business|working|work|calendar|paid|unpaid|full|extra|more|sick|"
    r"vacation|annual|leave|additional|straight|japanese|us|unused)"
)
_QUANTITY = re.compile(
    rf"""(?P<article>(?:第\s?{_NUMBER}\s?[条項章節]|\d{{1,4}}条|別表第?\d{{1,3}})(?:の\d{{1,2}}(?![\d日年か]))?
        (?:第?\d{{1,3}}[項号])*
        |(?:\b(?:articles?|art\.|sections?|chapter|clause|paragraph|rule|page)|§)
        \s?\d[\d.]{{0,9}}(?<!\.)(?:\(\w{{1,3}}\))*)
    |(?P<month_end>月末日?|末日|\b(?:end|last\sday)\sof\s(?:the|each|every)\smonth)
    |(?P<iso>\b\d{{4}}[-/](?:0?[1-9]|1[0-2])[-/]\d{{1,2}}(?!\d))
    |(?P<half>午前|午後|朝|夜|夕方)?(?P<hour>(?<![\d.])\d{{1,2}})
        (?::(?P<minute>\d\d)(?!\d)|時(?!間)(?:(?P<fun>\d{{1,2}})分)?|\so'clock|(?=\s?[ap]\.?m\b))
        (?:\s?(?P<meridiem>[ap])\.?m\b)?
    |\b(?P<month>{_MONTH})(?![a-z])(?!\s(?:I|we)\b)|(?P<gatsu>(?<![\d.])\d{{1,2}})月
    |\b(?P<single>an?)\s(?={_BETWEEN}?\s?(?:hour|day|week|month|year)\b)(?:{_BETWEEN}\s)?(?P<single_unit>[a-z]+)
    |(?:(?P<currency>[¥$€£]|\b(?:jpy|usd|eur|gbp))\s?|第)?
        (?P<number>(?:(?<![^\s(:はが])[-−])?(?<![a-z\d]){_NUMBER}|(?<=jpy|usd){_NUMBER})
        (?P<ordinal>(?:st|nd|rd|th)\b)?
        (?:\s?(?P<japanese>{JAPANESE_UNITS}|%)
            |(?:\s\(\d{{1,9}}\))?[\s-]?(?:{_BETWEEN}[\s-]){{0,3}}(?P<unit>{OTHER_UNITS})(?![a-z]))?""",
    re.I | re.X,
)
_RANGE = re.compile(r"\s*(?:[-–—~〜]|to|until|till|through|and|から|より)\s*", re.I)
_OR = re.compile(r"\s*(?:[-–—~〜]|to|or|から)\s*", re.I)
_PER = re.compile(r"につき|あたり|当たり|ごと|度?[にで]?\d")  # the 1泊 of 1泊につき3000円
_PERIODS = {
    "day": "day|daily|日",
    "week": "week(?:ly)?|週",
    "month": "month(?:ly)?|月",
    "year": "year(?:ly)?|annum|年",
    "quarter": "quarter|四半期",
}


def _named(**patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in patterns.items()), re.I)


_BOUND_BEFORE = _named(
    most=r"(?:not? (?:be |take )?more than|not exceed|up to|at most|maximum of|within|"
    r"(?<!no )(?<!not )(?:less|fewer) than) $"
    r"|(?:最大|最長|上限)[はで]?$",
    least=r"(?:not? (?:be )?(?:less|fewer) than|at least|minimum of|more than|longer than) $"
    r"|(?:最低|最短|下限|少なくとも)[はで]?$",
)
_BOUND_AFTER = _named(
    least=r" or (?:more|longer|over|above)|以上|を?超え(?!な|て[はい])",
    most=" or (?:less|fewer)|以下|以内|未満|(?<![前時分])まで(?!に)|[をが](?:上限|限度)",
)
_SIDE = _named(before=r" (?:before|prior|in advance|ahead)|(?:以上)?前", after=r" (?:after|later)|後|以降")
_SIDE_BEFORE = _named(before="(?<![午以])前、?$", after="(?<![午最])後、?$")  # 退職後14日以内
_PERIOD_AFTER = _named(
    **{
        name: rf"(?:(?: of(?: [a-z]+){{1,3}}?)? (?:a|per|each|every) |/)(?:{words})\b"
        for name, words in _PERIODS.items()
    }
)
_PERIOD_BEFORE = _named(
    **{
        name: rf"(?:(?<![\d翌当前同毎])1?か?|毎)(?:{words})[間額度]?(?:に|あたり|につき|で)?$"
        for name, words in _PERIODS.items()
    }
)
_DAYS = _named(business="business|work|営業|労働|稼働", calendar="calendar|暦")


def _which(match: re.Match[str] | None) -> str:
    return match.lastgroup or "" if match else ""


def quantities(sentence: str) -> list[Quantity]:
    """The quantities of a sentence whose numbers are already digits, in order."""
    found: list[Quantity] = []
    for match in _QUANTITY.finditer(sentence):
        for quantity in _parse(match):
            previous = found[-1] if found else None
            gap = sentence[previous.end : quantity.start] if previous else ""
            if previous and match["single"] and len(gap.split()) <= 2 and gap.strip() not in ("and", "or"):
                continue  # the period of the quantity before
            if previous:
                found[-1:] = _in_sequence(previous, gap, quantity)
            else:
                found.append(quantity)
    return [_qualified(quantity, sentence) for quantity in found]


def widths(found: list[Quantity], sentence: str) -> Iterator[tuple[Quantity, str]]:
    """The width of each range, with the unit of its ends: 12:00 to 13:00 is also 60 minutes."""
    for low, high in pairwise(found):
        if low.unit == high.unit and _RANGE.fullmatch(sentence[low.end : high.start]):
            width = high.amount - low.amount
            unit, amount = {
                "clock": ("minute", width % 1440),
                "calendar month": ("month", width % 12 + 1),
                "year": ("month", width * 12),
                "date": ("day", width + 1),
            }.get(low.unit, (low.unit, width))
            yield Quantity(low.start, high.end, amount, unit, implied=True), low.unit


def _parse(match: re.Match[str]) -> list[Quantity]:
    start, end = match.span()
    if match["article"]:
        return [Quantity(start, end, float(re.findall(_NUMBER, match[0])[0]), "article")]
    if match["month_end"]:
        return [Quantity(start, end, 31, "date")]
    if match["iso"]:
        parts = zip(re.finditer(r"\d+", match[0]), ("year", "calendar month", "date"), strict=True)
        return [Quantity(start + part.start(), start + part.end(), int(part[0]), unit) for part, unit in parts]
    if match["hour"]:
        hour, half = int(match["hour"]), (match["half"] or match["meridiem"] or "").lower()
        hour = hour % 12 + 12 * (half in ("p", "午後", "夜", "夕方")) if half else hour
        return [Quantity(start, end, (hour * 60 + int(match["minute"] or match["fun"] or 0)) % 1440, "clock")]
    if match["month"] or match["gatsu"]:
        month = int(match["gatsu"] or [name[:3] for name in MONTHS].index(match["month"][:3].casefold()) + 1)
        return [Quantity(start, end, month, "calendar month")]
    spelling = (match["single_unit"] or match["currency"] or match["japanese"] or match["unit"] or "").casefold()
    unit, size = UNITS.get(spelling, ("", 1))
    value = float((match["number"] or "1").replace("−", "-"))
    if re.fullmatch(r"1\d{3}|20\d\d", match["number"] or "") and spelling in ("", "年"):
        unit, size = "year", 1
    if match["ordinal"]:
        unit, size, end = "", 1, match.end("ordinal")
    per = value == 1 and match["japanese"] and _PER.match(match.string, end)
    return [Quantity(start, end, value, unit, size, implied=bool(match["single"] or per))]


def _in_sequence(first: Quantity, gap: str, second: Quantity) -> list[Quantity]:
    """Two neighbours, each read in the light of the other."""
    close = gap.strip() in ("", "of", "the", ".")
    if close and first.unit == "calendar month" and second.unit in ("", "day") and second.written <= 31:
        return [first, replace(second, unit="date", size=1)]
    if close and second.unit == "calendar month" and not first.unit and first.written <= 31:
        return [replace(first, unit="date"), second]
    if gap.strip() in ("", "and") and first.unit == second.unit and first.size > second.size and first.unit != "day":
        return [Quantity(first.start, second.end, first.amount + second.amount, first.unit)]  # 1 hour 30 minutes
    if _OR.fullmatch(gap) or gap == " and ":
        if first.unit == "year" and not second.unit and first.written % 100 < second.written < 100 and " " not in gap:
            return [first, replace(second, unit="year", written=first.written // 100 * 100 + second.written)]
        if not first.unit and second.unit == "clock" and first.written <= 24:
            return [replace(first, unit="clock", written=first.written * 60), second]
        if not first.unit and second.unit not in {*CALENDAR, "article", "clock"}:
            return [replace(first, unit=second.unit, size=second.size), second]
    return [first, second]


def _qualified(quantity: Quantity, sentence: str) -> Quantity:
    if quantity.unit in CALENDAR or quantity.unit == "article":
        return quantity
    start, end = quantity.start, quantity.end
    before = sentence[max(start - 24, 0) : start]
    return replace(
        quantity,
        bound=_which(_BOUND_BEFORE.search(before) or _BOUND_AFTER.search(sentence[start : end + 10])),
        side=_which(_SIDE.match(sentence, end) or _SIDE_BEFORE.search(before)),
        period=_which(_PERIOD_AFTER.match(sentence, end) or _PERIOD_BEFORE.search(before)),
        days=_which(_DAYS.search(sentence, start, end)),
    )

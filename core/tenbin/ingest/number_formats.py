"""A spreadsheet's numbers as their cells show them: Excel stores 007 as 7, 15% as 0.15 and 1/2 as a day count."""

import re
from datetime import datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from operator import eq, ge, gt, le, lt, ne

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format
from openpyxl.utils.datetime import from_excel

# Formats that a file gives by number alone (ECMA-376 part 1, 18.8.30), where the reader's locale decides the look.
# The Japanese ones are here, with the Western year for the era's; the short date is read as ISO 8601.
BUILT_IN = {
    **BUILTIN_FORMATS,
    **dict.fromkeys((5, 6), "#,##0"),
    **dict.fromkeys((7, 8), "#,##0.00"),
    **dict.fromkeys((14, 27, 30, 36, 50, 57), "yyyy-mm-dd"),
    22: "yyyy-mm-dd hh:mm",
    **dict.fromkeys((28, 29, 31, 51, 54, 58), "yyyy年m月d日"),
    32: "h時mm分",
    33: "h時mm分ss秒",
    **dict.fromkeys((34, 52, 55), "yyyy年m月"),
    **dict.fromkeys((35, 53, 56), "m月d日"),
}

_TOKEN = re.compile(
    r'"[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm|e[+-]|y+|m+|d+|h+|s+|g+|e+|a{3,}|[0#?](?:[0#?,]|\.(?=[0#?]))*|.',
    re.IGNORECASE,
)
_SECTION = re.compile(r'(?:"[^"]*"|\\.|[^;])+')
_CONDITION = re.compile(r"\[(<>|[<>]=?|=)(-?\d+(?:\.\d+)?)\]")
_TESTS = dict(zip(("<", "<=", "=", "<>", ">=", ">"), (lt, le, eq, ne, ge, gt), strict=True))
_SYSTEM_FORMAT = re.compile(r"\[\$-(?:(F800|x-sysdate)|F400|x-systime)\]", re.IGNORECASE)
_ERAS = (
    (datetime(2019, 5, 1), "R令和"),
    (datetime(1989, 1, 8), "H平成"),
    (datetime(1926, 12, 25), "S昭和"),
    (datetime(1912, 7, 30), "T大正"),
    (datetime(1868, 1, 1), "M明治"),
)
_EXACT = Context(prec=400, rounding=ROUND_HALF_UP)


def shown(value: float, code: str, epoch: datetime) -> str:
    """The number under an Excel format code. Under a code that is not understood, it is the number in full."""
    if code in ("General", "@"):
        return _general(value)
    if system := _SYSTEM_FORMAT.match(code):  # the rest of the code is American, whatever the computer showed
        code = BUILT_IN[14] if system[1] else "h:mm:ss"
    sections = _SECTION.findall(code) or ["General"]
    own_section = value < 0 and len(sections) > 1
    section = sections[1] if own_section else sections[0]
    if _CONDITION.search(code):
        own_section, section = False, next((each for each in sections if _applies(each, value)), "General")
    tokens = _TOKEN.findall(section)
    if is_date_format(section) and 0 <= value < 2_958_466:  # up to the year 9999
        return _date(value, tokens, epoch)
    text = _number(abs(value), tokens)
    if text is None:
        return _general(value)
    # A negative number that is only red would lose its sign.
    signed = own_section and any(sign in text for sign in "-(▲△")
    return f"-{text}" if value < 0 and not signed else text


def _applies(section: str, value: float) -> bool:
    condition = _CONDITION.search(section)
    return not condition or _TESTS[condition[1]](value, float(condition[2]))


def _general(value: float) -> str:
    """Excel's 15 significant digits, which hide binary noise."""
    return str(value) if isinstance(value, int) else format(Decimal(f"{value:.15g}"), "f")


def _literal(token: str) -> str:
    if token[0] in "_*":  # padding
        return ""
    if token[0] == "[":  # a currency, or else a colour, condition or locale
        return token[2:-1].partition("-")[0] if token.startswith("[$") else ""
    return token.strip('"').removeprefix("\\")


def _number(value: float, tokens: list[str]) -> str | None:
    slots = [token for token in tokens if token[0] in "0#?" or token.lower() == "general"]
    if "/" in tokens and "?" in "".join(slots):
        whole, part = divmod(Fraction(value).limit_denominator(10 ** len(slots[-1]) - 1), 1)
        return " ".join(str(number) for number in (whole, part) if number) or "0"
    if len(slots) > 1 and set("".join(slots)) == {"0"} and value == int(value) and not {"E+", "E-"} & set(tokens):
        digits = str(int(value)).zfill(len("".join(slots)))  # a postcode or the like, 000-0000
        if len(digits) == len("".join(slots)):
            rest = iter(digits)
            return "".join(
                "".join(next(rest) for _ in token) if token in slots else _literal(token) for token in tokens
            )
    if len(slots) != 1:
        return None
    number = Decimal(_general(value)) * 100 ** tokens.count("%")
    return "".join(_digits(number, token) if token in slots else _literal(token) for token in tokens).strip()


def _digits(number: Decimal, slot: str) -> str:
    if slot.lower() == "general":
        return format(number, "f")
    pattern = slot.rstrip(",")
    number /= 1000 ** (len(slot) - len(pattern))
    before, _, after = pattern.partition(".")
    rounded = _EXACT.quantize(number, Decimal(1).scaleb(-len(after)))
    whole, _, decimals = format(rounded, ",f" if "," in before else "f").partition(".")
    decimals = decimals.rstrip("0").ljust(after.count("0"), "0")
    return whole.zfill(before.count("0")) + (f".{decimals}" if decimals else "")


def _date(value: float, tokens: list[str], epoch: datetime) -> str:
    seconds = round(value * 86_400)
    moment = from_excel(seconds / 86_400, epoch)
    if isinstance(moment, time | timedelta):
        moment = epoch + timedelta(seconds=seconds)
    since, era = next((since, era) for since, era in _ERAS if moment >= since)
    lowered = [token.lower() for token in tokens]
    numbers = {
        "m": moment.month,
        "d": moment.day,
        "h": (moment.hour % 12 or 12) if "am/pm" in lowered else moment.hour,
        "s": moment.second,
        "e": moment.year - since.year + 1,
    }
    weekday = "月火水木金土日"[moment.weekday()]
    parts = {name * width: str(number).zfill(width) for name, number in numbers.items() for width in (1, 2)}
    parts |= {"yy": f"{moment:%y}", "yyyy": str(moment.year), "mmm": f"{moment:%b}", "mmmm": f"{moment:%B}"}
    parts |= {"ddd": f"{moment:%a}", "dddd": f"{moment:%A}", "aaa": weekday, "aaaa": f"{weekday}曜日"}
    parts |= {"g": era[0], "gg": era[1], "ggg": era[1:], "am/pm": "AM" if moment.hour < 12 else "PM"}
    parts |= {"[h]": str(seconds // 3600), "[hh]": f"{seconds // 3600:02}", "[m]": str(seconds // 60)}
    parts |= {"[mm]": f"{seconds // 60:02}", "[s]": str(seconds), "[ss]": f"{seconds:02}"}
    fields = [index for index, token in enumerate(lowered) if token in parts]
    texts = [parts.get(low) or _literal(token) for token, low in zip(tokens, lowered, strict=True)]
    for place, index in enumerate(fields):
        before = lowered[fields[place - 1]] if place else ""
        after = lowered[fields[place + 1]] if place + 1 < len(fields) else ""
        if lowered[index] in ("m", "mm") and ("h" in before or after in ("s", "ss")):  # minutes, not the month
            texts[index] = str(moment.minute).zfill(len(lowered[index]))
    return "".join(texts).strip()

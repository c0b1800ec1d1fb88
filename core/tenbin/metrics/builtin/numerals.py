"""Rewrites every way of spelling a number as plain digits."""

import re

from tenbin.metrics.builtin.units import JAPANESE_UNITS

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINAL = {word: value for value, word in enumerate(_ORDINALS.split(), 1)} | {"thirtieth": 30}
_WORD = {word: value for value, word in enumerate(_SMALL.split())}
_WORD |= {word: 10 * value for value, word in enumerate(_TENS.split(), 2)} | _ORDINAL
_DIGIT = {kanji: value for value, kanji in enumerate("〇一二三四五六七八九")}
_MINOR = {"dozen": 12, "hundred": 100, "十": 10, "百": 100, "千": 1000}
_MAJOR = {"thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12, "万": 1e4, "億": 1e8, "兆": 1e12}

_DIGITS = r"\d{1,18}(?:\.\d{1,18})?"
_UNIT_DIGIT = "|".join([*_SMALL.split()[1:10], _ORDINALS.split()[0], "(?<=-)second", *_ORDINALS.split()[2:9]])
_BELOW_100 = rf"(?:(?:{_TENS.replace(' ', '|')})[- ](?:{_UNIT_DIGIT})|{'|'.join(_WORD)})\b"
_SCALE = r"(?:[- ](?:dozen|hundred|thousand|million|billion|trillion)\b){1,3}"
_ENGLISH = re.compile(
    rf"\b(?:(?:{_BELOW_100}|{_DIGITS}|a){_SCALE}(?: (?:and )?{_BELOW_100}(?:{_SCALE})?){{0,4}}|{_BELOW_100})", re.I
)
_NOT_A_COUNT = re.compile(r"(?:\b(?:no|the|this|that|any|each|every|which|per|a) (?:one)|(?:\d|per)[ -]second)$", re.I)
_JAPANESE = re.compile(rf"(?:{_DIGITS}|[〇一二三四五六七八九十百千万億兆]){{1,24}}")
_COUNTER = re.compile(rf"{JAPANESE_UNITS}|[月時条項章]|$|です|[。、]")
_IDIOM = re.compile(
    r"一部|一時[的金帰停保]|一時$|一度も|一番|一通り|一本化|一人ひとり|十分[なにだで]|不十分|[同統唯均万]一|四日市|[六五]本木|千代|八百屋|三位一体"
)
_PHRASES = [
    (re.compile(pattern, re.I), plain)
    for pattern, plain in {
        r"(?<=\d),(?=\d{3}(?!\d))": "",
        r"\b(?:half an|a half)[- ]hour\b": "30 minutes",
        r"\bhalf a year\b": "6 months",
        r"\bhalf a day\b|\bhalf-day\b": "0.5 days",
        r"\ban? (hour|day|month|year) and a half\b": r"1.5 \1s",
        r"(\d) and a half\b": r"\1.5",
        r"\b(?:1[- ])?half\b(?= of| the| pay| price|\.?$)": "50%",
        r"\bper cent\b": "percent",
        r"\ba fortnight\b": "2 weeks",
        r"\b(?:12 )?noon\b": "12:00",
        r"\bmidnight\b": "0:00",
        r"\bonce(?= (?:a|per|every|each)\b|\.?$)": "1 times",
        r"\btwice\b": "2 times",
        r"\bannually\b|(?<!-)\byearly\.?$": "1 times a year",
        r"\bquarterly\b|\bevery (?:quarter|3 months)\b": "1 times a quarter",
        r"\bmonthly\.?$": "1 times a month",
        r"(?<=\d)k\b": "000",
        r"(?<=\d)年半": ".5年",
        r"(?<=\d)時間半": ".5時間",
        r"(?<=\d)時半": "時30分",
        r"(\d)割(\d)分": r"\1\2%",
        "半年": "6か月",
        "半日": "0.5日",
        "半額|半分|2分の1": "50%",
        "正午": "12時",
        "(?<=[令平昭][和成])元年": "1年",
    }.items()
]
_ERA = re.compile(r"(明治|大正|昭和|平成|令和)(\d{1,2})年")
_ERA_START = {"明治": 1867, "大正": 1911, "昭和": 1925, "平成": 1988, "令和": 2018}


def with_digits(text: str) -> str:
    """十日 becomes 10日, 1万3千円 13000円, twenty-one 21 and third 3rd. The text must be in NFKC."""
    thousands, *phrases = _PHRASES
    text = thousands[0].sub(thousands[1], text)
    text = _JAPANESE.sub(_japanese, _ENGLISH.sub(_english, text))
    for pattern, plain in phrases:
        text = pattern.sub(plain, text)
    return _ERA.sub(lambda match: f"{_ERA_START[match[1]] + int(match[2])}年", text)


def _english(match: re.Match[str]) -> str:
    words = [word for word in re.split("[- ]", match[0].lower()) if word != "and"]
    if words in (["one"], ["second"]) and _NOT_A_COUNT.search(match.string, max(match.start() - 6, 0), match.end()):
        return match[0]
    if words == ["one"] and match.string.startswith((" of ", " another", "'s"), match.end()):
        return match[0]
    number = _total([_WORD.get(word, 1 if word == "a" else word) for word in words])
    value = int(float(number))
    ending = {1: "st", 2: "nd", 3: "rd"}.get(value % 10 if value // 10 != 1 else 0, "th")
    return number + ending if words[-1] in _ORDINAL else number


def _japanese(match: re.Match[str]) -> str:
    run, text = match[0], match.string
    if run.isascii() or run[0] in "万億兆" or text.endswith(("数", "何"), 0, match.start()):
        return run
    if not run[0].isascii():
        nearby = _IDIOM.finditer(text, max(match.start() - 1, 0), match.end() + 4)
        if any(idiom.start() <= match.start() < idiom.end() for idiom in nearby) or not _COUNTER.match(
            text, match.end()
        ):
            return run
    positional = "".join(str(_DIGIT.get(character, character)) for character in run)
    return _total(re.findall(rf"{_DIGITS}|[十百千万億兆]", positional))


def _total(parts: list[int | str] | list[str]) -> str:
    total = group = pending = 0.0
    for part in parts:
        if part in _MAJOR:
            total, group, pending = total + (group + pending or 1) * _MAJOR[str(part)], 0, 0
        elif part in _MINOR:
            group, pending = group + (pending or 1) * _MINOR[str(part)], 0
        else:
            pending += float(part)
    return f"{total + group + pending:.6f}".rstrip("0").rstrip(".")

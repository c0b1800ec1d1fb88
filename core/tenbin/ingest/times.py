"""A log's times, as programs and spreadsheets write them."""

import re
import unicodedata
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from email.utils import parsedate_to_datetime

from pydantic import JsonValue

from tenbin.errors import InputError
from tenbin.ingest.cells import cell_text

_NUMBER = re.compile(r"\d+(\.\d+)?")
_COMPACT = re.compile(r"(\d{4})(\d\d)(\d\d)(?:(\d\d)(\d\d)(\d\d)?)?")
_REIWA = re.compile(r"(?:令和|令|R)\s*(\d{1,2}|元)(?=\s*[年./-])")
_WEEKDAY = re.compile(r"\(\w{1,3}\)|[月火水木金土日]曜日?")
_MAIL = re.compile(r"(\w{3}, )?\d{1,2} [A-Za-z]{3} \d{4} [\d:]+ (GMT|UTC|[+-]\d{4})")
_WRITTEN = re.compile(
    r"""(?P<first>\d{1,4})\s*[年./-]\s*(?P<second>\d{1,2})\s*[月./-]\s*(?P<third>\d{4}|\d{1,2})(?!\d)日?[\sT,]*
    (?:(?P<half>午前|午後)?\s*(?P<hour>\d{1,2})(?:時|(?=:)):?
       (?:(?P<minute>\d{1,2})分?(?::?(?P<seconds>\d{1,2}(?:[.,]\d+)?)秒?)?)?\s*(?P<suffix>[AP]M|午前|午後)?)?
    \s*(?P<zone>Z|UTC|GMT|JST)?\s*(?P<offset>[+-]\d{1,2}(?::?\d\d)?)?(?:\s*(?:UTC|JST))?""",
    re.VERBOSE | re.IGNORECASE,
)
_SPREADSHEET_DAYS = (36_526, 73_051)  # the years 2000 to 2099
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_EARLIEST, _LATEST = 946_684_800, 4_102_444_800  # the same years in Unix seconds


def parse_time(value: JsonValue, zone: tzinfo | None) -> float:
    """Unix seconds, to the millisecond. `zone` is for a time that names none."""
    text = unicodedata.normalize("NFKC", cell_text(value))
    try:
        moment = _moment(text)
    except (ValueError, OverflowError):
        moment = None
    if moment is None or not _EARLIEST <= moment.replace(tzinfo=UTC).timestamp() < _LATEST:
        raise InputError(
            "'{value}' is not a time. Write it like 2027-01-02T09:30:00+09:00, or as Unix seconds.", value=text[:60]
        )
    if moment.tzinfo is None:
        if zone is None:
            raise InputError(
                "'{value}' has no time zone. Give the monitor one, as in --timezone Asia/Tokyo.", value=text
            )
        moment = moment.replace(tzinfo=zone)
    # Cut and not rounded, as a program does that writes milliseconds.
    return moment.replace(microsecond=moment.microsecond // 1000 * 1000).timestamp()


def _moment(text: str) -> datetime | None:
    if compact := _COMPACT.fullmatch(text):
        year, month, day, hour, minute, second = map(int, compact.groups("0"))
        return datetime(year, month, day, hour, minute, second)
    if _NUMBER.fullmatch(text):
        return _counted(float(text))
    if _MAIL.fullmatch(text):
        return parsedate_to_datetime(text.replace(" -0000", " +0000"))
    text = _REIWA.sub(lambda era: str(2018 + int(era[1].replace("元", "1"))), _WEEKDAY.sub(" ", text)).strip()
    written = _WRITTEN.fullmatch(text)
    return _written(written) if written else datetime.fromisoformat(text)


def _counted(number: float) -> datetime | None:
    if _SPREADSHEET_DAYS[0] <= number < _SPREADSHEET_DAYS[1]:
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(number * 86_400))
    for per_second in (1, 1e3, 1e6, 1e9):
        if _EARLIEST <= number / per_second < _LATEST:
            return datetime.fromtimestamp(number / per_second, UTC)
    return None


def _written(parts: re.Match[str]) -> datetime:
    first, second, third = (int(parts[name]) for name in ("first", "second", "third"))
    if len(parts["first"]) == 4:
        year, month, day = first, second, third
    elif len(parts["third"]) == 4 and (first == second or max(first, second) > 12):
        year, month, day = third, min(first, second), max(first, second)
    else:
        raise InputError(
            "'{value}' could be more than one date. Write the year first and in full, as in 2027-01-02.", value=parts[0]
        )
    hour = int(parts["hour"] or 0)
    if half := parts["half"] or parts["suffix"]:
        hour = hour % 12 + (12 if half.upper() in ("PM", "午後") else 0)
    seconds = float((parts["seconds"] or "0").replace(",", "."))
    if seconds >= 61:
        raise ValueError(seconds)
    return datetime(year, month, day, hour, int(parts["minute"] or 0), tzinfo=_zone(parts)) + timedelta(seconds=seconds)


def _zone(parts: re.Match[str]) -> tzinfo | None:
    if offset := parts["offset"]:
        digits = offset[1:].replace(":", "")
        hours, minutes = divmod(int(digits), 100) if len(digits) > 2 else (int(digits), 0)
        return timezone(timedelta(hours=hours, minutes=minutes) * (-1 if offset[0] == "-" else 1))
    if name := parts["zone"]:
        return timezone(timedelta(hours=9)) if name.upper() == "JST" else UTC
    return None

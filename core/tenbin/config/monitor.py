"""A monitor's settings, as its YAML file has them."""

from pathlib import Path
from typing import Annotated
from zoneinfo import available_timezones

from pydantic import AfterValidator, Field, StringConstraints

from tenbin.config.base import Config, OneOrMany, invalid, parse_yaml, read_text
from tenbin.config.experiment import Judge
from tenbin.errors import InputError


def _known_zone(name: str) -> str:
    wanted = "asia/tokyo" if name.upper() == "JST" else name.lower()
    for zone in available_timezones() - {"localtime"}:
        if zone.lower() == wanted:
            return zone
    raise invalid(InputError("'{name}' is not a time zone. Give a name such as Asia/Tokyo or UTC.", name=name))


class Monitor(Config):
    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=50)]
    logs: Annotated[list[str], OneOrMany] = []  # paths, which may hold * and ?
    columns: dict[str, str] = {}  # the logs' own name for a standard column
    judge: Judge = Judge()
    sample: float = Field(1, gt=0, le=1)
    budget: float | None = Field(None, ge=0)  # US dollars for each call
    timezone: Annotated[str, AfterValidator(_known_zone)] | None = None


def load_monitor(path: Path) -> Monitor:
    """By default it is named after the file."""
    keys = parse_yaml(read_text(path), path)
    return Monitor.check({"name": path.stem} | keys if isinstance(keys, dict) else keys, path)

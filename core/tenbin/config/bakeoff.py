"""The bake-off file: which judges to try on an experiment's labelled answers."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, JsonValue

from tenbin.config.base import Config, OneOrMany, parse_yaml, read_text

Form = Literal["split", "combined"]


class BakeOff(Config):
    experiment: str
    run: str | None = None
    metric: str | None = None
    models: Annotated[list[str], OneOrMany] = []  # by default, the metric's own judge
    # Tried beside the metric's own: a text for `criteria`, or any keys of a judge.
    wordings: dict[str, str | dict[str, JsonValue]] = {}
    forms: Annotated[list[Form], OneOrMany] = []  # these two multiply the checklists
    votes: Annotated[list[int], OneOrMany] = []
    repeats: int = Field(2, ge=1, le=10)
    limit: int | None = Field(None, ge=1)  # a seeded sample of the labelled answers


def load_bake_off(path: Path) -> BakeOff:
    return BakeOff.check(parse_yaml(read_text(path), path), path)

"""The items of `judge.metrics`: a name, a file, a catalogue metric with options, or a judge of the team's own."""

import re
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, BeforeValidator, Field, JsonValue, model_validator

from tenbin.config.base import Config, OneOrMany, invalid
from tenbin.config.rubric import SCALES, Example, Rubric, Shows, Text, check_grades
from tenbin.digest import digest
from tenbin.errors import InputError, unknown_name

PINNED = re.compile(r"(.+)@([0-9a-f]{8})")  # one version of a saved judge, such as tone@3f2a9c1d


def is_file(name: str) -> bool:
    return name.lower().endswith((".yaml", ".yml"))


def _check_distinct(names: list[str]) -> list[str]:
    for name in names:
        if names.count(name) > 1:
            raise invalid(InputError("'{name}' is listed twice.", name=name))
    return names


def _check_name(name: str) -> str:
    if PINNED.fullmatch(name) or is_file(name):
        raise invalid(InputError("This is the metric's name. A file or a version goes in `use`."))
    return name.strip()


class Named(Config):
    """What any item may say. A key left out is taken from `judge`, and `pass_mark` from the metric."""

    name: Annotated[Text, Field(max_length=100), AfterValidator(_check_name)]
    # Several models are a panel.
    model: Annotated[list[Text], OneOrMany, Field(max_length=9), AfterValidator(_check_distinct)] = []
    temperature: float | None = Field(None, ge=0, le=2)
    seed: int | None = None
    max_tokens: int | None = Field(None, ge=1)
    pass_mark: float | None = None


class Choice(Named):
    """A metric that is defined elsewhere: in the catalogue, in a file or on the Judges page."""

    use: Text | None = None  # by default, `name`
    options: dict[str, JsonValue] = {}

    @model_validator(mode="after")
    def _options_hide_no_key(self) -> Self:
        # A model named in here would escape the checks on `model`.
        if hidden := sorted(self.options.keys() & Named.model_fields.keys()):
            raise invalid(InputError("`{key}` is not an option. Write it beside `name`.", key=hidden[0]))
        return self

    @classmethod
    def gather(cls, keys: dict[str, Any]) -> dict[str, Any]:
        """Options stand beside the other keys in a file."""
        options = {key: value for key, value in keys.items() if key not in cls.model_fields}
        if not options:
            return keys
        nested = keys.get("options")
        return {key: keys[key] for key in keys if key not in options} | {
            "options": nested | options if isinstance(nested, dict) else options
        }


class _Own(Named):
    description: str | None = None

    @property
    def version(self) -> str:
        """Equal for equal content, however it was written."""
        return digest(self.model_dump(mode="json", exclude_defaults=True))[:8]


class RubricJudge(Rubric, _Own):
    type: Literal["rubric"]
    ja: Rubric | None = None  # the wording for questions in Japanese
    skip_unanswerable: bool = False

    @model_validator(mode="after")
    def _languages_agree(self) -> Self:
        if self.ja and (self.ja.scale, set(self.ja.shows)) != (self.scale, set(self.shows)):
            raise invalid(InputError("`ja` must have the same `scale` and `shows` as the rubric itself."))
        return self


class Criterion(Config):
    name: Text
    ask: Text  # a question to which yes is the good answer
    weight: float | None = Field(None, gt=0)  # its share of 100 points; 1 unless it deducts
    deduct: float | None = Field(None, gt=0, le=100)  # points taken off where it is not met
    examples: tuple[Example, ...] = Field((), max_length=100)

    @model_validator(mode="before")
    @classmethod
    def _named_by_its_text(cls, data: Any) -> Any:
        keys = {"ask": data} if isinstance(data, str) else data
        return {"name": keys["ask"]} | keys if isinstance(keys, dict) and "ask" in keys else keys

    @model_validator(mode="after")
    def _counts_one_way(self) -> Self:
        if self.weight and self.deduct:
            raise invalid(InputError("A criterion has a `weight` or a `deduct`, not both."))
        check_grades([example.score for example in self.examples], SCALES["yes-no"])
        return self


class ChecklistJudge(_Own):
    type: Literal["checklist"]
    background: str | None = None  # what the judge should know for every criterion
    criteria: tuple[Criterion, ...] = Field(min_length=1, max_length=50)
    shows: Shows = ("question", "answer")
    votes: int = Field(1, ge=1, le=15)
    combined: bool = False  # one call for all criteria

    @model_validator(mode="after")
    def _can_be_decided(self) -> Self:
        _check_distinct([criterion.name for criterion in self.criteria])
        if self.votes % 2 == 0:
            raise invalid(InputError("`votes` must be odd, so that there is always a majority."))
        if self.votes > 1 and self.temperature == 0:
            raise invalid(InputError("At temperature 0 every vote is the same. Raise `temperature` or drop `votes`."))
        return self


class GEvalJudge(_Own):
    type: Literal["geval"]
    criteria: Text
    steps: tuple[Text, ...] = ()  # where there are none, the judge writes them before the first run
    shows: Shows = ("question", "answer")
    examples: tuple[Example, ...] = Field((), max_length=100)
    top_logprobs: int = Field(20, ge=2, le=20)

    @model_validator(mode="after")
    def _examples_are_on_the_scale(self) -> Self:
        check_grades([example.score for example in self.examples], SCALES["1-5"])
        return self


class PairwiseJudge(_Own):
    type: Literal["pairwise"]
    criteria: Text | None = None  # by default, which answer serves the asker better
    shows: Shows = ("question", "answer")
    baseline: str | None = None  # by default, the first variant

    @model_validator(mode="after")
    def _compares_answers(self) -> Self:
        if "answer" not in self.shows:
            raise invalid(InputError("A pairwise judge must be shown `answer`."))
        if self.pass_mark is not None:
            raise invalid(InputError("A pairwise judge counts wins and losses, so it has no `pass_mark`."))
        return self


Definition = RubricJudge | ChecklistJudge | GEvalJudge | PairwiseJudge
TYPES: dict[str, type[Definition]] = dict(
    zip(("rubric", "checklist", "geval", "pairwise"), get_args(Definition), strict=True)
)


def read_definition(keys: object, place: object) -> Definition:
    """A judge of the team's own, from its keys as a file has them."""
    if not isinstance(keys, dict) or "type" not in keys:
        raise InputError("{place}: a judge needs a `type`, one of {types}.", place=place, types=", ".join(TYPES))
    if (kind := str(keys["type"])) not in TYPES:
        raise unknown_name(f"{place}: type", kind, TYPES)
    return TYPES[kind].check(keys, place)


def _read_item(item: object) -> object:
    if isinstance(item, str | Named):
        return item
    if not isinstance(item, dict):
        raise invalid(InputError("A metric is a name, the path of a YAML file, or keys that include `name`."))
    place = item.get("name") or "metric"
    try:
        if "type" in item:
            return read_definition(item, place)
        return Choice.check(Choice.gather(item), place)
    except InputError as error:
        raise invalid(error) from None


Item = Annotated[str | Choice | Definition, BeforeValidator(_read_item)]


def name_of(item: Item) -> str:
    return item if isinstance(item, str) else item.name


def source_of(item: Item) -> str | None:
    """The name or path by which an item points to a metric. None for a definition."""
    return item.use or item.name if isinstance(item, Choice) else item if isinstance(item, str) else None

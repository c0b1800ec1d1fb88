"""A rubric: what a judge is told, shown and asked for."""

import re
from typing import Annotated, Any, Literal, NamedTuple, Self, get_args

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from tenbin.config.base import Config, OneOrMany, invalid
from tenbin.config.templates import template_names
from tenbin.errors import InputError, unknown_name
from tenbin.text import fold

Shown = Literal["question", "reference", "contexts", "answer"]
ScaleName = Literal["1-5", "0-100", "yes-no"]


class Scale(NamedTuple):
    low: int
    high: int
    pass_mark: int


SCALES: dict[ScaleName, Scale] = {"1-5": Scale(1, 5, 4), "0-100": Scale(0, 100, 80), "yes-no": Scale(0, 1, 1)}
YES_NO = {"yes": 1, "true": 1, "はい": 1, "no": 0, "false": 0, "いいえ": 0}
# What a prompt's placeholders stand for. `context` is how an answering prompt spells it.
PLACEHOLDERS = {name: name for name in ("history", *get_args(Shown))} | {"context": "contexts"}


def _something_to_judge(shows: tuple[Shown, ...]) -> tuple[Shown, ...]:
    if "answer" not in shows and "contexts" not in shows:
        raise invalid(InputError("The judge must be shown `answer` or `contexts`, or it has nothing to judge."))
    return tuple(dict.fromkeys(shows))


def _not_blank(text: str) -> str:
    if not text.strip():
        raise invalid(InputError("This text is empty."))
    return text


Text = Annotated[str, AfterValidator(_not_blank)]
Grade = Annotated[int, BeforeValidator(lambda value: YES_NO.get(fold(str(value)), value))]
Shows = Annotated[tuple[Shown, ...], OneOrMany, AfterValidator(_something_to_judge)]
_AnyDash = BeforeValidator(lambda name: re.sub(r"\s*[-–−~〜/_]\s*", "-", fold(str(name))))


class Example(Config):
    history: str | None = None
    question: str | None = None
    reference: str | None = None
    contexts: str | None = None
    answer: str | None = None
    reason: str
    score: Grade
    origin: str | None = None  # names the labelled case that it was made from; the judge never sees this


def check_grades(grades: list[int], scale: Scale) -> None:
    for grade in grades:
        if not scale.low <= grade <= scale.high:
            raise invalid(
                InputError(
                    "The score {score} is off the scale, {low} to {high}.", score=grade, low=scale.low, high=scale.high
                )
            )


class Rubric(Config):
    criteria: Text | None = None
    prompt: Text | None = None  # a whole prompt, in place of `criteria`
    scale: Annotated[ScaleName, _AnyDash] = "1-5"
    shows: Shows = ("question", "answer")
    levels: dict[Grade, str] = {}
    examples: tuple[Example, ...] = Field((), max_length=100)

    @model_validator(mode="before")
    @classmethod
    def _shows_what_the_prompt_uses(cls, data: Any) -> Any:
        if not (isinstance(data, dict) and isinstance(data.get("prompt"), str) and data["prompt"].strip()):
            return data
        names = template_names(data["prompt"])
        for name in names:
            if fold(name) not in PLACEHOLDERS:
                raise invalid(unknown_name("prompt", name, PLACEHOLDERS))
        used = {PLACEHOLDERS[fold(name)] for name in names}
        if not used & {"answer", "contexts"}:
            raise invalid(
                InputError("The prompt never uses {placeholder}. Names take double braces.", placeholder="{{answer}}")
            )
        return data | {"shows": [name for name in get_args(Shown) if name in used]}

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if (self.criteria is None) == (self.prompt is None):
            raise invalid(InputError("Give either `criteria` or a whole `prompt`."))
        check_grades([*self.levels, *(example.score for example in self.examples)], SCALES[self.scale])
        return self

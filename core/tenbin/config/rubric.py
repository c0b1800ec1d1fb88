"""A rubric: what a judge is told, shown and asked for."""

from typing import Literal

from tenbin.config.base import Config

Shown = Literal["question", "reference", "contexts", "answer"]


class Example(Config):
    question: str | None = None
    reference: str | None = None
    contexts: str | None = None
    answer: str | None = None
    reason: str
    score: int


class Rubric(Config):
    criteria: str
    shows: tuple[Shown, ...] = ("question", "answer")
    levels: dict[int, str] = {}
    examples: tuple[Example, ...] = ()

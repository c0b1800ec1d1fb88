"""The one interface that every metric has."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol, TypeVar

from tenbin.models.chat import Request
from tenbin.records import Answer, MetricInfo, Need, Passage, Question, Record, Score

if TYPE_CHECKING:
    from tenbin.models.gateway import Gateway

T = TypeVar("T")


class Case(Record):
    """What a metric is shown."""

    question: Question
    answer: str | None = None
    contexts: tuple[Passage, ...] | None = None
    baseline: "Case | None" = None  # for a pairwise metric: the same question as the baseline variant answered it
    request: Request | None = None  # what the variant's model was asked, for a metric that needs `model`


class Metric(Protocol):
    @property
    def info(self) -> MetricInfo: ...

    @property
    def models(self) -> tuple[str, ...]:
        """The named chat and embedding models that it calls, so that keys and prices can be checked first."""

    async def score(self, case: Case, gateway: "Gateway") -> Score:
        """Score a case that has all of `info.needs`, or raise ModelError."""


Scorer = Callable[[Case, "Gateway"], Awaitable[Score]]


@dataclass(frozen=True)
class FunctionMetric:
    info: MetricInfo
    models: tuple[str, ...]
    scorer: Scorer

    async def score(self, case: Case, gateway: "Gateway") -> Score:
        return await self.scorer(case, gateway)


def case_for(info: MetricInfo, question: Question, answer: Answer) -> Case:
    """Only what the metric needs, so that variants which differ in the rest share its verdict."""
    return Case(
        question=question,
        answer=answer.text if "answer" in info.needs else None,
        contexts=answer.contexts if "contexts" in info.needs else None,
    )


def unmet_need(info: MetricInfo, question: Question, *, answer: bool, contexts: bool, model: bool) -> Need | None:
    """Why a metric does not apply to a row, given whether the variant has an answer, passages and a model for it."""
    met: dict[Need, bool] = {
        "answer": answer,
        "contexts": contexts,
        "model": model,
        "answerable": question.answerable,
        "reference": question.answerable and bool(question.reference),
        "expectation": not question.answerable or bool(question.reference),
        "gold": question.answerable and bool(question.source or question.evidence),
    }
    return next((need for need in info.needs if not met[need]), None)


def needs_of(shows: Collection[str]) -> tuple[Need, ...]:
    """What a row must have for a judge to be shown these texts."""
    # Only an answer can be right by declining.
    reference: Need = "expectation" if "answer" in shows else "reference"
    needs: dict[str, Need] = {"answer": "answer", "contexts": "contexts", "reference": reference}
    return tuple(need for shown, need in needs.items() if shown in shows)


async def all_of(calls: Iterable[Awaitable[T]]) -> list[T]:
    """Every result, or else the first failure. The others finish first, so that what they paid for is kept."""
    results = []
    for outcome in await asyncio.gather(*calls, return_exceptions=True):
        if isinstance(outcome, BaseException):
            raise outcome
        results.append(outcome)
    return results

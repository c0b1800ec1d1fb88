"""The one interface that every metric has."""

from typing import TYPE_CHECKING, Protocol

from tenbin.records import MetricInfo, Need, Passage, Question, Record, Score

if TYPE_CHECKING:
    from tenbin.models.gateway import Gateway


class Case(Record):
    """What a metric is shown."""

    question: Question
    answer: str | None = None
    contexts: tuple[Passage, ...] | None = None


class Metric(Protocol):
    @property
    def info(self) -> MetricInfo: ...

    @property
    def models(self) -> tuple[str, ...]:
        """The named chat and embedding models that it calls, so that keys and prices can be checked first."""

    async def score(self, case: Case, gateway: "Gateway") -> Score:
        """Score a case that has all of `info.needs`, or raise ModelError."""


def unmet_need(info: MetricInfo, question: Question, *, answer: bool, contexts: bool) -> Need | None:
    """Why a metric does not apply to a row, given whether the variant has an answer and passages for it."""
    met: dict[Need, bool] = {
        "answer": answer,
        "contexts": contexts,
        "answerable": question.answerable,
        "reference": question.answerable and bool(question.reference),
        "expectation": not question.answerable or bool(question.reference),
        "gold": question.answerable and bool(question.source or question.evidence),
    }
    return next((need for need in info.needs if not met[need]), None)

"""What a guard says of an answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tenbin.records import Exchange, MetricInfo, Score
from tenbin.text import language_of
from tenbin.workflows.monitoring.judging import NO_ANSWER, outcome_of

_FEEDBACK = {
    "en": "Your previous answer was:\n{answer}\n\nIt did not pass a review:\n{reasons}\n\n"
    "Write a new answer that puts this right. Do not mention the review.",
    "ja": "前回の回答:\n{answer}\n\nこの回答は、次の理由で審査に通りませんでした。\n{reasons}\n\n"
    "指摘を踏まえて回答を書き直してください。審査には触れないでください。",
}


@dataclass(frozen=True)
class Attempt:
    answer: str
    scores: Mapping[str, Score]  # by metric
    reasons: tuple[str, ...]  # one for each metric that failed or gave no verdict
    feedback: str | None  # for the answering model; None where nothing was found wrong

    @property
    def passed(self) -> bool:
        return not self.reasons

    @property
    def judged(self) -> bool:
        """Whether every metric gave a verdict, which tells a bad answer from a judge that is down."""
        return all(score.status == "scored" for score in self.scores.values())

    def __bool__(self) -> bool:
        return self.passed


@dataclass(frozen=True)
class GuardResult(Attempt):
    """The last attempt, with all of them in order. It is true only if every metric was judged and passed."""

    attempts: tuple[Attempt, ...]

    @classmethod
    def of(cls, *attempts: Attempt) -> "GuardResult":
        return cls(**vars(attempts[-1]), attempts=attempts)


def attempt_of(exchange: Exchange, metrics: Sequence[MetricInfo], scores: Sequence[Score]) -> Attempt:
    reasons, faults = ([NO_ANSWER], [NO_ANSWER]) if exchange.answer is None else ([], [])
    for info, score in zip(metrics, scores, strict=True):
        outcome = outcome_of(info, score)
        if outcome == "failed":
            faults.append(f"{info.name}: {score.reason or f'scored {score.value:g}'}")
            reasons.append(faults[-1])
        elif outcome != "passed" and exchange.answer is not None:
            reasons.append(f"{info.name} was not judged: {score.reason}")
    answer = exchange.answer or ""
    feedback = _FEEDBACK[language_of(exchange.question)].format(answer=answer, reasons="\n".join(faults))
    by_name = {info.name: score for info, score in zip(metrics, scores, strict=True)}
    return Attempt(answer, by_name, tuple(reasons), feedback if faults else None)

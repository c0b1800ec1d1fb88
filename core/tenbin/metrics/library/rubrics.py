"""The shipped 1-5 rubrics. The no-key judge can stand in for an LLM on the standard three."""

from functools import partial

from pydantic import TypeAdapter

from tenbin.config import BUILTIN, Config
from tenbin.metrics.base import Case, Metric
from tenbin.metrics.library.entry import ONE_CALL, Choice, Entry, Family
from tenbin.metrics.rubric import RubricMetric, shipped_rubric
from tenbin.models.batching import Work
from tenbin.models.gateway import Gateway
from tenbin.records import Need, Score

_SCORE = TypeAdapter(Score)


def _make(choice: Choice[Config]) -> Metric:
    rubrics = shipped_rubric(choice.name)
    if choice.judge.model != BUILTIN:
        return RubricMetric(choice.name, choice.entry.needs, rubrics, choice.judge)

    from tenbin.metrics import builtin

    work = Work((BUILTIN, choice.name, builtin.VERSION), partial(builtin.judge, choice.name))

    async def score(case: Case, gateway: Gateway) -> Score:
        return await gateway.compute(work, case, _SCORE)

    return choice.metric(score, list(rubrics["en"].shows), judge=BUILTIN, version=builtin.VERSION)


def _entry(summary: str, family: Family, *needs: Need) -> Entry:
    cost = "One judge call a row, or free with the builtin judge." if family == "standard" else ONE_CALL
    return Entry(summary, family, needs, _make, pass_mark=4, low=1, high=5, cost=cost)


ENTRIES = {
    "answer_correctness": _entry("Does the answer say what the reference says?", "standard", "answer", "expectation"),
    "retrieval_correctness": _entry(
        "Do the passages hold what the reference says?", "standard", "contexts", "reference"
    ),
    "faithfulness": _entry("Does the answer stay within the passages?", "standard", "answer", "contexts"),
    "answer_relevance": _entry("Does the answer address what was asked?", "llm", "answer", "answerable"),
    "context_relevance": _entry("Do the passages bear on the question?", "llm", "contexts", "answerable"),
    "coherence": _entry("Does the answer hold together as a piece of writing?", "llm", "answer"),
}

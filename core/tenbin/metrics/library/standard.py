"""The three metrics that every run has by default, from an LLM or from the no-key judge."""

from functools import partial

from pydantic import TypeAdapter

from tenbin.config import BUILTIN, Config
from tenbin.metrics.base import Case, Metric
from tenbin.metrics.library.entry import Choice, Entry
from tenbin.metrics.rubric import RubricMetric, shipped_rubric
from tenbin.models.batching import Work
from tenbin.models.gateway import Gateway
from tenbin.records import Need, Score

_SCORE = TypeAdapter(Score)
_COST = "One judge call a row, or free with the builtin judge."


def rubric_entry(summary: str, needs: tuple[Need, ...], cost: str, *, standard: bool = False) -> Entry:
    """The entry for a rubric that ships under the metric's name."""
    return Entry(summary, "standard" if standard else "llm", needs, _make, pass_mark=4, low=1, high=5, cost=cost)


def _make(choice: Choice[Config]) -> Metric:
    rubrics = shipped_rubric(choice.name)
    if choice.judge.model != BUILTIN:
        return RubricMetric(choice.name, choice.entry.needs, rubrics, choice.judge)

    from tenbin.metrics import builtin

    work = Work((BUILTIN, choice.name, builtin.VERSION), partial(builtin.judge, choice.name))

    async def score(case: Case, gateway: Gateway) -> Score:
        return await gateway.compute(work, case, _SCORE)

    return choice.metric(score, list(rubrics["en"].shows), judge=BUILTIN, version=builtin.VERSION)


ENTRIES = {
    "answer_correctness": rubric_entry(
        "Does the answer say what the reference says?", ("answer", "expectation"), _COST, standard=True
    ),
    "retrieval_correctness": rubric_entry(
        "Do the passages hold what the reference says?", ("contexts", "reference"), _COST, standard=True
    ),
    "faithfulness": rubric_entry(
        "Does the answer stay within the passages?", ("answer", "contexts"), _COST, standard=True
    ),
}

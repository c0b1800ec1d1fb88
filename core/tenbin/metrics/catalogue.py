"""From the names in an experiment to metrics."""

from functools import partial

from pydantic import TypeAdapter

from tenbin.config import BUILTIN, Judge
from tenbin.errors import InputError, unknown_name
from tenbin.metrics.base import Case, Metric
from tenbin.metrics.rubric import HIGH, LOW, PASS_MARK, RubricMetric, shipped_rubric
from tenbin.models.batching import Work
from tenbin.models.gateway import Gateway
from tenbin.records import MetricInfo, Need, Score

STANDARD: dict[str, tuple[Need, ...]] = {
    "answer_correctness": ("answer", "expectation"),
    "retrieval_correctness": ("contexts", "reference"),
    "faithfulness": ("answer", "contexts"),
}

_SCORE = TypeAdapter(Score)


class BuiltinMetric:
    """One of the standard three, from the no-key judge."""

    models = ()

    def __init__(self, name: str) -> None:
        from tenbin.metrics import builtin

        self._work = Work((BUILTIN, name, builtin.VERSION), partial(builtin.judge, name))
        self.info = MetricInfo(
            name=name,
            needs=STANDARD[name],
            low=LOW,
            high=HIGH,
            pass_mark=PASS_MARK,
            judge=BUILTIN,
            definition={"shows": list(shipped_rubric(name)["en"].shows), "version": builtin.VERSION},
        )

    async def score(self, case: Case, gateway: Gateway) -> Score:
        return await gateway.compute(self._work, case, _SCORE)


def build_metrics(judge: Judge) -> list[Metric]:
    names = judge.metrics or list(STANDARD)
    metrics: list[Metric] = []
    for name in names:
        if name not in STANDARD:
            raise unknown_name("judge.metrics", name, STANDARD)
        if names.count(name) > 1:
            raise InputError("judge.metrics lists '{name}' twice.", name=name)
        if judge.model == BUILTIN:
            metrics.append(BuiltinMetric(name))
        else:
            metrics.append(RubricMetric(name, STANDARD[name], shipped_rubric(name), judge))
    return metrics

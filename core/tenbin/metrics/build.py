"""From the items of `judge.metrics` to metrics."""

from tenbin.config import Judge
from tenbin.config.judges import (
    ChecklistJudge,
    Choice,
    Definition,
    GEvalJudge,
    Item,
    Named,
    PairwiseJudge,
    RubricJudge,
    name_of,
)
from tenbin.errors import InputError
from tenbin.metrics import catalogue
from tenbin.metrics.base import FunctionMetric, Metric, all_of, needs_of
from tenbin.metrics.checklist import ChecklistMetric
from tenbin.metrics.geval import GEvalMetric, write_steps
from tenbin.metrics.pairwise import PairwiseMetric
from tenbin.metrics.panel import PanelMetric
from tenbin.metrics.rubric import RubricMetric
from tenbin.models.gateway import Gateway
from tenbin.records import Need


def build_metrics(judge: Judge) -> list[Metric]:
    """Files and saved judges must have been inlined: see `inline_judges`. No model is called."""
    items: list[Item] = judge.metrics or list(catalogue.STANDARD)
    names = list(map(name_of, items))
    for name in names:
        if names.count(name) > 1:
            raise InputError("judge.metrics lists '{name}' twice.", name=name)
    return [catalogue.build(item, judge, {}) if isinstance(item, str) else _build(item, judge) for item in items]


def lacks_steps(item: Item) -> bool:
    return isinstance(item, GEvalJudge) and not item.steps


async def with_steps(judge: Judge, gateway: Gateway) -> Judge:
    """With the steps of every G-Eval written down. Only then does a metric's version cover them."""

    async def complete(item: Item) -> Item:
        if not isinstance(item, GEvalJudge) or item.steps:
            return item
        return item.model_copy(update={"steps": await write_steps(item, _judges_of(item, judge)[0], gateway)})

    return judge.model_copy(update={"metrics": await all_of(map(complete, judge.metrics))})


def _judges_of(item: Named, default: Judge) -> list[Judge]:
    own = item.model_dump(include={"temperature", "seed", "max_tokens"}, exclude_none=True)
    return [default.model_copy(update=own | {"model": model}) for model in item.model or [default.model]]


def _build(item: Choice | Definition, default: Judge) -> Metric:
    judges = _judges_of(item, default)
    members = [_member(item, judge, judges[0]) for judge in judges]
    if item.model and members[0].info.judge is None:
        raise InputError("The metric '{name}' has no judge, so `model` would have no effect.", name=item.name)
    metric = members[0] if len(members) == 1 else PanelMetric(members)
    info = metric.info.model_copy(update={"name": item.name})
    if metric.info.name != item.name:
        info = info.model_copy(update={"definition": info.definition | {"use": metric.info.name}})
    if item.pass_mark is not None:
        if not info.low <= item.pass_mark <= info.high:
            raise InputError(
                "The pass mark of '{name}' must lie between {low} and {high}.",
                name=item.name,
                low=f"{info.low:g}",
                high=f"{info.high:g}",
            )
        info = info.model_copy(update={"pass_mark": item.pass_mark})
    return FunctionMetric(info, metric.models, metric.score)


def _member(item: Choice | Definition, judge: Judge, first: Judge) -> Metric:
    match item:
        case Choice():
            return catalogue.build(item.use or item.name, judge, item.options)
        case RubricJudge():
            answerable: tuple[Need, ...] = ("answerable",) if item.skip_unanswerable else ()
            needs = needs_of(item.shows) + answerable
            return RubricMetric(item.name, needs, {"en": item, "ja": item.ja or item}, judge)
        case ChecklistJudge():
            return ChecklistMetric(item, judge)
        case GEvalJudge():
            return GEvalMetric(item, judge, first)
        case PairwiseJudge():
            return PairwiseMetric(item, judge)

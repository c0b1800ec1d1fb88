"""What a monitor and a guard share: metrics that need no reference, applied to one exchange."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from tenbin.config import Judge, Settings
from tenbin.config.judges import PairwiseJudge, is_file
from tenbin.errors import InputError
from tenbin.metrics import Metric, build_metrics, criterion_results, inline_judges, score_answer
from tenbin.metrics.scoring import NOT_APPLICABLE
from tenbin.models.gateway import Gateway, Limits, check_models
from tenbin.records import Answer, Exchange, MetricInfo, Score
from tenbin.store import Store
from tenbin.store.monitors import Judged, Outcome

# A name, the path of a judge's file, or the keys of an item of `judge.metrics`.
MetricChoice = str | Path | Mapping[str, object]

DEFAULT_METRIC = "faithfulness"
NO_ANSWER = "There is no answer to judge."
_ABSENT = {NOT_APPLICABLE["answer"]: NO_ANSWER, NOT_APPLICABLE["contexts"]: "No passages came with the answer."}


def judge_keys(metrics: MetricChoice | Sequence[MetricChoice], model: str | None) -> dict[str, object]:
    """The keys of `judge` that these arguments set. A file is found from the working folder."""

    def written(item: MetricChoice) -> object:
        is_path = isinstance(item, Path) or (isinstance(item, str) and is_file(item))
        return str(Path(str(item)).expanduser().absolute()) if is_path else item

    items = [metrics] if isinstance(metrics, str | Path | Mapping) else metrics
    return {key: value for key, value in {"metrics": list(map(written, items)), "model": model}.items() if value}


def production_judge(judge: Judge, store: Store, settings: Settings, limits: Limits, folder: Path) -> Judge:
    """With every judge written out. Whatever could not score production traffic is refused, before any call."""
    judge = inline_judges(judge.model_copy(update={"metrics": judge.metrics or [DEFAULT_METRIC]}), store, folder)
    if pairwise := [item.name for item in judge.metrics if isinstance(item, PairwiseJudge)]:
        raise InputError("'{name}' is pairwise: it needs two variants to compare.", name=pairwise[0])
    for metric in build_metrics(judge):
        _check(metric.info)
        check_models(metric.models, settings, limits)
    return judge


def _check(info: MetricInfo) -> None:
    if {"reference", "expectation", "gold"} & set(info.needs):
        raise InputError(
            "The metric '{name}' needs a reference answer or a gold source, which production traffic does not have. "
            "Use one such as faithfulness or answer_relevance, or a checklist.",
            name=info.name,
        )
    if "model" in info.needs:
        raise InputError("The metric '{name}' must ask the answering model again, so it needs a run.", name=info.name)
    if info.pass_mark is None:
        raise InputError("The metric '{name}' has no pass mark. Give it a `pass_mark`.", name=info.name)


async def judge_exchange(metric: Metric, exchange: Exchange, gateway: Gateway) -> Score:
    scores = await score_answer(
        [metric],
        exchange.asked(),
        Answer(text=exchange.answer, contexts=exchange.contexts),
        gateway,
        answers=exchange.answer is not None,
        retrieves=True,
    )
    score = scores[metric.info.name]
    if score.status == "not_applicable":
        return score.model_copy(update={"reason": _ABSENT.get(score.reason, score.reason)})
    return score


def judged(exchange: Exchange, info: MetricInfo, version: str, score: Score, tries: int = 1) -> Judged:
    """`version` is that of `info`, which is too slow to work out for every record."""
    met = {result.name: result.met for result in criterion_results(score)} if info.criteria else {}
    return Judged(exchange, version, score, outcome_of(info, score), met, tries)


def outcome_of(info: MetricInfo, score: Score) -> Outcome:
    if score.status != "scored":
        return score.status
    return "passed" if info.passes(score.value) else "failed"

"""What things are called on screen, and how figures are written."""

import math
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from tenbin.analysis import Estimate, Interval
from tenbin.records import MetricInfo, Score
from tenbin.report.i18n import t
from tenbin.store import Run
from tenbin.store.notes import Choice

if TYPE_CHECKING:
    from tenbin.workflows.compare import Comparison


def metric_title(name: str) -> str:
    """The standard metrics in words. Any other goes by the name that the experiment gave it."""
    titles = {
        "answer_correctness": t("Answer correctness"),
        "retrieval_correctness": t("Retrieval correctness"),
        "faithfulness": t("Faithfulness"),
    }
    return titles.get(name, name)


def score_text(value: float) -> str:
    return f"{round(value, 3):g}"


def duel_text(score: Score) -> str:
    """A pairwise score."""
    if score.value != 0.5:
        return t("Win") if (score.value or 0) > 0.5 else t("Loss")
    return t("Tie") if "consistency" in score.details else t("Baseline's answer")


def is_share(metric: MetricInfo) -> bool:
    """Whether its level is a pass rate or a win rate, and so a percentage."""
    return metric.pass_mark is not None or metric.baseline is not None


def level_text(value: float, metric: MetricInfo) -> str:
    """What a comparison is decided on: a pass rate, or a mean where the metric has no pass mark."""
    return f"{value:.1%}" if is_share(metric) else mean_text(value)


def gap_text(value: float, metric: MetricInfo) -> str:
    """A difference between two levels."""
    return t("{gap:+.1f} pt", gap=value * 100) if is_share(metric) else mean_text(value, "+")


def interval_text(estimate: Estimate, show: Callable[[float], str]) -> str:
    value, low, high = map(show, (estimate.value, *estimate.ci))
    return t("{value} ({low} to {high})", value=value, low=low, high=high)


def level_interval_text(level: Estimate, metric: MetricInfo) -> str:
    return interval_text(level, partial(level_text, metric=metric))


def gap_range_text(ci: Interval, metric: MetricInfo) -> str:
    return t("{low} to {high}", low=gap_text(ci[0], metric), high=gap_text(ci[1], metric))


def mean_text(value: float, sign: str = "") -> str:
    return f"{value:{sign}.{2 if abs(value) >= 1 else 3}f}"


def level_title(metric: MetricInfo) -> str:
    if metric.baseline is not None:
        return t("Win rate")
    return t("Mean score") if metric.pass_mark is None else t("Pass rate")


def state_title(run: Run) -> str:
    return {
        "running": t("still running"),
        "stopped": t("stopped early"),
        "interrupted": t("interrupted"),
        "finished": t("finished"),
    }[run.state]


def column_title(name: str) -> str:
    return {"category": t("Category"), "source": t("Gold source"), "answerable": t("Answerable")}.get(name, name)


def group_title(label: str) -> str:
    return label or t("(empty)")


def short_names(*names: str) -> tuple[str, ...]:
    """What labels call A and B: their own names, which may well be "B" and "C", or the letters if one is long."""
    return names if max(map(len, names)) <= 10 else ("A", "B")


def outcome_titles(b: str) -> dict[str, str]:
    return {
        "worse": t("{name} is worse", name=b),
        "same": t("The same"),
        "better": t("{name} is better", name=b),
        "unpaired": t("Left out"),
    }


def choice_titles(a: str, b: str) -> dict[Choice, str]:
    """The decisions that a meeting can take on two variants with these names."""
    return {"a": t("Go with {name}", name=a), "b": t("Go with {name}", name=b), "open": t("Gather more evidence")}


def side_names(comparison: "Comparison") -> tuple[str, str]:
    """What to call A and B. Variants of different runs carry their run's id."""
    a, b = comparison.a.side, comparison.b.side
    if a.run.id == b.run.id:
        return a.variant, b.variant
    return f"{a.variant} ({a.run.id})", f"{b.variant} ({b.run.id})"


def format_seconds(seconds: float | None) -> str:
    return t("unknown") if seconds is None else t("{seconds:.2f} s", seconds=seconds)


def format_cost(dollars: float | None) -> str:
    if dollars is None:
        return t("unknown")
    # Two significant digits at least, so that a small price does not read as free.
    decimals = 1 - math.floor(math.log10(dollars)) if 0 < dollars < 0.1 else 2
    return f"${dollars:,.{decimals}f}"


def metric_line(info: MetricInfo) -> str:
    if info.pass_mark is None:
        rule = t("higher is better") if info.higher_is_better else t("lower is better")
    elif info.higher_is_better:
        rule = t("{mark:g} or more passes", mark=info.pass_mark)
    else:
        rule = t("{mark:g} or less passes", mark=info.pass_mark)
    metric = metric_title(info.name)
    if info.judge is None:
        return t("Metric: {metric} ({rule}).", metric=metric, rule=rule)
    return t("Metric: {metric} ({rule}), judged by {judge}.", metric=metric, rule=rule, judge=info.judge)

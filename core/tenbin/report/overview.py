"""A run's headline and a variant's history, in words and as a chart."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from markupsafe import Markup

from tenbin.report.i18n import retold, t
from tenbin.report.markup import render
from tenbin.report.names import (
    format_cost,
    level_interval_text,
    level_text,
    level_title,
    metric_title,
    state_title,
)
from tenbin.report.settings import setting_title
from tenbin.report.theme import ACCENT, LINE, new_figure
from tenbin.store import Run
from tenbin.workflows.overview import Headline, Step

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

Tag = tuple[str, str]  # its text and its style: pass, fail or none


def headline_html(headline: Headline, started: str) -> Markup:
    run = headline.run
    facts = [
        started,
        run.id,
        t("{n:,} questions", n=run.spec.size),
        t("cost {cost}", cost=format_cost(run.cost)),
    ]
    return render(
        "headline",
        title=run.experiment,
        tags=[_state(run), *_target(headline)],
        verdict=_verdict(headline),
        result=_levels(headline),
        facts=facts,
        message=run.message and retold(run.message),
    )


def step_html(step: Step, number: int, started: str) -> Markup:
    titles = {"questions": t("Questions"), "judge": t("Judge")}
    changed = ", ".join(titles.get(key) or setting_title(key) for key in step.changed)
    facts = [started, step.run.id, t("{n:,} questions", n=step.n)]
    if number > 1:
        facts.append(t("changed: {settings}", settings=changed) if changed else t("nothing changed"))
    tags = [] if step.run.complete else [_state(step.run)]
    title = f"#{number} · {level_interval_text(step.level, step.metric)}"
    return render("headline", title=title, tags=tags, verdict=None, result=None, facts=facts, message=None)


def history_figure(steps: Sequence[Step], times: Sequence[str]) -> "Figure":
    """Only runs that were measured alike are joined. A target is a mean, so a pass rate has no line for it."""
    points: list[tuple[int, Step] | None] = []
    for number, step in enumerate(steps, 1):
        points += [(number, step)] if step.comparable else [None, (number, step)]
    metric = steps[-1].metric
    trace = {
        "type": "scatter",
        "mode": "lines+markers",
        "x": [point and point[0] for point in points],
        "y": [point and point[1].level.value for point in points],
        "error_y": {
            "array": [point and point[1].level.ci[1] - point[1].level.value for point in points],
            "arrayminus": [point and point[1].level.value - point[1].level.ci[0] for point in points],
            "color": LINE,
            "thickness": 1,
        },
        "line": {"color": ACCENT},
        "marker": {"size": 10},
        "hoverinfo": "text",
        "hovertext": [
            point and f"{times[point[0] - 1]}<br>{level_interval_text(point[1].level, point[1].metric)}"
            for point in points
        ],
    }
    return new_figure(
        trace,
        height=240,
        xaxis={"tickprefix": "#", "dtick": 1 + len(steps) // 20, "range": [0.5, len(steps) + 0.5], "showgrid": False},
        yaxis={} if metric.pass_mark is None else {"range": [-0.04, 1.04], "tickformat": ".0%"},
    )


def _state(run: Run) -> Tag:
    if run.state == "finished" and run.unscored:
        return t("{n:,} unscored", n=run.unscored), "fail"
    return state_title(run), "" if run.state in ("running", "finished") else "fail"


def _target(headline: Headline) -> list[Tag]:
    met = headline.on_target
    if met is None:
        return []
    if not met:
        text = t("✕ target missed")
    elif len(met) <= 2:
        text = t("✓ target met by {names}", names=", ".join(met))
    else:
        text = t("✓ target met by {count} variants", count=len(met))
    if headline.run.state != "finished":
        return [(t("{result} so far", result=text), "")]
    return [(text, "pass" if met else "fail")]


def _verdict(headline: Headline) -> tuple[str, str] | None:
    """Its words and the side whose colour it wears."""
    if not (headline.test and headline.settled):
        return None
    if headline.test.verdict == "undecided":
        return t("Undecided"), ""
    winner = list(headline.levels)[headline.test.verdict == "b"]
    return t("{winner} is better", winner=winner), headline.test.verdict


def _levels(headline: Headline) -> str:
    run, metric = headline.run, headline.metric
    if not headline.levels:
        return t("No scores yet")
    texts = {name: f"{name} {level_text(level, metric)}" for name, level in headline.levels.items()}
    if len(run.spec.variants) <= 2:
        result = " / ".join(texts.values())
    else:
        result = t("{result}, the highest of {count}", result=texts[headline.leader], count=len(run.spec.variants))
    if run.state != "finished":
        result = t("{result} so far", result=result)
    return t(
        "{metric} ({level}): {result}",
        metric=metric_title(metric.name),
        level=level_title(metric).lower(),
        result=result,
    )

"""A monitor in words, tables and charts."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from markupsafe import Markup

from tenbin.analysis.drops import Tally
from tenbin.config.paths import without_paths
from tenbin.report.i18n import explain, t
from tenbin.report.markup import render
from tenbin.report.names import format_cost, metric_title
from tenbin.report.theme import ACCENT, LINE, chart_text, new_figure
from tenbin.store.monitors import Alert, Outcome
from tenbin.workflows.monitoring.history import Effect, History, PromptChange, Trend, tally
from tenbin.workflows.monitoring.watch import Watch

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

_BELOW = "#E5867F"
_DAY = 86_400_000  # on a Plotly date axis


def series_title(metric: str, criterion: str) -> str:
    return f"{metric_title(metric)} › {criterion}" if criterion else metric_title(metric)


def clock_text(moment: float, zone: ZoneInfo) -> str:
    return f"{datetime.fromtimestamp(moment, zone):%Y-%m-%d %H:%M}"


def alert_sentence(alert: Alert) -> str:
    return t(
        "{name} fell from {before:.1%} to {during:.1%}, which is beyond chance.",
        name=series_title(alert.metric, alert.criterion),
        before=alert.before.rate,
        during=alert.during.rate,
    )


def alert_evidence(alert: Alert, zone: ZoneInfo) -> str:
    return t(
        "{during:,} records from {since} to {until} ({zone}), against the {before:,} before them.",
        during=alert.during.judged,
        since=clock_text(alert.since, zone),
        until=clock_text(alert.until, zone),
        zone=zone.key,
        before=alert.before.judged,
    )


def watch_summary(watch: Watch) -> str:
    """What one pass found, the gravest first."""
    zone, name = ZoneInfo(watch.monitor.zone or "UTC"), watch.monitor.name
    lines = [
        t("ALERT on {monitor}: {text}", monitor=name, text=f"{alert_sentence(alert)} {alert_evidence(alert, zone)}")
        for alert in watch.alerts
    ]
    lines.append(
        t(
            "{monitor}: {read:,} read, {sampled:,} sampled, {new:,} new, {judged:,} judged now, for {cost}.",
            monitor=name,
            read=watch.read,
            sampled=watch.sampled,
            new=watch.new,
            judged=watch.judged,
            cost=format_cost(watch.cost),
        )
    )
    if watch.unscored:
        cause = without_paths(max(watch.unscored, key=watch.unscored.__getitem__))
        count = sum(watch.unscored.values())
        lines.append(t("Unscored, and to be tried again: {n:,}. The most common cause: {cause}", n=count, cause=cause))
    if watch.stopped:
        lines.append(t("Waiting for the next time: {n:,}. {cause}", n=watch.waiting, cause=explain(watch.stopped)))
    lines += [
        t("The last line of {file} may be half written, and waits for the next time.", file=path.name)
        for path in watch.unfinished
    ]
    return "\n".join(lines)


def share_text(counts: Tally) -> str:
    return f"{counts.rate:.1%} ({counts.passed:,}/{counts.judged:,})" if counts.judged else "-"


def left_out_text(outcomes: Counter[Outcome]) -> str:
    """The records that are neither passes nor failures."""
    titles: dict[Outcome, str] = {
        "unscored": t("unscored"),
        "waiting": t("not yet scored"),
        "not_applicable": t("not applicable"),
    }
    return " · ".join(f"{title} {outcomes[outcome]:,}" for outcome, title in titles.items() if outcomes[outcome])


def days_table(history: History) -> list[list[str]]:
    """A line for each criterion, a column for each day."""
    return [
        [history.zone.key, *(f"{day:%m-%d}" for day in history.days), ""],
        *(
            [
                series_title(trend.series.metric.name, trend.series.criterion),
                *(share_text(tally(day)) for day in trend.days),
                left_out_text(trend.total),
            ]
            for trend in history.trends
        ),
    ]


def effects_html(change: PromptChange, effects: Sequence[Effect]) -> Markup:
    header = [
        "",
        t("Before: {version}", version=change.old),
        t("After: {version}", version=change.new),
        t("Change (95% interval)"),
        "",
    ]
    rows = [
        [
            series_title(effect.series.metric.name, effect.series.criterion),
            share_text(effect.before),
            share_text(effect.after),
            *_change_cells(effect),
        ]
        for effect in effects
    ]
    return render("table", header=header, rows=rows)


def _change_cells(effect: Effect) -> tuple[str, str]:
    if not (change := effect.change):
        return "-", t("Nothing to compare")
    low, high = change.ci
    text = t("{gap:+.1f} pt ({low:+.1f} to {high:+.1f})", gap=100 * change.value, low=100 * low, high=100 * high)
    return text, t("▼ Fell") if high < 0 else t("▲ Rose") if low > 0 else t("No clear change")


def trend_figure(history: History, trend: Trend, changes: Sequence[PromptChange], alerts: Sequence[Alert]) -> "Figure":
    """Each day's shares above and below the pass mark. A bar spans its day, so a change stands at its hour."""
    shown = [(day, counts) for day, counts in zip(history.days, trend.days, strict=True) if tally(counts).judged]
    sides: tuple[tuple[Outcome, str, str], ...] = (("passed", t("Pass"), ACCENT), ("failed", t("Fail"), _BELOW))
    bars = [
        {
            "type": "bar",
            "name": title,
            "x": [f"{day} 12:00" for day, _ in shown],
            "y": [counts[side] / tally(counts).judged for _, counts in shown],
            "width": 0.86 * _DAY,
            "marker": {"color": colour},
            "hovertext": [f"{day}<br>{share_text(tally(it))}<br>{left_out_text(it)}" for day, it in shown],
            "hoverinfo": "text",
        }
        for side, title, colour in sides
    ]
    start, end = history.starts[0], history.starts[-1]
    marks = [(clock_text(it.time, history.zone), it.new) for it in changes if start <= it.time < end]
    raised = [
        clock_text(alert.until - 1, history.zone)
        for alert in alerts
        if (alert.version, alert.criterion) == trend.series.key and start < alert.until <= end
    ]
    labels = [{"x": x, "y": 1.0, "yanchor": "bottom", "yshift": 6, "text": chart_text(name, 14)} for x, name in marks]
    labels += [
        {"x": x, "y": 0.04, "yanchor": "bottom", "text": t("Alert"), "bgcolor": "#B3261E", "font": {"color": "white"}}
        for x in raised
    ]
    return new_figure(
        *bars,
        height=210,
        barmode="stack",
        showlegend=False,
        margin={"t": 28},
        xaxis={
            "type": "date",
            "range": [str(history.days[0]), str(history.days[-1] + timedelta(1))],
            "tickformat": "%-m/%-d",
            "tick0": f"{history.days[-1]} 12:00",
            "dtick": _DAY * (len(history.days) // 8 + 1),
        },
        yaxis={"range": [0, 1], "tickformat": ".0%", "dtick": 0.25},
        shapes=[
            {
                "type": "line",
                "x0": x,
                "x1": x,
                "y0": 0,
                "y1": 1.05,
                "yref": "paper",
                "line": {"color": LINE, "width": 3},
            }
            for x, _ in marks
        ],
        annotations=[label | {"yref": "paper", "showarrow": False} for label in labels],
    )

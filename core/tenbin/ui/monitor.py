"""The parts of the Monitor page."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from zoneinfo import available_timezones

import streamlit as st

from tenbin import ui
from tenbin.config import BUILTIN
from tenbin.records import Answer, Cell, Exchange, MetricInfo, Score
from tenbin.report import monitoring as words
from tenbin.report.cards import Column, card_html
from tenbin.report.caveats import builtin_judge_line
from tenbin.report.i18n import retold, t
from tenbin.report.names import metric_line, metric_title
from tenbin.store import Store
from tenbin.store.monitor_counts import find_records
from tenbin.store.monitors import Alert, Outcome, StoredMonitor, list_alerts, list_monitors
from tenbin.ui.dialogs import close_dialog, dialog, open_dialog
from tenbin.ui.url import pin
from tenbin.workflows import library
from tenbin.workflows.monitoring.history import (
    History,
    PromptChange,
    change_effects,
    daily_history,
    latest_versions,
    prompt_changes,
    tally,
)
from tenbin.workflows.monitoring.keeping import keep_as_question
from tenbin.workflows.monitoring.watch import remove_monitor

_CHARTS_A_PAGE = 6
_RECORDS_A_PAGE = 10
_RECENT = 7 * 86_400


@dataclass(frozen=True)
class View:
    store: Store
    monitor: StoredMonitor
    metrics: Sequence[MetricInfo]
    history: History
    alerts: Sequence[Alert]


def choose_view(store: Store) -> View:
    monitors = {each.name: each for each in list_monitors(store)}
    if not monitors:
        ui.empty_state(t("No monitor yet"), t("Give this command a log with times, questions, answers and passages."))
        st.code("tenbin monitor answers.jsonl --name support --timezone Asia/Tokyo", "sh")
        st.stop()
    first, second, third, fourth = st.columns([3, 3, 2, 3])
    with first:
        name = ui.pick(t("Monitor"), "monitor", {name: name for name in monitors}, resets=("version", "change", "of"))
        pin("monitor", name)
    monitor = monitors[name]
    with second:
        metrics = _pick_metrics(monitor)
    with third:
        length = ui.pick(t("Period"), "days", {str(n): t("{n} days", n=n) for n in (7, 14, 30, 90, 365)}, "30")
    with fourth:
        zone = ui.pick(t("Time zone"), "zone", _zones(), monitor.zone or st.context.timezone)
    state = (monitor.updated, [metric.version for metric in metrics])
    if not (history := _history(store, name, state, metrics, zone, int(length))):
        ui.empty_state(t("No records yet"), t("They appear once the log has some and the monitor has read it again."))
        st.stop()
    return View(store, monitor, metrics, history, list_alerts(store, name))


def recent_alerts(view: View) -> None:
    recent = [alert for alert in view.alerts if alert.until > view.history.starts[-1] - _RECENT]
    if recent:
        latest = max(recent, key=lambda alert: (alert.until, bool(alert.criterion)))
        details = [words.alert_evidence(latest, view.history.zone)]
        if recent[1:]:
            details.append(t("More in the last week, under Alerts: {n}.", n=len(recent) - 1))
        text = f"**{ui.plain(words.alert_sentence(latest))}** {ui.plain(' '.join(details))}"
        st.error(text, icon=":material/trending_down:")


def trends(view: View) -> None:
    history, changes = view.history, _changes(view.store, view.monitor.name, view.monitor.updated)
    st.caption(t("Green is each day's share that passes, red the share that fails. A line marks a change of prompt."))
    shown = history.trends[ui.paginate(len(history.trends), _CHARTS_A_PAGE)]
    for index, trend in enumerate(shown):
        if index % 2 == 0:
            row = st.columns(min(len(history.trends), 2))
        series = trend.series
        with row[index % 2], st.container(border=True, gap="xxsmall"):
            title = ui.plain(words.series_title(series.metric.name, series.criterion))
            st.markdown(f"**{title}** &nbsp; {ui.plain(words.share_text(tally(trend.total)))}")
            about = series.metric.definition["criteria"] if series.criterion else None
            rule = str(about[series.criterion]) if isinstance(about, dict) else metric_line(series.metric)
            st.caption(ui.plain(" · ".join(filter(None, [rule, words.left_out_text(trend.total)]))))
            ui.chart(words.trend_figure(history, trend, changes, view.alerts), f"trend-{index}")
    if any(metric.judge == BUILTIN for metric in view.metrics):
        st.caption(builtin_judge_line())


def before_and_after(view: View) -> None:
    changes = _changes(view.store, view.monitor.name, view.monitor.updated)
    if not changes:
        ui.empty_state(t("No change of prompt yet"), t("Write a prompt_version in each record of the log."))
        return
    labels = {
        str(change.time): f"{words.clock_text(change.time, view.history.zone)} · {change.old} → {change.new}"
        for change in changes
    }
    index = list(labels).index(ui.pick(t("Change of prompt"), "change", dict(reversed(labels.items())), width=480))
    effects = change_effects(view.store, view.monitor.name, view.metrics, changes, index)
    ui.html(words.effects_html(changes[index], effects))
    st.caption(t("The two versions met different questions. To compare them on the same ones, run an experiment."))


def records(view: View, outcome: Outcome) -> None:
    """They hold what real users wrote, so a viewer's link does not show them."""
    if not ui.can_edit():
        ui.empty_state(t("Only editors see the records"), t("They hold what users wrote. Ask an editor."))
        return
    found = {" ".join(trend.series.key): trend for trend in view.history.trends if trend.total[outcome]}
    if not found:
        ui.empty_state(t("None in this period"), t("Choose a longer period to look further back."))
        return
    labels = {
        key: f"{words.series_title(trend.series.metric.name, trend.series.criterion)} ({trend.total[outcome]:,})"
        for key, trend in found.items()
    }
    left, right = st.columns(2)
    with left:
        trend = found[ui.pick(t("Criterion"), "of", labels)]
    with right:
        dataset = _pick_dataset(view) if outcome == "failed" else None
    cards = st.container()
    page = ui.paginate(trend.total[outcome], _RECORDS_A_PAGE)
    span = (view.history.starts[0], view.history.starts[-1])
    with cards:
        for exchange, score in find_records(view.store, view.monitor.name, trend.series.key, outcome, span, page):
            _record(view, trend.series.metric, exchange, score, dataset)


def alerts(view: View) -> None:
    if not view.alerts:
        ui.empty_state(t("No alert so far"), t("Each run of tenbin monitor looks for a drop beyond chance."))
    for alert in view.alerts[ui.paginate(len(view.alerts), _RECORDS_A_PAGE)]:
        with st.container(border=True, gap="xxsmall"):
            st.text(words.alert_sentence(alert))
            st.caption(ui.plain(words.alert_evidence(alert, view.history.zone)))


def footer(view: View) -> None:
    def confirm() -> None:
        st.text(t("The records, scores and alerts of '{name}' will be deleted permanently.", name=view.monitor.name))
        if st.button(t("Delete"), type="primary", key="delete-now"):
            remove_monitor(view.store, view.monitor.name)
            close_dialog()

    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(ui.plain(t("Last updated {time}", time=words.clock_text(view.monitor.updated, view.history.zone))))
        if ui.can_edit():
            st.button(t("Delete this monitor"), "delete", type="tertiary", on_click=open_dialog, args=("monitor",))
    dialog("monitor", t("Delete this monitor"), confirm)


def _pick_metrics(monitor: StoredMonitor) -> list[MetricInfo]:
    """Each version of a rubric or judge has charts of its own."""
    latest = latest_versions(monitor.metrics)
    labels = {
        it.version: f"{metric_title(it.name)} · {it.judge or ''} · {it.version[:6]}"
        + ("" if it in latest else f" ({t('earlier version')})")
        for it in monitor.metrics
    }
    version = ui.pick(t("Metric"), "version", {"": t("All current metrics")} | labels, resets=("of",))
    return [metric for metric in monitor.metrics if metric.version == version] or latest


def _pick_dataset(view: View) -> str:
    own = [entry.name for entry in library.list_entries(view.store, "datasets") if not entry.read_only]
    names = dict.fromkeys([library.safe_name(f"{view.monitor.name}-failures"), *own])
    return ui.pick(t("Dataset to add to"), "dataset", {name: name for name in names})


def _record(view: View, metric: MetricInfo, exchange: Exchange, score: Score, dataset: str | None) -> None:
    told = score if score.status == "scored" else score.model_copy(update={"reason": retold(score.reason)})
    answer = Answer(text=exchange.answer, contexts=exchange.contexts)
    cell = Cell(variant="", position=0, repeat=0, answer=answer, scores={metric.name: told})
    question = exchange.asked().model_copy(update={"id": words.clock_text(exchange.time, view.history.zone)})
    with st.container(border=True):
        ui.html(card_html(question, [Column(exchange.prompt_version or t("Answer"), [cell])], [metric]))
        if dataset and st.button(t("Add to the dataset"), f"keep-{exchange.key()}", icon=":material/playlist_add:"):
            with ui.friendly_errors():
                entry = keep_as_question(view.store, dataset, exchange, score)
                st.success(ui.plain(t("Added to '{name}'.", name=entry.name)))


@cache
def _zones() -> dict[str, str]:
    return {zone: zone for zone in ["UTC", *sorted(available_timezones() - {"localtime"})]}


@ui.per_run
def _history(
    store: Store, name: str, state: object, _metrics: Sequence[MetricInfo], zone: str, days: int
) -> History | None:
    """`state` stands in the cache's key for the records and the metrics."""
    return daily_history(store, name, _metrics, zone, days)


@ui.per_run
def _changes(store: Store, name: str, updated: float) -> list[PromptChange]:
    return prompt_changes(store, name)

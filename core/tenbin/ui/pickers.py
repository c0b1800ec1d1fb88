"""Choosing a run, a variant and a metric. Each choice is written to the URL, default or not."""

import re
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

import streamlit as st

from tenbin.records import MetricInfo
from tenbin.report.i18n import t
from tenbin.report.names import metric_title
from tenbin.store import Run
from tenbin.ui.display import plain
from tenbin.ui.url import pick, pin

_FITS = 16  # characters


def local_time(unix_time: float) -> str:
    """On the browser's clock."""
    moment = datetime.fromtimestamp(unix_time, UTC) - timedelta(minutes=st.context.timezone_offset or 0)
    return f"{moment:%Y-%m-%d %H:%M}"


def run_label(run: Run) -> str:
    return f"{run.experiment} · {local_time(run.started)} · {run.id}"


def pick_run(runs: Sequence[Run], label: str | None = None, parameter: str = "run", **options: Any) -> Run:
    """By default the run that this session last looked at, on any page, else the first of `runs`."""
    by_id = {run.id: run for run in runs}
    if (linked := st.query_params.get(parameter)) and linked not in by_id:
        warn_of_lost_run(linked)
    labels = {run.id: run_label(run) for run in runs}
    chosen = _pinned(label or t("Run"), parameter, labels, st.session_state.get(f"last-{parameter}"), options)
    st.session_state[f"last-{parameter}"] = chosen
    return by_id[chosen]


def warn_of_lost_run(run_id: str) -> None:
    st.warning(plain(t("The link's run, {run}, is not here. Another one is shown.", run=run_id)))


def pick_variant(
    run: Run, label: str | None = None, parameter: str = "variant", default: str | None = None, **options: Any
) -> str:
    labels = {name: variant_label(name) for name in run.spec.variants}
    return _pinned(label or t("Variant"), parameter, labels, default, options)


def variant_label(name: str) -> str:
    """A narrow box shows only a name's start, which the variants of a sweep share. So their values come first."""
    values = re.sub(r"\w+=|\]$", "", name).replace("[", " ").replace(",", ", ")
    return f"{values} · {name}" if "=" in name and len(name) > _FITS else name


def pick_metric(run: Run, label: str | None = None, parameter: str = "metric", **options: Any) -> MetricInfo:
    labels = {metric.name: metric_title(metric.name) for metric in run.spec.metrics}
    return run.spec.metric(_pinned(label or t("Metric"), parameter, labels, None, options))


def _pinned(label: str, parameter: str, labels: Mapping[str, str], default: str | None, options: dict[str, Any]) -> str:
    value = pick(label, parameter, labels, default, **options)
    pin(parameter, value)
    return value

"""The judge, the metrics and their targets."""

import math
from functools import partial
from typing import Any

import streamlit as st

from tenbin.config import BUILTIN
from tenbin.metrics.catalogue import ENTRIES, STANDARD
from tenbin.report.i18n import t
from tenbin.report.names import metric_title
from tenbin.ui.building.form import Form, bind, choose, setter
from tenbin.ui.display import plain
from tenbin.workflows.judges import listed_name, saved_judges


def choose_judging(form: Form) -> None:
    judge = form.part("judge")
    # An item with options or a rubric of its own goes by its name, and stays whole.
    saved = [listed_name(versions[0].definition) for versions in saved_judges(form.store).values()]
    items = {name: name for name in (*STANDARD, *saved, *ENTRIES)} | {
        _name(item): item for item in judge.get("metrics", [])
    }
    titles = {name: metric_title(name) for name in items}

    def choose_metrics(names: list[str]) -> None:
        setter(judge, "metrics", [])([items.get(name, name) for name in names])
        form.draft["target"] = {name: mean for name, mean in form.part("target").items() if name in (names or STANDARD)}

    for_judge, for_metrics = st.columns(2)
    with for_judge:
        models = {BUILTIN: t("builtin: needs no key")} | {name: name for name in form.models["chat"]}
        write = setter(judge, "model", BUILTIN)
        choose(t("Judge"), "judge", judge.get("model", BUILTIN), write, models, accept_new_options=True)
        if kept := [f"{key} = {value}" for key, value in judge.items() if key not in ("model", "metrics")]:
            st.caption(plain(t("Also kept: {settings}", settings=", ".join(kept))))
    with for_metrics:
        bind(
            st.multiselect,
            t("Metrics (the first decides the verdict)"),
            "metrics",
            _chosen(form),
            choose_metrics,
            options=list(titles),
            format_func=lambda name: titles.get(name, name),
            placeholder=t("The standard three, where they apply"),
            accept_new_options=True,
            select_all=False,
        )
    with st.expander(t("What each metric measures")):
        rows = [
            {t("Metric"): metric_title(name), t("Measures"): t(entry.summary), t("Cost"): t(entry.cost)}
            for name, entry in ENTRIES.items()
        ]
        st.dataframe(rows, hide_index=True)


def set_targets(form: Form) -> None:
    target = form.part("target")
    for index, name in enumerate(dict.fromkeys([*(_chosen(form) or STANDARD), *target])):
        if index % 3 == 0:
            cells = st.columns(3, vertical_alignment="bottom")
        entry = ENTRIES.get(name.partition("@")[0])
        hint = t("No target")
        if entry and math.isfinite(entry.high - entry.low):
            hint = t("No target ({low:g} to {high:g})", low=entry.low, high=entry.high)
        with cells[index % 3]:
            label = plain(t("Target mean: {metric}", metric=metric_title(name)))
            options = {"step": 0.1, "format": "%g", "placeholder": hint}
            bind(
                partial(st.number_input, value=None),
                label,
                f"target-{name}",
                target.get(name),
                setter(target, name),
                **options,
            )


def _chosen(form: Form) -> list[str]:
    return [_name(item) for item in form.part("judge").get("metrics", [])]


def _name(item: Any) -> str:
    return str(item if isinstance(item, str) else item["name"])

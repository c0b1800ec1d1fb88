"""One variant over the runs of its experiment."""

from collections.abc import Sequence

import streamlit as st

from tenbin.report.i18n import t
from tenbin.report.names import level_title, metric_title
from tenbin.report.overview import history_figure, step_html
from tenbin.store import Run, Store
from tenbin.ui.display import chart, empty_state, html, plain
from tenbin.ui.pickers import local_time, variant_label
from tenbin.ui.registry import link_to
from tenbin.ui.url import paginate, pick
from tenbin.workflows.overview import variant_history

_PAGE = 10


def history(store: Store, runs: Sequence[Run]) -> None:
    for_experiment, for_variant, for_metric = st.columns(3)
    with for_experiment:
        names = {run.experiment: run.experiment for run in runs}
        experiment = pick(t("Experiment"), "experiment", names, resets=("variant", "metric"))
    runs = [run for run in runs if run.experiment == experiment]
    with for_variant:
        labels = {name: variant_label(name) for run in runs for name in run.spec.variants}
        variant = pick(t("Variant"), "variant", labels)
    with for_metric:
        # A pairwise score holds only within its run.
        metrics = (info.name for run in runs for info in run.spec.metrics if info.baseline is None)
        metric = pick(t("Metric"), "metric", {name: metric_title(name) for name in metrics} or {"": t("Not set")})
    if not (steps := variant_history(store, runs, variant, metric)):
        empty_state(
            t("No scores yet"), t("Choose another variant or metric, or finish the run."), ":material/timeline:"
        )
        return
    line = t(
        "{level} in each run, with its 95% interval. The line breaks where the questions or the judge changed.",
        level=level_title(steps[-1].metric),
    )
    st.caption(plain(line))
    chart(history_figure(steps, [local_time(step.run.started) for step in steps]), "history")
    rows = st.container(gap="xsmall")
    for index in list(reversed(range(len(steps))))[paginate(len(steps), _PAGE)]:
        step = steps[index]
        for_step, for_link = rows.container(border=True).columns([4, 1.4], vertical_alignment="center")
        with for_step:
            html(step_html(step, index + 1, local_time(step.run.started)))
        if index and "judge" not in step.changed:
            with for_link, st.container(horizontal_alignment="right"):
                sides = {"run": step.run.id, "run_a": steps[index - 1].run.id, "a": variant, "b": variant}
                link_to("compare", t("Against the run before"), metric=metric, **sides)

"""Which two variants, on which metric."""

from collections.abc import Sequence
from contextlib import nullcontext

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from tenbin.errors import InputError
from tenbin.report.caveats import incomplete_line
from tenbin.report.i18n import retold, t
from tenbin.store import Run, Store
from tenbin.store.results import unscored_causes
from tenbin.ui.caches import per_run
from tenbin.ui.compare.tuning import tuning_controls
from tenbin.ui.display import empty_state, plain
from tenbin.ui.pickers import pick_metric, pick_run, pick_variant, run_label, warn_of_lost_run
from tenbin.ui.progress import run_progress
from tenbin.ui.url import pick
from tenbin.workflows.compare import Comparison, Side, compare_sides

_CAUSES = 3
_compare = per_run(compare_sides)


def choose_comparison(store: Store, runs: Sequence[Run], toolbar: DeltaGenerator) -> Comparison:
    """Draw the pickers. Where they give nothing to compare, the page ends here."""
    for_run, for_a, for_b, for_metric = st.columns([3.5, 2.5, 2.5, 2], vertical_alignment="bottom")
    with for_run:
        run = pick_run(runs, resets=("run_a", "a", "b", "by", "group", "score", "show", "q", "tuning"))
    others = {other.id: other for other in runs if other.id != run.id}
    with toolbar.popover(t("Other run"), icon=":material/history:"):
        choices = {"": t("The same run")} | {key: run_label(other) for key, other in others.items()}
        run_a = others.get(pick(t("Take A from another run"), "run_a", choices, resets=("a",), width=420), run)
    if st.query_params.get("run_a", run.id) not in (run.id, run_a.id):
        warn_of_lost_run(st.query_params["run_a"])
    with for_a:
        label = t("A (baseline)") if run_a is run else t("A (from run {run})", run=run_a.id)
        a = Side(run_a, pick_variant(run_a, label, "a", None if run_a is run else st.query_params.get("b")))
    with for_b:
        rival = next((name for name in run.spec.variants if name != a.variant), None)
        b = Side(run, pick_variant(run, t("B (candidate)"), "b", rival))
    with for_metric:
        metric = pick_metric(run, resets=("score",))
    if not tuning_controls(store, toolbar, b, metric.name):
        # A button joins the others, to keep the verdict high on the screen. A progress bar needs the width.
        with nullcontext() if run.state == "running" else toolbar:
            run_progress(store, run)
    if run_a is run and a.variant == b.variant:
        empty_state(
            t("Choose two different variants"),
            t("Pick another variant above, or take A from another run with “Other run”."),
            ":material/balance:",
        )
        st.stop()
    try:
        return _compare(store, a, b, metric.name)
    except InputError:
        if run.state != "running" and (line := incomplete_line(run)):
            # With nothing to compare there is no list of questions, which would show why.
            causes = (f"{retold(cause)} ({count:,})" for cause, count in unscored_causes(store, run, _CAUSES))
            st.warning(plain("\n".join([line, *causes])))
        if not run.answered or (run.state == "running" and run_a is run):  # too early for a question with both scores
            st.stop()
        raise

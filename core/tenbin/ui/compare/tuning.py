"""Tuning a prompt from the Compare page: the button, a tuning under way, and what it found."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from tenbin.report import tuning as words
from tenbin.report.caveats import reuse_line
from tenbin.report.i18n import t
from tenbin.report.markup import render
from tenbin.store import Run, Store, get_run
from tenbin.store.tunings import Tuning, find_tuning, tunings_of
from tenbin.ui.access import can_edit
from tenbin.ui.compare.tuning_form import ask_to_resume, ask_to_tune
from tenbin.ui.dialogs import dialog, open_dialog
from tenbin.ui.display import html, plain
from tenbin.ui.registry import link_to, open_page
from tenbin.ui.session import fragment
from tenbin.ui.url import set_url
from tenbin.workflows.sides import Side
from tenbin.workflows.tuning.order import can_tune
from tenbin.workflows.tuning.outcome import read_outcome
from tenbin.workflows.tuning.stages import stop_tuning


def tuning_controls(store: Store, toolbar: DeltaGenerator, side: Side, metric: str) -> bool:
    """Whether a tuning is at work on this very run, and so shows its progress."""
    run = side.run
    tunings = tunings_of(store, run.id)
    # A tuning's race has no untouched questions.
    if can_edit() and can_tune(run) and all(tuning.race != run.id for tuning in tunings):
        label = t("Tune the prompt…")
        toolbar.button(label, key="tune", icon=":material/auto_fix_high:", on_click=open_dialog, args=("tune",))
        dialog("tune", t("Tune the prompt"), partial(ask_to_tune, store, side, metric), width="medium")
    for tuning in tunings:
        if tuning.state == "running":
            _live(store, tuning.id)
    ended = [tuning for tuning in tunings if tuning.state != "running"]
    # The URL names the tuning that this browser is waiting for, so that a reload goes on waiting.
    awaited = next((tuning for tuning in ended if tuning.id == st.query_params.get("tuning")), None)
    if awaited and awaited.state == "finished":
        if awaited.confirmation:
            open_page("compare", **_view(awaited))
        set_url(tuning=None)
    if ended:
        _outcome(store, awaited or ended[0], run)
    return any(tuning.state == "running" and tuning.source != run.id for tuning in tunings)


def _view(tuning: Tuning) -> dict[str, str]:
    sides = {"a": tuning.variant, "b": tuning.tuned}
    return {"run": str(tuning.confirmation), **sides, "metric": tuning.metric, "tab": "differences"}


@fragment(run_every=2)
def _live(store: Store, tuning_id: str) -> None:
    tuning = find_tuning(store, tuning_id)
    if not tuning or tuning.state != "running":
        st.rerun()
    steps = [t("proposing prompts"), t("racing the proposals"), t("testing the winner on the untouched questions")]
    step = 2 if tuning.confirmation else 1 if tuning.race else 0
    run = get_run(store, tuning.jobs[-1]) if step else None
    share = min(run.answered / run.planned, 1.0) if run else 0
    text = t("Tuning {name}, step {step} of 3: {doing}", name=tuning.variant, step=step + 1, doing=steps[step])
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.progress((step + share) / 3, plain(text))
        if can_edit() and st.button(t("Stop"), key=f"stop-{tuning.id}", icon=":material/stop:"):
            stop_tuning(store, tuning)
            st.toast(t("Stopping. The answers so far are kept."))


def _outcome(store: Store, tuning: Tuning, shown: Run) -> None:
    if not (outcome := read_outcome(store, tuning)):
        return
    with st.expander(plain(words.headline(outcome))):
        st.text("\n".join(words.detail_lines(outcome)))
        if tuning.proposals:
            html(render("proposals", header=words.table_header(), rows=words.table_rows(outcome)))
        if outcome.better:
            st.caption(t("To use it, give the variant these keys:"))
            st.code(words.prompt_yaml(outcome), "yaml", wrap_lines=True)
        with st.container(horizontal=True):
            if tuning.confirmation not in (None, shown.id):
                link_to("compare", t("Open the comparison on the untouched questions"), **_view(tuning))
            if tuning.race and tuning.race != shown.id:
                link_to("compare", t("Open the race"), run=tuning.race)
    if tuning.earlier_uses and tuning.confirmation != shown.id:  # there the verdict says it
        st.warning(plain(reuse_line(tuning.earlier_uses)), icon=":material/warning:")
    if outcome.verdict == "unfinished" and can_edit():
        label = t("Resume the tuning")
        st.button(label, key="resume-tuning", icon=":material/play_arrow:", on_click=open_dialog, args=(tuning.id,))
        dialog(tuning.id, label, partial(ask_to_resume, store, tuning), width="medium")

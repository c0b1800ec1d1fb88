"""A run that is under way, or was cut short."""

from functools import partial

import streamlit as st

from tenbin.report.i18n import t
from tenbin.store import Run, Store, get_run
from tenbin.ui.access import can_edit
from tenbin.ui.dialogs import dialog, open_dialog
from tenbin.ui.session import fragment


def run_progress(store: Store, run: Run) -> None:
    """A live bar with Stop while the run goes on, and Resume if it is incomplete. The page reruns when it ends."""
    if run.state == "running":
        _live(store, run)
    elif not run.complete and can_edit():
        label = t("Retry the unscored rows") if run.state == "finished" else t("Resume the run")
        name = f"resume-{run.id}"
        st.button(label, key=name, icon=":material/play_arrow:", on_click=open_dialog, args=(name,))
        dialog(name, label, partial(_confirm_resume, store, run), width="medium")


def _confirm_resume(store: Store, run: Run) -> None:
    from tenbin.ui.launch import confirm_resume

    confirm_resume(store, run)


@fragment(run_every=2)
def _live(store: Store, shown: Run) -> None:
    run = get_run(store, shown.id)
    if run.state != "running":
        st.rerun()
    if run.answered:
        text = t("{done:,} of {total:,} answers are in.", done=run.answered, total=run.planned)
    else:
        text = t("Getting ready: loading models and reading documents. A first run also downloads the models.")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.progress(min(run.answered / run.planned, 1.0), text)
        if run.answered > shown.answered and st.button(t("Show the results so far"), key=f"refresh-{run.id}"):
            st.rerun()
        if can_edit() and st.button(t("Stop"), key=f"stop-{run.id}", icon=":material/stop:"):
            from tenbin.runs import request_stop

            request_stop(store, run)
            st.toast(t("Stopping. The answers so far are kept."))

"""What an empty store shows: the offer of the quick demo."""

import streamlit as st

from tenbin.report.i18n import t
from tenbin.store import Run, Store, list_runs
from tenbin.ui.access import can_edit
from tenbin.ui.display import empty_state
from tenbin.ui.registry import link_to, open_page
from tenbin.ui.session import friendly_errors
from tenbin.workflows.demo import QUICK_DEMO, download_megabytes


def require_runs(store: Store) -> list[Run]:
    """The stored runs, newest first. With none, the page ends here, on what to do next."""
    runs = list_runs(store)
    if not runs:
        if can_edit():
            _offer_demo(store)
        else:
            empty_state(t("No results yet"), t("Ask the owner of this dashboard to run an experiment."))
        st.stop()
    return runs


def _offer_demo(store: Store) -> None:
    with st.container(border=True, width=720):
        st.header(t("Is B better than A? How sure are we, and why?"), anchor=False)
        st.text(
            t(
                "There are no results yet. The quick demo compares two prompts on questions about a fictional "
                "company's handbook. It runs on this machine and needs no key."
            )
        )
        start = st.button(t("Run the quick demo"), type="primary", icon=":material/play_arrow:", key="demo")
        st.caption(t("The first run downloads about {size:,} MB of models.", size=download_megabytes(QUICK_DEMO)))
        link_to("new_experiment", t("Or start with your own questions"))
        if start:
            from tenbin.runs import Limits, plan_file, run_in_background

            with friendly_errors(), st.spinner(t("Starting…")):
                open_page("compare", run=run_in_background(store, plan_file(QUICK_DEMO), Limits()).id)

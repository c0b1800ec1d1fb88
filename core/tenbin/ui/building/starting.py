"""Where a draft comes from: nothing, an earlier run, a demo or an experiment file."""

import itertools
import secrets
from functools import partial

import streamlit as st

from tenbin.config import load_experiment, load_settings
from tenbin.report.i18n import language, t
from tenbin.store import Store, get_run, list_runs
from tenbin.ui.building.form import Form
from tenbin.ui.dialogs import close_dialog, dialog, open_dialog
from tenbin.ui.pickers import run_label
from tenbin.ui.session import friendly_errors
from tenbin.ui.url import set_url
from tenbin.workflows.bundles import draft_from_upload
from tenbin.workflows.demo import DEMOS
from tenbin.workflows.drafts import Draft, blank_draft, draft_from_demo, draft_from_run


def open_form(store: Store) -> Form:
    """This session's draft. The URL names it, so that it outlasts a reload; `?from=RUN` starts it from that run."""
    token = st.query_params.get("draft") or st.session_state.get("draft-token") or secrets.token_hex(6)
    st.session_state["draft-token"] = token
    form = Form(store, load_settings(), list_runs(store), _kept_draft(str(store.home), token))
    if run_id := st.query_params.get("from"):
        with friendly_errors():
            form.replace(draft_from_run(get_run(store, run_id)))
    set_url(**{"draft": token, "from": None})
    if not form.draft:
        form.replace(_blank(form))
    return form


def start_menu(form: Form) -> None:
    st.button(t("Start from…"), icon=":material/folder_open:", key="start-from", on_click=open_dialog, args=("from",))
    dialog("from", t("Start from…"), partial(_choose_start, form), width="medium")


def _choose_start(form: Form) -> None:
    kinds = {
        "run": t("An earlier run"),
        "demo": t("A demo"),
        "file": t("An experiment file"),
        "blank": t("A blank form"),
    }
    if not form.runs:
        del kinds["run"]
    kind = st.radio(
        t("Start from…"), list(kinds), 0, kinds.__getitem__, "start-kind", horizontal=True, label_visibility="collapsed"
    )
    draft: Draft | None = None
    if kind == "run":
        runs = {run.id: run for run in form.runs}
        labels = {run.id: run_label(run) for run in form.runs}
        draft = draft_from_run(
            runs[st.selectbox(t("Run"), list(runs), format_func=labels.__getitem__, key="start-run")]
        )
        st.caption(t("Its settings, with the questions and documents as that run had them."))
    elif kind == "demo":
        demos = {
            load_experiment(path).name: path for path in sorted(DEMOS, key=lambda p: p.parent.name != language.get())
        }
        draft = draft_from_demo(demos[st.selectbox(t("A demo"), list(demos), key="start-demo")])
        st.text(draft.get("description", ""))
    elif kind == "file":
        if file := st.file_uploader(t("An experiment file"), ["yaml", "yml"], key="start-file", max_upload_size=1):
            draft = draft_from_upload(form.store, (file.name, file.getvalue()))
        st.caption(t("Its questions and documents are looked up in the library by name. Upload any that are missing."))
    else:
        draft = _blank(form)
    if st.button(t("Replace the form with this"), type="primary", key="start-load", disabled=not draft) and draft:
        form.replace(draft)
        close_dialog()


def _blank(form: Form) -> Draft:
    taken = {run.experiment for run in form.runs}
    names = (t("Experiment {number}", number=number) for number in itertools.count(1))
    return blank_draft(next(name for name in names if name not in taken), language.get())


@st.cache_resource(max_entries=1000, show_spinner=False)
def _kept_draft(home: str, token: str) -> Draft:
    return {}

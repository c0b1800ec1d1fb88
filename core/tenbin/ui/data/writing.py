"""Having a model draft questions from the chosen documents."""

from functools import partial

import streamlit as st

from tenbin.config import load_settings
from tenbin.report.datasets import generation_lines, redrafting_note
from tenbin.report.i18n import explain, t
from tenbin.store import Store, list_runs
from tenbin.ui.data.material import Material
from tenbin.ui.dialogs import close_dialog, dialog, open_dialog
from tenbin.ui.display import empty_state, plain
from tenbin.ui.launch import ask_budget, show_cost
from tenbin.ui.session import fragment
from tenbin.ui.url import set_url
from tenbin.workflows.editing import own_copy
from tenbin.workflows.generate import MAX_QUESTIONS, Order, estimate_generation
from tenbin.workflows.generate.jobs import Job, check_model
from tenbin.workflows.permissions import offered_models

_JOB = "data-job"


def writing_form(store: Store, material: Material) -> None:
    if not (corpus := material.corpus):
        empty_state(t("No documents are chosen"), t("Choose documents above, or upload your own."))
        return
    with st.form("write", enter_to_submit=False):
        st.text(t("A model drafts questions from all over the documents. You then accept, edit or reject each."))
        with st.container(horizontal=True):
            model = st.selectbox(
                t("Model"),
                offered_models(load_settings(), list_runs(store), "chat"),
                None,
                key="writer",
                placeholder=t("Choose one, or type {example}", example="openai:gpt-4o-mini"),
                accept_new_options=True,
            )
            count = st.number_input(t("How many"), 1, MAX_QUESTIONS, 20, 10, key="count", width=140)
            seed = st.number_input(
                t("Seed"), 0, None, 0, key="seed", width=130, help=t("Another seed asks about other places.")
            )
        with st.container(horizontal=True, vertical_alignment="bottom"):
            places = {False: t("A new dataset"), True: plain(t("The end of '{name}'", name=material.dataset.name))}
            append = st.radio(t("Put them in"), list(places), 0, places.__getitem__, "append", horizontal=True)
            default = f"{corpus.entry.name[:50]}-questions"
            name = st.text_input(t("Name of the new dataset"), key="new-name", placeholder=default).strip() or default
        busy = _JOB in st.session_state
        go = st.form_submit_button(t("Estimate and write"), key="go", type="primary", disabled=busy)
        st.caption(plain(t("Questions that '{name}' has already are not repeated.", name=material.dataset.name)))
    if go and not model:
        st.error(t("Choose the model that writes the questions."), icon=":material/error:")
    elif go:
        open_dialog("write")

    def confirm() -> None:
        order = Order(corpus.documents, (model or "").strip(), count, seed, material.questions)
        check_model(store, order.model)
        budget = None
        if show_cost(store, [order.model], partial(estimate_generation, store, order)):
            st.caption(redrafting_note(count))
            budget = ask_budget()
        if st.button(t("Write questions"), type="primary", icon=":material/play_arrow:", key="start"):
            target = own_copy(store, material.dataset) if append else None
            job = Job(store, order, target.name, target.reference) if target else Job(store, order, name)
            job.start(budget)
            st.session_state[_JOB] = (job, corpus.entry.reference)
            close_dialog()

    dialog("write", t("Write questions"), confirm, width="medium")


def writing_status() -> None:
    """A bar while this session's job runs, and then its counts. Call it before the dataset is chosen."""
    job, documents = st.session_state.get(_JOB) or (None, None)
    if job and job.running:
        _live(job)
    elif job:
        del st.session_state[_JOB]
        if job.error:
            st.error(plain(explain(job.error)), icon=":material/error:")
            return
        if job.generation.questions:
            set_url(dataset=job.reference, documents=documents, tab="review", page=None, id=None)
        (st.warning if job.generation.shortfall else st.success)(plain("\n".join(generation_lines(job.generation))))


@fragment(run_every=1)
def _live(job: Job) -> None:
    if not job.running:
        st.rerun()
    text = t(
        "{done:,} of {total:,} questions are written. They are saved even if you leave this page.",
        done=job.written,
        total=job.order.count,
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.progress(job.written / job.order.count, text)
        if st.button(t("Stop"), key="stop-writing", icon=":material/stop:"):
            job.stop()

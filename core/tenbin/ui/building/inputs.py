"""Choosing questions and documents from the library."""

from functools import partial

import streamlit as st

from tenbin.report.i18n import explain, t
from tenbin.ui.building.form import Form, choose, setter
from tenbin.ui.dialogs import open_dialog
from tenbin.ui.display import plain
from tenbin.ui.uploads import upload_button, upload_dialogs


def choose_inputs(form: Form) -> None:
    for_questions, for_documents = st.columns(2)
    with for_questions:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            titles = {"": t("Choose or upload")} | form.datasets
            choose(t("Questions"), "dataset", form.draft.get("dataset", ""), partial(_use_dataset, form), titles)
            upload_button("questions")
        _describe_dataset(form)
    with for_documents:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            titles = {"": t("None: search nothing")} | form.documents
            chosen = form.draft.get("documents") or ""
            choose(t("Documents"), "documents", chosen, setter(form.draft, "documents"), titles)
            upload_button("documents")
        st.caption(t("What the variants search for their answers. Optional."))
    columns = form.draft.get("columns")
    upload_dialogs(
        form.store,
        form.dataset_entry,
        partial(_use_dataset, form),
        setter(form.draft, "documents"),
        columns=columns,
        wanted_columns=columns if form.dataset_problem else None,
    )


def _use_dataset(form: Form, reference: str) -> None:
    form.draft.pop("columns", None)  # they belong to the dataset that is left; the new one brings its own
    setter(form.draft, "dataset")(reference)


def _describe_dataset(form: Form) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        if form.dataset_problem:
            st.warning(plain(explain(form.dataset_problem)))
        elif questions := form.questions:
            line = t(
                "Questions: {count:,} ({references:,} with a reference answer). The first: {first}",
                count=len(questions),
                references=sum(bool(row.reference) for row in questions),
                first=" ".join(questions[0].question.split())[:60],
            )
            st.caption(plain(line))
        else:
            st.caption(t("A table with a row for each question, and ideally its reference answer."))
        if (entry := form.dataset_entry) and not entry.read_only:
            st.button(
                t("Columns"),
                type="tertiary",
                icon=":material/view_column:",
                key="columns",
                on_click=open_dialog,
                args=("columns",),
            )

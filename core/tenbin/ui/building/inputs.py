"""Choosing questions and documents from the library, and adding to it."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import PurePosixPath

import streamlit as st

from tenbin.errors import InputError
from tenbin.ingest import DOCUMENT_SUFFIXES, TABLE_SUFFIXES, Table, match_columns
from tenbin.rag.prompt import as_text
from tenbin.report.i18n import explain, t
from tenbin.ui.building.form import Form, choose, setter
from tenbin.ui.dialogs import close_dialog, dialog, open_dialog, while_open
from tenbin.ui.display import plain
from tenbin.workflows import library

_PREVIEW_ROWS = 3


def choose_inputs(form: Form) -> None:
    for_questions, for_documents = st.columns(2)
    with for_questions:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            titles = {"": t("Choose or upload")} | form.datasets
            choose(t("Questions"), "dataset", form.draft.get("dataset", ""), partial(_use_dataset, form), titles)
            _upload_button("questions")
        _describe_dataset(form)
    with for_documents:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            titles = {"": t("None: search nothing")} | form.documents
            chosen = form.draft.get("documents") or ""
            choose(t("Documents"), "documents", chosen, setter(form.draft, "documents"), titles)
            _upload_button("documents")
        st.caption(t("What the variants search for their answers. Optional."))
    dialog("questions", t("Upload questions"), partial(_upload_questions, form), width="large")
    dialog("documents", t("Upload documents"), partial(_upload_documents, form), width="medium")
    dialog("columns", t("Columns"), partial(_change_columns, form), width="large")


def _upload_button(name: str) -> None:
    st.button(t("Upload"), icon=":material/upload:", key=f"upload-{name}", on_click=open_dialog, args=(name,))


def _use_dataset(form: Form, reference: str) -> None:
    form.draft.pop("columns", None)  # they belong to the dataset that is left; the new one brings its own
    setter(form.draft, "dataset")(reference)


def _describe_dataset(form: Form) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        if form.dataset_problem:
            st.warning(plain(explain(form.dataset_problem)))
        elif questions := form.questions:
            line = t(
                "{count:,} questions, {references:,} with a reference answer. The first: {first}",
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


def _upload_questions(form: Form) -> None:
    file = st.file_uploader(t("A spreadsheet, CSV, JSON or Parquet file"), TABLE_SUFFIXES, key="questions-file")
    if not file:
        return
    upload = (file.name, file.getvalue())
    table = while_open(file.file_id, partial(library.preview_upload, form.store, upload))
    columns = _map_columns(table, form.draft.get("columns", {}) if form.dataset_problem else {}, file.file_id)

    def save(name: str, replace: bool) -> None:
        entry = library.save_dataset(form.store, name, upload, columns, replace=replace)
        _use_dataset(form, entry.reference)

    _keep(form, "datasets", PurePosixPath(file.name).stem, save, ready=columns is not None)


def _upload_documents(form: Form) -> None:
    folder = st.toggle(t("Upload a whole folder"), key="documents-folder")
    files = st.file_uploader(
        t("PDF, Word, Excel, PowerPoint, HTML, Markdown or text files"),
        DOCUMENT_SUFFIXES,
        "directory" if folder else True,
        key=f"documents-files-{folder}",
    )
    if not files:
        return
    # A folder's files all start with its name, which becomes the name of the set.
    top, slash, _ = files[0].name.partition("/")
    prefix = top + slash if slash and all(file.name.startswith(top + slash) for file in files) else ""
    uploads = [(file.name.removeprefix(prefix), file.getvalue()) for file in files]

    def save(name: str, replace: bool) -> None:
        bar = st.empty()

        def progress(stage: str, done: int, total: int) -> None:
            bar.progress(done / total, t("Reading documents: {done:,} of {total:,}", done=done, total=total))

        entry = library.save_documents(form.store, name, uploads, replace=replace, progress=progress)
        form.draft["documents"] = entry.reference

    _keep(form, "documents", top if prefix else PurePosixPath(top).stem, save)


def _keep(
    form: Form, kind: library.Kind, suggested: str, save: Callable[[str, bool], None], *, ready: bool = True
) -> None:
    """The name and the button. Where the name is taken, the choice between replacing and keeping both."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.text_input(t("Name in the library"), suggested[:60], max_chars=60, key=f"keep-as-{suggested}")
        add = st.button(t("Add to the library"), type="primary", key="keep", disabled=not ready)
    taken: set[str] = while_open("taken", set)
    if add:
        try:
            save(name, False)
            close_dialog()
        except library.NameTaken:
            taken.add(name)
    if name in taken and ready:
        st.warning(plain(t("The library already has '{name}', with other contents.", name=name)))
        with st.container(horizontal=True):
            both = st.button(t("Keep both"), key="keep-both")
            replace = st.button(t("Replace it"), key="keep-replace", help=t("Earlier runs keep their own copy."))
        if both or replace:
            save(name if replace else library.free_name(form.store, kind, name), replace)
            close_dialog()


def _change_columns(form: Form) -> None:
    if not (entry := form.dataset_entry):
        close_dialog()
    table = while_open("table", partial(library.read_cells, entry))
    columns = _map_columns(table, form.draft.get("columns") or entry.columns, entry.reference, unfolded=True)
    if st.button(t("Save"), type="primary", key="save-columns", disabled=columns is None) and columns is not None:
        library.set_columns(entry, columns)
        form.draft.pop("columns", None)
        close_dialog()


def _map_columns(table: Table, given: Mapping[str, str], key: str, *, unfolded: bool = False) -> dict[str, str] | None:
    """The roles that the user gave the columns: empty where they are the usual ones, None without a question."""
    rows = [{name: as_text(value) for name, value in row.cells.items()} for row in table.rows[:_PREVIEW_ROWS]]
    st.dataframe(rows, hide_index=True)
    usual = _matched(table, {})
    start = _matched(table, given) or usual
    roles = {
        "question": t("Question"),
        "reference": t("Reference"),
        "category": t("Category"),
        "id": t("Question id"),
        "source": t("Gold source"),
        "evidence": t("Quoted evidence"),
        "answerable": t("Answerable"),
        "contexts": t("Given passages"),
        "history": t("The conversation so far"),
    }
    choices = {"": t("No column")} | {column: column for column in table.columns}
    chosen = {}
    label = t("Which column is which")
    with st.expander(label, expanded=unfolded or not {"question", "reference"} <= start.keys()):
        cells = st.columns(5) + st.columns(5)
        for cell, (role, title) in zip(cells, roles.items(), strict=False):
            index = list(choices).index(start.get(role, ""))
            chosen[role] = cell.selectbox(title, list(choices), index, choices.__getitem__, f"column-{role}-{key}")
    if not chosen["question"]:
        st.info(t("Choose the column that holds the questions."))
        return None
    return {} if {role: column for role, column in chosen.items() if column} == usual else chosen


def _matched(table: Table, given: Mapping[str, str]) -> dict[str, str]:
    try:
        return match_columns(table, given)
    except InputError:  # two columns fit one role, or `given` is for another file: the user is about to choose
        return {}

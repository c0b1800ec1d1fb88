"""Adding questions and documents to the library, in dialogs."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import PurePosixPath

import streamlit as st

from tenbin.errors import InputError
from tenbin.ingest import DOCUMENT_SUFFIXES, TABLE_SUFFIXES, Table, match_columns
from tenbin.rag.prompt import as_text
from tenbin.report.i18n import t
from tenbin.store import Store
from tenbin.ui.dialogs import close_dialog, dialog, open_dialog, while_open
from tenbin.ui.display import plain
from tenbin.workflows import library
from tenbin.workflows.library import Entry

_PREVIEW_ROWS = 3


def upload_dialogs(
    store: Store,
    dataset: Entry | None,
    on_dataset: Callable[[str], None],
    on_documents: Callable[[str], None],
    *,
    columns: Mapping[str, str] | None = None,
    wanted_columns: Mapping[str, str] | None = None,
) -> None:
    """The dialogs "questions", "documents" and "columns". The callbacks get the reference of what was saved.

    `columns` is a mapping in use for `dataset`, and `wanted_columns` one to suggest for an upload.
    """
    questions = partial(_upload_questions, store, wanted_columns or {}, on_dataset)
    dialog("questions", t("Upload questions"), questions, width="large")
    dialog("documents", t("Upload documents"), partial(_upload_documents, store, on_documents), width="medium")
    dialog("columns", t("Columns"), partial(_change_columns, dataset, columns, on_dataset), width="large")


def upload_button(name: str) -> None:
    st.button(t("Upload"), icon=":material/upload:", key=f"upload-{name}", on_click=open_dialog, args=(name,))


def _upload_questions(store: Store, wanted: Mapping[str, str], use: Callable[[str], None]) -> None:
    file = st.file_uploader(t("A spreadsheet, CSV, JSON or Parquet file"), TABLE_SUFFIXES, key="questions-file")
    if not file:
        return
    upload = (file.name, file.getvalue())
    table = while_open(file.file_id, partial(library.preview_upload, store, upload))
    columns = _map_columns(table, wanted, file.file_id)

    def save(name: str, replace: bool) -> None:
        entry = library.save_dataset(store, name, upload, columns, replace=replace)
        use(entry.reference)

    _keep(store, "datasets", PurePosixPath(file.name).stem, save, ready=columns is not None)


def _upload_documents(store: Store, use: Callable[[str], None]) -> None:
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

        entry = library.save_documents(store, name, uploads, replace=replace, progress=progress)
        use(entry.reference)

    _keep(store, "documents", top if prefix else PurePosixPath(top).stem, save)


def _keep(
    store: Store, kind: library.Kind, suggested: str, save: Callable[[str, bool], None], *, ready: bool = True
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
            save(name if replace else library.free_name(store, kind, name), replace)
            close_dialog()


def _change_columns(entry: Entry | None, given: Mapping[str, str] | None, use: Callable[[str], None]) -> None:
    if not entry:
        close_dialog()
    table = while_open("table", partial(library.read_cells, entry))
    columns = _map_columns(table, given or entry.columns, entry.reference, unfolded=True)
    if st.button(t("Save"), type="primary", key="save-columns", disabled=columns is None) and columns is not None:
        library.set_columns(entry, columns)
        use(entry.reference)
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

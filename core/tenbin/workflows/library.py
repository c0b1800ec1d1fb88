"""What browser users bring, kept under `$TENBIN_HOME/library`, beside the demo data, which is read-only.

`datasets/NAME/` holds the file as it was uploaded, its column mapping and, once it is edited, the questions as JSON
Lines. `documents/NAME/` holds the files as they were uploaded.
"""

import dataclasses
import itertools
import json
import tempfile
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import Literal

from filelock import FileLock
from pathvalidate import sanitize_filename
from pydantic_core import to_json

from tenbin.errors import InputError
from tenbin.files import write_whole
from tenbin.ingest import Structure, Table, limits, question_row, read_documents, read_question_table, read_questions
from tenbin.ingest.documents import Warn, logger
from tenbin.ingest.files import check_file
from tenbin.records import Document, Progress, Question, no_progress
from tenbin.store import Store
from tenbin.workflows.demo import project_file

Kind = Literal["datasets", "documents"]
Upload = tuple[str, bytes]  # a file's name, as the browser gave it, and its content

_COLUMNS = ".columns.json"
_EDITED = ".edited.jsonl"
_NAME_BYTES = 180


class NameTaken(InputError):
    """The library holds something else under this name. Save again with `replace`, or under `free_name`."""


@dataclass(frozen=True)
class Entry:
    reference: str  # how a browser-made experiment names it: datasets/NAME, documents/NAME or demo/...
    name: str
    path: Path  # the file or folder to read
    columns: dict[str, str] = field(default_factory=dict)  # a dataset's mapping, as in an experiment
    read_only: bool = False

    @property
    def edited(self) -> bool:
        return self.path.name == _EDITED

    def version(self) -> str:
        """Changes with the contents: the library replaces a file or folder whole, and never writes into one."""
        status = self.path.stat()
        return f"{self.path} {status.st_ino} {status.st_ctime_ns} {status.st_size} {self.columns}"


def list_entries(store: Store, kind: Kind) -> list[Entry]:
    """The uploads by name, then the demo's."""
    with store.lock("library"):
        own = [_entry(kind, folder) for folder in sorted(_shelf(store, kind).iterdir()) if folder.is_dir()]
    data = project_file("data")
    demos = [
        Entry(f"demo/{path.relative_to(data).as_posix()}", f"demo-{path.parent.name}", path, read_only=True)
        for path in sorted(data.glob("*/questions.csv" if kind == "datasets" else "*/handbook"))
    ]
    return own + demos


def find_entry(store: Store, kind: Kind, reference: str) -> Entry:
    """A reference is looked up and never joined to a path, so it can name nothing else on the server."""
    for entry in list_entries(store, kind):
        if entry.reference == reference:
            return entry
    raise InputError(
        "'{name}' is not in the dashboard's library. Upload it, or choose one that is there.", name=reference
    )


def read_dataset(entry: Entry, columns: Mapping[str, str] | None = None) -> list[Question]:
    entry = dataclasses.replace(entry, columns=dict(columns or entry.columns))
    if not (questions := _remembered(entry.version())):
        with _paths_from(entry.path.parent):
            questions[:] = read_questions(entry.path, entry.columns)
    return list(questions)


@lru_cache(maxsize=4)
def _remembered(version: str) -> list[Question]:
    """A dataset's questions, once they are known, so that an edit does not parse all the others again."""
    return []


def read_corpus(
    store: Store,
    entry: Entry,
    progress: Progress = no_progress,
    warn: Warn = logger.warning,
    structure: Structure = "markdown",
    *,
    allow_scans: bool = False,
) -> list[Document]:
    folder = entry.path.parent
    with _paths_from(folder):
        return read_documents(
            entry.path,
            structure=structure,
            progress=progress,
            cache=store.home / "converted",
            warn=lambda it: warn(_shortened(it, folder)),
            allow_scans=allow_scans,
        )


def read_cells(entry: Entry) -> Table:
    """A dataset under its own column names."""
    with _paths_from(entry.path.parent):
        return read_question_table(entry.path, entry.columns)


def preview_upload(store: Store, upload: Upload) -> Table:
    """The cells of a dataset that is not kept yet, for choosing its columns."""
    with passing_file(store, upload) as path:
        return read_question_table(path)


@contextmanager
def passing_file(store: Store, upload: Upload) -> Iterator[Path]:
    """An upload as a file, for as long as it is being read."""
    with _staged(store, "upload") as folder:
        yield _write(folder, safe_name(upload[0]), upload[1])


def save_dataset(
    store: Store, name: str, upload: Upload, columns: Mapping[str, str] | None = None, *, replace: bool = False
) -> Entry:
    """Keep a dataset, if it can be read. The same file under the same name again is no conflict."""
    with _staged(store, name) as folder:
        read_questions(_write(folder, safe_name(upload[0]), upload[1]), columns)
        if columns:
            _write(folder, _COLUMNS, to_json(columns))
        return _keep(store, "datasets", folder, replace)


def save_documents(
    store: Store, name: str, uploads: Sequence[Upload], *, replace: bool = False, progress: Progress = no_progress
) -> Entry:
    """Keep a set of documents, if every one can be read, be it only by a vision model. Names may have folders."""
    with _staged(store, name) as folder:
        for file_name, content in uploads:
            parts = [part for part in PurePosixPath(file_name).parts if part.strip("./")]
            if not any(part.startswith(".") for part in parts):  # hidden files come along with a folder
                _write(folder, "/".join(map(safe_name, parts or [file_name])), content)
        read_documents(folder, progress=progress, cache=store.home / "converted", allow_scans=True)
        return _keep(store, "documents", folder, replace)


def set_columns(entry: Entry, columns: Mapping[str, str]) -> None:
    """Give a kept dataset's columns other roles."""
    _check_writable(entry)
    with _paths_from(entry.path.parent):
        read_questions(entry.path, columns)
    write_whole(entry.path.with_name(_COLUMNS), to_json(columns))


def save_questions(store: Store, name: str, questions: Sequence[Question], *, replace: bool = False) -> Entry:
    """Make a dataset of these questions."""
    return save_dataset(store, name, (f"{safe_name(name)}.jsonl", questions_jsonl(questions)), replace=replace)


def edit_dataset(store: Store, entry: Entry, questions: Sequence[Question]) -> Entry:
    """Put these questions in place of a dataset's. The uploaded file stays as it was."""
    _check_writable(entry)
    before = set(map(id, read_dataset(entry)))
    # The rows that are kept share their columns, so one stands for all.
    kept = [question for question in questions if id(question) in before]
    sample = [*kept[:1], *(question for question in questions if id(question) not in before)]
    with _staged(store, "edit") as folder:
        edited = _write(folder, "questions.jsonl", questions_jsonl(questions))
        check_file(edited)
        limits.check_table(edited, len(questions), len(questions) * len(question_row(questions[0])))
        distinct = len({question.id for question in questions}) == len(questions)
        if not distinct or read_questions(_write(folder, "sample.jsonl", questions_jsonl(sample))) != sample:
            questions = read_questions(edited)  # a new column, say, which every row then has
        saved = Entry(entry.reference, entry.name, entry.path.with_name(_EDITED))
        with store.lock("library"):
            edited.replace(saved.path)
            entry.path.with_name(_COLUMNS).unlink(missing_ok=True)
            _remembered(saved.version())[:] = questions
    return saved


def editing_lock(store: Store) -> FileLock:
    """Held from reading a dataset to writing it back, so that two people editing at once both keep their changes."""
    return store.lock("library-edit")


def append_question(store: Store, reference: str, question: Question) -> Entry:
    """Add a question to a dataset, under the next free number as its id."""
    with editing_lock(store):
        entry = find_entry(store, "datasets", reference)
        questions = read_dataset(entry)
        if twin := next((row for row in questions if row.identity() == question.identity()), None):
            raise InputError("'{name}' has this question already, with the id {id}.", name=entry.name, id=twin.id)
        ids = {row.id for row in questions}
        number = next(str(n) for n in itertools.count(len(questions) + 1) if str(n) not in ids)
        return edit_dataset(store, entry, [*questions, question.model_copy(update={"id": number})])


def questions_jsonl(questions: Sequence[Question]) -> bytes:
    return b"".join(to_json(question_row(question)) + b"\n" for question in questions)


def safe_name(name: str) -> str:
    """One visible file name that any system accepts, as near to `name` as can be."""
    safe = str(sanitize_filename(unicodedata.normalize("NFC", name), "_", max_len=255)).strip(". ")
    if not safe or len(name.encode()) > _NAME_BYTES:
        raise InputError("'{name}' cannot be used as a name. Give one of 1 to 60 characters.", name=name[:80])
    return safe


def free_name(store: Store, kind: Kind, name: str) -> str:
    names = itertools.chain([safe_name(name)], (f"{safe_name(name)}-{number}" for number in itertools.count(2)))
    return next(free for free in names if not (_shelf(store, kind) / free).exists())


def _shelf(store: Store, kind: str) -> Path:
    shelf = store.home / "library" / kind
    shelf.mkdir(parents=True, exist_ok=True)
    return shelf


def _entry(kind: Kind, folder: Path) -> Entry:
    reference = f"{kind}/{folder.name}"
    if kind == "documents":
        return Entry(reference, folder.name, folder)
    edited, mapping = folder / _EDITED, folder / _COLUMNS
    path = edited if edited.exists() else next(folder.glob("[!.]*"), edited)
    return Entry(reference, folder.name, path, json.loads(mapping.read_bytes()) if mapping.exists() else {})


def _check_writable(entry: Entry) -> None:
    if entry.read_only:
        raise InputError("The demo data cannot be changed. Choose a dataset of your own, or make a new one.")


@contextmanager
def _staged(store: Store, name: str) -> Iterator[Path]:
    """An empty folder on the library's disk, which vanishes unless it is kept."""
    with tempfile.TemporaryDirectory(dir=_shelf(store, ".staging")) as parent:
        folder = Path(parent) / safe_name(name)
        folder.mkdir()
        with _paths_from(folder):
            yield folder


def _write(folder: Path, name: str, content: bytes) -> Path:
    path = folder / name
    if path.exists():
        raise InputError("Two of the files are named {name}. Rename one.", name=name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path


def _keep(store: Store, kind: Kind, staged: Path, replace: bool) -> Entry:
    target = _shelf(store, kind) / staged.name
    with store.lock("library"):
        if target.exists():
            if not replace and _contents(target) != _contents(staged):
                raise NameTaken("The library already has '{name}', with other contents.", name=target.name)
            target.rename(staged.with_name(".replaced"))
        staged.rename(target)
        return _entry(kind, target)


def _contents(folder: Path) -> dict[Path, bytes]:
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@contextmanager
def _paths_from(folder: Path) -> Iterator[None]:
    """Errors name a file as its owner knows it, and not by its place on the server."""
    try:
        yield
    except InputError as error:
        raise _shortened(error, folder) from error


def _shortened(error: InputError, folder: Path) -> InputError:
    def short(value: object) -> object:
        if isinstance(value, Path) and value.is_relative_to(folder):
            return value.name if value == folder else value.relative_to(folder).as_posix()
        return _shortened(value, folder) if isinstance(value, InputError) else value

    return type(error)(error.template, **{key: short(value) for key, value in error.values.items()})

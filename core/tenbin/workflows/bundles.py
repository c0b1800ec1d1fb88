"""A draft as files that `tenbin run` takes, and an experiment file as a draft."""

import io
import itertools
import zipfile
from collections.abc import Iterator
from pathlib import PurePosixPath, PureWindowsPath

from tenbin.config import Experiment, dump_yaml, parse_yaml
from tenbin.errors import InputError
from tenbin.ingest.convert import TEXT_SUFFIXES
from tenbin.metrics import inline_judges
from tenbin.store import Store, list_runs
from tenbin.text import decode
from tenbin.workflows import library
from tenbin.workflows.drafts import (
    Draft,
    as_experiment,
    documents_of,
    read_corpus,
    read_dataset,
    renamed,
    stored_documents,
    stored_input,
    stored_reference,
)
from tenbin.workflows.permissions import check_keys

EXPERIMENT_FILE = "experiment.yaml"
MAX_FILE_BYTES = 1_000_000
_MAX_VALUES = 100_000


def draft_yaml(store: Store, draft: Draft) -> str:
    """The experiment file. It expects its inputs beside it, under the names that `draft_zip` gives them."""
    experiment = as_experiment(draft)
    if (judge := inline_judges(experiment.judge, store)) != experiment.judge:  # saved judges are in this store alone
        experiment = experiment.model_copy(update={"judge": judge})
    for variant in experiment.resolve_variants().values():
        if variant.documents and variant.structure != "markdown" and stored_input(store, variant.documents):
            raise InputError(
                "The structure '{structure}' needs the original files, which a run does not keep. "
                "Upload the documents themselves.",
                structure=variant.structure,
            )
    keys = renamed(experiment.given(), lambda reference: _dataset_file(store, reference), _folders(store, draft).get)
    if draft.get("dataset"):
        written = keys.pop("columns", None)
        # A run's copy of its questions has the standard column names.
        if not stored_input(store, draft["dataset"]):
            mapping = written or library.find_entry(store, "datasets", draft["dataset"]).columns
            keys |= {"columns": mapping} if mapping else {}
    return dump_yaml(keys)


def draft_zip(store: Store, draft: Draft) -> bytes:
    """The experiment file with its questions and documents."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(EXPERIMENT_FILE, draft_yaml(store, draft))
        dataset = draft["dataset"]
        if stored_input(store, dataset):
            content = library.questions_jsonl(read_dataset(store, dataset))
        else:
            content = library.find_entry(store, "datasets", dataset).path.read_bytes()
        archive.writestr(_dataset_file(store, dataset), content)
        for reference, folder in _folders(store, draft).items():
            for name, content in _document_files(store, reference):
                archive.writestr(f"{folder}/{name}", content)
    return buffer.getvalue()


def draft_from_upload(store: Store, upload: library.Upload) -> Draft:
    """An experiment file whose paths are matched, by their last part, to inputs that the dashboard has.

    A path that matches nothing stays as it is, to be replaced in the form: it can be neither read nor run.
    """
    name, content = upload
    too_large = InputError("{path} is too large for an experiment file. Check that it is the right one.", path=name)
    if len(content) > MAX_FILE_BYTES:
        raise too_large
    try:
        keys = parse_yaml(decode(content), name)
        # Aliases can make a small file stand for any number of values.
        if next(itertools.islice(_values(keys), _MAX_VALUES, None), False):
            raise too_large
    except UnicodeError:
        raise InputError("{path} is not a text file. Save it as UTF-8.", path=name) from None
    except RecursionError:
        raise too_large from None
    experiment = Experiment.check(keys, name)
    check_keys(experiment)
    datasets, documents = (
        {entry.name: entry.reference for entry in library.list_entries(store, kind)}
        for kind in ("datasets", "documents")
    )
    for run in list_runs(store):
        datasets[f"questions-{run.id}"] = stored_reference(run)
        for number, corpus in enumerate(stored_documents(run), 1):
            documents[f"documents-{run.id}-{number}"] = stored_reference(run, corpus)
    return renamed(
        experiment.given(),
        lambda path: datasets.get(PureWindowsPath(path).stem, path),  # this kind of path takes both slashes
        lambda path: documents.get(PureWindowsPath(path).name, path),
    )


def _values(value: object) -> Iterator[bool]:
    yield True
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple) else ():
        yield from _values(inner)


def _dataset_file(store: Store, reference: str) -> str:
    if stored := stored_input(store, reference):
        return f"questions-{stored[0].id}.jsonl"
    entry = library.find_entry(store, "datasets", reference)
    return entry.name + entry.path.suffix


def _folders(store: Store, draft: Draft) -> dict[str, str]:
    folders: dict[str, str] = {}
    for reference in documents_of(draft):
        if (stored := stored_input(store, reference)) and stored[1] in (names := stored_documents(stored[0])):
            folder = f"documents-{stored[0].id}-{names.index(stored[1]) + 1}"
        else:
            folder = library.find_entry(store, "documents", reference).name
        while folder in folders.values():  # an upload may be named like the demo's
            folder += "_"
        folders[reference] = folder
    return folders


def _document_files(store: Store, reference: str) -> Iterator[tuple[str, bytes]]:
    if not stored_input(store, reference):
        folder = library.find_entry(store, "documents", reference).path
        files = sorted(path for path in folder.rglob("*") if path.is_file())
        yield from ((path.relative_to(folder).as_posix(), path.read_bytes()) for path in files)
        return
    # A run keeps a PDF as the Markdown that it was read into. A gold source finds it under either extension.
    documents = read_corpus(store, reference)
    taken = {document.path for document in documents}
    for document in documents:
        name = document.path
        if PurePosixPath(name).suffix.lower() not in TEXT_SUFFIXES:
            name = str(PurePosixPath(name).with_suffix(".md"))
            name = f"{document.path}.md" if name in taken else name
            taken.add(name)
        yield name, document.text.encode()

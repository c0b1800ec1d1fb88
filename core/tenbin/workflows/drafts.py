"""Experiments made in a browser. A draft is the keys of an experiment file, with references in place of paths.

A reference names a library entry, or a run's own copy of its questions (`runs/ID`) or documents (`runs/ID/NAME`).
"""

import copy
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from pathlib import Path, PurePosixPath
from typing import Any

from tenbin.config import Experiment, Settings, Variant, load_experiment
from tenbin.errors import InputError
from tenbin.ingest import Structure
from tenbin.rag.prompt import PLAIN_RAG_PROMPT
from tenbin.records import Document, Progress, Question, no_progress
from tenbin.runs import Plan, make_plan
from tenbin.store import Run, Store, get_run, load_corpus, load_questions
from tenbin.text import Language
from tenbin.workflows import library
from tenbin.workflows.permissions import check_experiment, check_inside

Draft = dict[str, Any]

_MODEL_KEYS = ("model", "embedding", "rerank")


def blank_draft(name: str, language: Language) -> Draft:
    return {"name": name, "variants": {letter: {"prompt": PLAIN_RAG_PROMPT[language]} for letter in "AB"}}


def draft_from_run(run: Run) -> Draft:
    """Every setting of the run, on its own copy of the inputs."""
    check_inside(run.spec.variants)
    written = run.spec.experiment
    draft = renamed(
        written.given(),
        lambda _: stored_reference(run),
        lambda name: stored_reference(run, name) if name in stored_documents(run) else None,
    )
    # A model's folder was written relative to the experiment file, and the run knows where that was.
    folders = {
        getattr(variant, key): getattr(run.spec.variants[name], key)
        for name, variant in written.resolve_variants().items()
        for key in _MODEL_KEYS
    }
    for key in _MODEL_KEYS:
        _replace_values(draft, key, lambda model: folders.get(model, model))
    return draft


def draft_from_demo(path: Path) -> Draft:
    def reference(name: str) -> str:
        return str(PurePosixPath("demo", path.parent.name, name))

    return renamed(load_experiment(path).given(), reference, reference)


def stored_documents(run: Run) -> list[str]:
    """The names of the sets of documents that the run keeps."""
    return list(dict.fromkeys(variant.documents for variant in run.spec.variants.values() if variant.documents))


def stored_reference(run: Run, documents: str | None = None) -> str:
    return f"runs/{run.id}" if documents is None else f"runs/{run.id}/{documents}"


def stored_input(store: Store, reference: str) -> tuple[Run, str] | None:
    """The run that a reference points into, with its name for the documents. None for a library entry."""
    shelf, _, rest = reference.partition("/")
    run_id, _, name = rest.partition("/")
    return (get_run(store, run_id), name) if shelf == "runs" else None


def read_dataset(store: Store, reference: str, columns: Mapping[str, str] | None = None) -> list[Question]:
    if stored := stored_input(store, reference):
        return load_questions(store, stored[0].spec.dataset)
    return library.read_dataset(library.find_entry(store, "datasets", reference), columns)


def read_corpus(
    store: Store, reference: str, progress: Progress = no_progress, structure: Structure = "markdown"
) -> list[Document]:
    if not (stored := stored_input(store, reference)):
        return library.read_corpus(
            store, library.find_entry(store, "documents", reference), progress, structure=structure
        )
    run, name = stored
    if corpus := run.spec.corpora.get(str(Variant(documents=name, structure=structure).corpus)):
        return load_corpus(store, corpus)
    raise InputError(
        "Run {run} did not keep '{name}' with the structure '{structure}'. Upload the documents themselves.",
        run=run.id,
        name=name,
        structure=structure,
    )


def plan_draft(store: Store, settings: Settings, draft: Draft, progress: Progress = no_progress) -> Plan:
    """Check a draft against what a browser may do, and read its inputs."""
    if not draft.get("dataset"):
        raise InputError("There are no questions yet. Choose a dataset, or upload one.")
    experiment, references = checked_experiment(store, settings, draft)
    questions = read_dataset(store, draft["dataset"], experiment.columns)
    corpora = read_corpora(store, experiment.resolve_variants().values(), references, progress)
    return make_plan(experiment, questions, corpora)


def checked_experiment(store: Store, settings: Settings, draft: Draft) -> tuple[Experiment, dict[str, str]]:
    """The experiment as its run will store it, and the reference behind each name that it gives to documents."""
    check_experiment(store, settings, as_experiment(draft))
    # A run's copy goes by its old name, or a comparison with that run would show a change that is none.
    names = {
        reference: stored[1] if (stored := stored_input(store, reference)) else reference
        for reference in documents_of(draft)
    }
    if len(set(names.values())) < len(names):
        names = {reference: reference for reference in names}

    def dataset_name(reference: str) -> str:
        return stored[0].spec.experiment.dataset if (stored := stored_input(store, reference)) else reference

    return as_experiment(renamed(draft, dataset_name, names.get)), {name: key for key, name in names.items()}


def as_experiment(draft: Draft) -> Experiment:
    if not str(draft.get("name") or "").strip():
        raise InputError("The experiment has no name. Type one.")
    return Experiment.check({"dataset": ""} | draft, draft["name"])


def read_corpora(
    store: Store, variants: Collection[Variant], references: Mapping[str, str], progress: Progress = no_progress
) -> dict[str, Sequence[Document]]:
    used = {variant.corpus: variant for variant in variants if variant.corpus}
    return {
        name: read_corpus(store, references[str(variant.documents)], progress, variant.structure)
        for name, variant in used.items()
    }


def documents_of(draft: Draft) -> list[str]:
    """Every set of documents that a draft names."""
    named = [draft.get("documents"), *(holder[place] for holder, place in _places(draft, "documents"))]
    return [str(name) for name in dict.fromkeys(named) if name]


def renamed(draft: Draft, dataset: Callable[[str], str | None], documents: Callable[[str], str | None]) -> Draft:
    """A copy in which the dataset and every set of documents has another name."""
    draft = copy.deepcopy(draft)
    for key, rename in (("dataset", dataset), ("documents", documents)):
        if draft.get(key) and (name := rename(draft.pop(key))):
            draft[key] = name
    _replace_values(draft, "documents", documents)
    return {key: draft[key] for key in Experiment.model_fields if key in draft}


def _replace_values(draft: Draft, key: str, replace: Callable[[str], str | None]) -> None:
    for holder, place in _places(draft, key):
        if isinstance(holder[place], str):
            holder[place] = replace(holder[place])


def _places(draft: Draft, key: str) -> Iterator[tuple[Any, Any]]:
    """Wherever a variant key is set, as a container and an index into it."""
    for layer in (draft.get("defaults", {}), *draft.get("variants", {}).values()):
        if key in layer:
            yield layer, key
    swept = draft.get("sweep", {}).get(key, [])
    yield from ((swept, index) for index in range(len(swept)))

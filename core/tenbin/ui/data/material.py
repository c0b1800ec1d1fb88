"""The chosen dataset and documents, read once for each version of their files."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property

import streamlit as st

from tenbin.errors import InputError
from tenbin.rag.sources import Sources
from tenbin.records import Document, Question
from tenbin.report.i18n import language, t
from tenbin.store import Store
from tenbin.ui.dialogs import open_dialog
from tenbin.ui.session import friendly_errors
from tenbin.ui.uploads import upload_button, upload_dialogs
from tenbin.ui.url import pick, pin, set_url
from tenbin.workflows import library
from tenbin.workflows.dataset_checks import Flag, check_dataset
from tenbin.workflows.generate import awaits_review
from tenbin.workflows.library import Entry

_NONE = "none"
_cached = st.cache_resource(max_entries=4, show_spinner=False)


@dataclass(frozen=True)
class Corpus:
    entry: Entry
    documents: list[Document]
    warnings: list[InputError]

    @cached_property
    def sources(self) -> Sources:
        return Sources(self.documents)


@dataclass(frozen=True)
class Material:
    """Shared between sessions: do not change it."""

    dataset: Entry
    questions: list[Question] = field(repr=False)
    corpus: Corpus | None = field(repr=False)

    @cached_property
    def flags(self) -> dict[str, list[Flag]]:
        """By the question's id."""
        flags = defaultdict(list)
        for flag in check_dataset(self.questions, self.corpus.sources if self.corpus else None):
            flags[flag.id].append(flag)
        return dict(flags)

    @cached_property
    def drafts(self) -> list[Question]:
        return list(filter(awaits_review, self.questions))


def choose_material(store: Store) -> Material:
    datasets, corpora = (
        {entry.reference: entry for entry in library.list_entries(store, kind)} for kind in ("datasets", "documents")
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        names = {reference: entry.name for reference, entry in datasets.items()}
        own = [reference for reference, entry in datasets.items() if not entry.read_only]
        default = next(iter(own), f"demo/{language.get()}/questions.csv")
        dataset = datasets[pick(t("Dataset"), "dataset", names, default, resets=("id", "show", "q"))]
        upload_button("questions")
        if not (dataset.read_only or dataset.edited):
            st.button(t("Columns"), key="columns", on_click=open_dialog, args=("columns",))
        # Documents of the dataset's name follow it, until others are chosen.
        namesakes = [entry.reference for entry in corpora.values() if dataset.name.startswith(entry.name)]
        names = {_NONE: t("No documents")} | {reference: entry.name for reference, entry in corpora.items()}
        chosen = corpora.get(pick(t("Documents"), "documents", names, max(namesakes, key=len, default=None)))
        upload_button("documents")
    upload_dialogs(
        store,
        dataset,
        lambda reference: set_url(dataset=reference, id=None, page=None),
        lambda reference: set_url(documents=reference, page=None),
    )
    pin("dataset", dataset.reference)
    corpus = None
    with friendly_errors(), st.spinner(t("Reading the documents…")):
        corpus = _corpus(store, chosen, chosen.version()) if chosen else None
    return _material(dataset, corpus, (dataset.version(), corpus and corpus.entry.version()))


@_cached
def _corpus(_store: Store, _entry: Entry, version: str) -> Corpus:
    warnings: list[InputError] = []
    return Corpus(_entry, library.read_corpus(_store, _entry, warn=warnings.append, allow_scans=True), warnings)


@_cached
def _material(_dataset: Entry, _corpus: Corpus | None, version: object) -> Material:
    return Material(_dataset, library.read_dataset(_dataset), _corpus)

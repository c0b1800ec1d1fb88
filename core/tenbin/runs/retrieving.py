"""Searching a run's documents: batched on the worker thread, and cached by corpus, settings and question."""

import asyncio
from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from pydantic import TypeAdapter

from tenbin import rag
from tenbin.config import Retrieval, Variant
from tenbin.digest import digest
from tenbin.models.address import is_remote
from tenbin.models.batching import Work
from tenbin.models.encoders import Embedder, LocalEmbedder
from tenbin.models.gateway import Gateway
from tenbin.models.remote_embedder import RemoteEmbedder
from tenbin.rag.gold import Gold
from tenbin.rag.vision import read_figures
from tenbin.records import Document, Passage, Progress, Question

if TYPE_CHECKING:
    from tenbin.rag.search import Searcher

Passages = tuple[Passage, ...]

_PASSAGES = TypeAdapter(Passages)
_BATCH = 256


def as_asked(question: Question) -> Question:
    """Only what the asker said, so that editing a reference or an id repeats no work."""
    return Question(id="", question=question.question, history=question.history)


class _Corpus:
    def __init__(self, documents: Sequence[Document]) -> None:
        self.documents = documents
        self.digest = digest(documents)
        self.gold = Gold(documents)


class Retriever:
    def __init__(self, gateway: Gateway, corpora: Mapping[str, Sequence[Document]], progress: Progress) -> None:
        self._gateway = gateway
        self._documents = corpora
        self._progress = progress
        self._loop = asyncio.get_running_loop()
        self._corpora: dict[tuple[str, str | None], asyncio.Task[_Corpus]] = {}
        self._searches: dict[Variant, Work[Question, Passages]] = {}

    async def passages(self, variant: Variant, question: Question) -> Passages:
        key = (str(variant.corpus), variant.figure_reader)
        if key not in self._corpora:
            self._corpora[key] = asyncio.create_task(self._read(*key))
        corpus = await self._corpora[key]
        found = await self._gateway.compute(self._search(variant, corpus), as_asked(question), _PASSAGES)
        return corpus.gold.mark(question, found)

    async def _read(self, name: str, figure_reader: str | None) -> _Corpus:
        documents = self._documents[name]
        if figure_reader:
            documents = await read_figures(documents, figure_reader, self._gateway, self._progress)
        return _Corpus(documents)

    def _search(self, variant: Variant, corpus: _Corpus) -> Work[Question, Passages]:
        if variant not in self._searches:
            retrieval = variant.retrieval
            models = [variant.embedding if variant.embeds else None, variant.reranker]
            identities = [self._gateway.identity(model) for model in models if model]
            name = digest("search", rag.VERSION, corpus.digest, retrieval, identities)
            if not self._gateway.keeps_results and variant.embeds and is_remote(variant.embedding):
                # A rehearsal pays for no search. Where none is cached, BM25 finds as much text.
                retrieval = retrieval.model_copy(update={"retriever": "bm25"})
            self._searches[variant] = Work(name, partial(self._search_now, corpus, retrieval), _BATCH)
        return self._searches[variant]

    def _search_now(self, corpus: _Corpus, retrieval: Retrieval, questions: Sequence[Question]) -> list[Passages]:
        return self._searcher.search(corpus.documents, retrieval, questions)

    @cached_property
    def _searcher(self) -> "Searcher":
        from tenbin.rag.search import Searcher

        return Searcher(self._gateway.store, self._gateway.settings, self._embedder, self._report)

    def _embedder(self, model: str) -> Embedder:
        return RemoteEmbedder(model, self._gateway, self._loop) if is_remote(model) else LocalEmbedder(model)

    def _report(self, stage: str, done: int, total: int) -> None:
        self._gateway.stop.check()  # the one place where a long index build can be left
        self._progress(stage, done, total)

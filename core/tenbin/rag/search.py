"""Finding the passages that a variant's answers draw on."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from tenbin.config import DEFAULT_RERANKER, Retrieval, Settings
from tenbin.models.encoders import Embedder
from tenbin.rag.embeddings import embed_windows
from tenbin.rag.extractive import compress
from tenbin.rag.fuse import Scores, best, fuse_ranks, fuse_scores
from tenbin.rag.index import Corpus, VectorIndex
from tenbin.rag.query import query_text, weighted_terms, weighted_texts
from tenbin.rag.rerank import rerank
from tenbin.rag.sentences import sentence_spans
from tenbin.records import Document, Passage, Progress, Question, no_progress
from tenbin.store import Store

_CANDIDATES = 50  # from each retriever, at least
_QUESTIONS_AT_ONCE = 64  # each takes a BM25 score for every chunk
_KEPT_CHUNKS = 250_000  # in the corpora that stay in memory between calls


class Searcher:
    """Keeps chunks and indexes between calls, for use from one thread."""

    def __init__(
        self, store: Store, settings: Settings, embedder_for: Callable[[str], Embedder], progress: Progress
    ) -> None:
        self._store, self._settings, self._embedder_for, self._progress = store, settings, embedder_for, progress
        self._corpora: dict[tuple[int, int, float], Corpus] = {}  # the least recently used first

    def search(
        self, documents: Sequence[Document], retrieval: Retrieval, questions: Sequence[Question]
    ) -> list[tuple[Passage, ...]]:
        """For each question its passages, best first, within `top_k` or `context_chars`."""
        if retrieval.retriever == "none" or not questions:
            return [() for _ in questions]
        corpus = self._corpus(documents, retrieval)
        if not corpus.chunks:
            return [() for _ in questions]
        rankings = [[corpus.chunks[number] for number in ranked] for ranked in self._rank(corpus, retrieval, questions)]
        if retrieval.reranker:
            queries = [query_text(question) for question in questions]
            rankings = rerank(retrieval.reranker, queries, rankings, self._progress)
        found = [_within_limit(ranking, retrieval) for ranking in rankings]
        if retrieval.compress:
            items = list(zip(questions, found, strict=True))
            return compress(retrieval.reranker or DEFAULT_RERANKER, items, self._progress)
        return found

    def _corpus(self, documents: Sequence[Document], retrieval: Retrieval) -> Corpus:
        # A kept corpus holds on to its documents, so their id cannot pass to others.
        key = (id(documents), retrieval.chunk_size, retrieval.overlap)
        corpus = self._corpora.pop(key, None)
        if corpus is None or not corpus.holds(documents):
            corpus = Corpus(documents, retrieval.chunk_size, retrieval.overlap, self._progress)
        while self._corpora and sum(kept.weight for kept in (corpus, *self._corpora.values())) > _KEPT_CHUNKS:
            del self._corpora[next(iter(self._corpora))]
        self._corpora[key] = corpus
        return corpus

    def _rank(self, corpus: Corpus, retrieval: Retrieval, questions: Sequence[Question]) -> Iterator[NDArray[np.intp]]:
        count = max(_CANDIDATES, retrieval.top_k or 2 * (retrieval.context_chars or 0) // corpus.usual_length)
        lexical = _lexical_scores(corpus, questions)
        if retrieval.retriever == "bm25":
            yield from (_matches(scores, count) for scores in lexical)
            return
        embedder = self._embedder_for(retrieval.embedding)
        if (index := corpus.vector_indexes.get(embedder.identity)) is None:
            index = VectorIndex(self._store, self._settings.chroma, embedder, corpus.chunks, self._progress)
            corpus.vector_indexes[embedder.identity] = index
        queries = self._query_vectors(embedder, questions)
        fuse = fuse_ranks if retrieval.fusion == "rrf" else fuse_scores
        for query, near in zip(queries, index.candidates(queries, count), strict=True):
            if retrieval.retriever == "vector":
                pool = np.sort(near)
                scores = index.scores(query, pool)
            else:
                by_terms = next(lexical)
                pool = np.union1d(near, _matches(by_terms, count))
                scores = fuse(by_terms[pool], index.scores(query, pool))
            yield pool[best(scores, count)]

    def _query_vectors(self, embedder: Embedder, questions: Sequence[Question]) -> NDArray[np.float32]:
        parts = [weighted_texts(question) for question in questions]
        texts = [text for weighted in parts for text, _ in weighted]
        windows = dict(zip(texts, embed_windows(self._store, embedder, texts, no_progress, query=True), strict=True))
        sums = [sum(weight * windows[text].mean(axis=0) for text, weight in weighted) for weighted in parts]
        return np.array(sums, np.float32)


def _lexical_scores(corpus: Corpus, questions: Sequence[Question]) -> Iterator[Scores]:
    for start in range(0, len(questions), _QUESTIONS_AT_ONCE):
        yield from corpus.bm25.scores([weighted_terms(each) for each in questions[start : start + _QUESTIONS_AT_ONCE]])


def _matches(scores: Scores, count: int) -> NDArray[np.intp]:
    """The best chunks among those that share a term with the question."""
    found = best(scores, count)
    return found[scores[found] > 0]


def _within_limit(ranking: Sequence[Passage], retrieval: Retrieval) -> tuple[Passage, ...]:
    if retrieval.top_k or not retrieval.context_chars:
        return tuple(ranking[: retrieval.top_k])
    room = retrieval.context_chars
    taken: list[Passage] = []
    for passage in ranking:
        if len(passage.text) > room:
            return tuple(taken) or (_shortened(passage, room),)
        taken.append(passage)
        room -= len(passage.text)
    return tuple(taken)


def _shortened(passage: Passage, length: int) -> Passage:
    """The beginning of the passage, in whole sentences if those fill at least half of the length."""
    end = max((end for _, end in sentence_spans(passage.text) if length / 2 <= end <= length), default=length)
    return passage.model_copy(update={"text": passage.text[:end]})

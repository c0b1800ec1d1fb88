"""One corpus under one chunking, with the indexes that have been asked for."""

import re
import sys
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import PurePosixPath

import numpy as np
from numpy.typing import NDArray

from tenbin.config import Chroma
from tenbin.models.encoders import Embedder
from tenbin.rag.bm25 import Bm25
from tenbin.rag.chroma import Neighbours
from tenbin.rag.chunk import chunk_document, searchable
from tenbin.rag.embeddings import check_one_model, embed_windows
from tenbin.rag.fuse import Scores
from tenbin.rag.tokenize import tokenize
from tenbin.records import Document, Passage, Progress
from tenbin.store import Store

_REPORT_EVERY = 2000  # chunks
_MOST_WINDOWS_FETCHED = 4  # for each chunk wanted


class VectorIndex:
    """A chunk is as near to a question as the nearest of its windows."""

    def __init__(
        self, store: Store, chroma: Chroma, embedder: Embedder, chunks: Sequence[Passage], progress: Progress
    ) -> None:
        windows = embed_windows(store, embedder, [searchable(chunk) for chunk in chunks], progress, query=False)
        self._counts = np.array([len(rows) for rows in windows])
        self._starts = np.cumsum(self._counts) - self._counts
        self._owners = np.repeat(np.arange(len(chunks)), self._counts)
        self._vectors = np.concatenate(windows)
        self._neighbours = Neighbours(store, chroma, self._vectors, progress)

    def candidates(self, queries: NDArray[np.float32], count: int) -> list[NDArray[np.intp]]:
        """For each query the nearest `count` chunks, or all that there are."""
        check_one_model(queries[0], self._vectors[0])
        most = int(self._counts.max())
        for windows in sorted({min(most, _MOST_WINDOWS_FETCHED), most}):
            owners = [self._owners[rows] for rows in self._neighbours.nearest(queries, count * windows)]
            found = [np.array(list(dict.fromkeys(chunks.tolist()))[:count], np.intp) for chunks in owners]
            if all(len(chunks) >= min(count, len(self._counts)) for chunks in found):
                break
        return found

    def scores(self, query: NDArray[np.float32], chunks: NDArray[np.intp]) -> Scores:
        """Exact cosines, also for chunks that only BM25 found."""
        counts = self._counts[chunks]
        offsets = np.cumsum(counts) - counts
        rows = np.repeat(self._starts[chunks] - offsets, counts) + np.arange(counts.sum())
        # Rounded, so that equal texts tie whatever their place in the product.
        return np.maximum.reduceat(self._vectors[rows] @ query, offsets).round(6)


class Corpus:
    def __init__(self, documents: Sequence[Document], size: int, overlap: float, progress: Progress) -> None:
        self._documents, self._as_read = documents, list(documents)
        self.chunks = [chunk for document in documents for chunk in chunk_document(document, size, overlap)]
        self.vector_indexes: dict[str, VectorIndex] = {}  # by the embedder's identity
        self.usual_length = max(sum(len(chunk.text) for chunk in self.chunks) // max(len(self.chunks), 1), 1)
        self._progress = progress

    def holds(self, documents: Sequence[Document]) -> bool:
        """False once the caller has changed its list."""
        return list(documents) == self._as_read

    @property
    def weight(self) -> int:
        """Its share of memory, in chunks. Even a small one counts, which bounds how many are kept."""
        return max(len(self.chunks) * max(len(self.vector_indexes), 1), 1000)

    @cached_property
    def bm25(self) -> Bm25:
        return Bm25(self._terms())

    def _terms(self) -> Iterator[list[str]]:
        total = len(self.chunks)
        for done, chunk in enumerate(self.chunks, 1):
            # Where there is no heading, the file's name says what the text is about. Its numbering does not.
            name = "" if chunk.heading else re.sub(r"\d+", " ", PurePosixPath(chunk.source or "").stem)
            yield list(map(sys.intern, tokenize(f"{name}\n{searchable(chunk)}")))
            if total > _REPORT_EVERY and (done % _REPORT_EVERY == 0 or done == total):
                self._progress("Indexing", done, total)

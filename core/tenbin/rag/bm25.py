"""BM25: rank-bm25's statistics, scored for many questions by one sparse product."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from rank_bm25 import BM25Okapi


class Statistics(BM25Okapi):  # type: ignore[misc]
    """With Lucene's IDF. Okapi's is 0 for a term in half of the texts, and so for every term of two texts."""

    def _calc_idf(self, nd: dict[str, int]) -> None:
        self.idf = {term: math.log1p((self.corpus_size - count + 0.5) / (count + 0.5)) for term, count in nd.items()}


class Bm25:
    def __init__(self, texts: Iterable[Sequence[str]]) -> None:
        """`texts` gives the terms of each text, of which there is at least one."""
        from scipy.sparse import csr_array

        stats = Statistics(texts)
        self._columns = {term: column for column, term in enumerate(stats.idf)}
        sizes = [len(counts) for counts in stats.doc_freqs]
        columns = np.fromiter(map(self._columns.__getitem__, chain.from_iterable(stats.doc_freqs)), np.int32)
        counts = np.fromiter(chain.from_iterable(map(dict.values, stats.doc_freqs)), np.float32)
        idf = np.fromiter(stats.idf.values(), np.float32)
        damping = stats.k1 * (1 - stats.b + stats.b * np.array(stats.doc_len, np.float32) / (stats.avgdl or 1))
        weights = idf[columns] * counts * (stats.k1 + 1) / (counts + np.repeat(damping, sizes))
        by_text = csr_array((weights, columns, np.cumsum([0, *sizes])), shape=(len(sizes), len(idf)))
        self._weights = by_text.T.tocsr()

    def scores(self, queries: Sequence[Mapping[str, float]]) -> NDArray[np.float32]:
        """A row for each query, which gives its terms' weights, and a column for each text."""
        from scipy.sparse import csr_array

        known = [{self._columns[term]: query[term] for term in query if term in self._columns} for query in queries]
        asked = csr_array(
            (
                np.fromiter(chain.from_iterable(map(dict.values, known)), np.float32),
                np.fromiter(chain.from_iterable(known), np.int32),
                np.cumsum([0, *map(len, known)]),
            ),
            shape=(len(queries), len(self._columns)),
        )
        return np.asarray((asked @ self._weights).toarray(), np.float32)

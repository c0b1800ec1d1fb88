"""How indexing and search grow from 5,000 to 50,000 chunks, each size in a process of its own.

    python -m benchmarks.scale

Vectors come from a hash of the text, since a model's time is the same for every chunk and would hide all else.
"""

import multiprocessing
import random
import resource
import tempfile
import time
import zlib
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

from tenbin.config import Retrieval, Settings
from tenbin.rag.bm25 import Bm25, Statistics
from tenbin.rag.chunk import chunk_document
from tenbin.rag.search import Searcher
from tenbin.rag.tokenize import tokenize
from tenbin.records import Document, Question, no_progress
from tenbin.store import Store

SECTIONS = 50  # in a document, of one chunk each
SLOW_SAMPLE = 50  # the questions that `get_scores` is timed on


class HashEmbedder:
    """Its vectors lie near a 12-dimensional surface, as a real model's do, which is what HNSW relies on."""

    identity = "hash"
    basis = np.random.default_rng(0).normal(size=(12, 384))

    def __init__(self):
        self.embedded = 0

    def windows(self, text):
        return [text]

    def embed(self, texts, *, query):
        self.embedded += len(texts)
        rows = (
            np.array([np.random.default_rng(zlib.crc32(text.encode())).normal(size=12) for text in texts]) @ self.basis
        )
        return (rows / np.linalg.norm(rows, axis=1, keepdims=True)).astype(np.float32)


def seconds(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def measure(chunks):
    import chromadb  # noqa: F401  Its import is no part of any step.

    generator = random.Random(0)
    words = ["".join(generator.choices("etaoinshrdlu", k=6)) for _ in range(20_000)]
    zipf = np.cumsum(1 / np.arange(1, len(words) + 1)).tolist()

    def sentence(length):
        return " ".join(generator.choices(words, cum_weights=zipf, k=length)).capitalize() + "."

    def document(number):
        sections = (f"## Article {index}\n{' '.join(sentence(14) for _ in range(4))}" for index in range(SECTIONS))
        return Document(path=f"{number}.md", text="\n\n".join(sections))

    documents = [document(number) for number in range(chunks // SECTIONS)]
    questions = [Question(id="", question=sentence(8)) for _ in range(1000)]
    embedder, figures = HashEmbedder(), {}
    with tempfile.TemporaryDirectory() as home:
        searcher = Searcher(Store(Path(home)), Settings(), lambda _: embedder, no_progress)

        def search(retriever, asked, corpus=documents):
            return seconds(lambda: searcher.search(corpus, Retrieval(retriever=retriever), asked))

        figures["chunk and build BM25, s"] = search("bm25", questions[:1])
        figures["store vectors and build Chroma, s"] = search("hybrid", questions[:1])
        figures["1,000 hybrid searches, s"] = search("hybrid", questions)
        figures["peak memory, MB"] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        before = embedder.embedded
        figures["index again with one document changed, s"] = search(
            "hybrid", questions[:1], [document(0), *documents[1:]]
        )
        figures[f"chunks embedded for that, of its {SECTIONS}"] = embedder.embedded - before

    texts = [tokenize(chunk.text) for each in documents for chunk in chunk_document(each, 500, 0.25)]
    queries = [tokenize(question.question) for question in questions]
    fast, slow = Bm25(texts), Statistics(texts)
    batches = [[Counter(query) for query in queries[start : start + 64]] for start in range(0, len(queries), 64)]
    ours = seconds(lambda: [fast.scores(batch).max() for batch in batches])
    theirs = seconds(lambda: [slow.get_scores(query) for query in queries[:SLOW_SAMPLE]]) * len(queries) / SLOW_SAMPLE
    return (
        {"chunks": len(texts)}
        | figures
        | {"BM25 for 1,000 questions, s": ours, "times faster than `get_scores`": theirs / ours}
    )


def main():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
        small, large = pool.map(measure, (5_000, 50_000))
    print("| | small | large | ratio |\n|---|---|---|---|")
    for name in small:
        print(f"| {name} | {small[name]:,.5g} | {large[name]:,.5g} | {large[name] / small[name]:.1f} |")


if __name__ == "__main__":
    main()

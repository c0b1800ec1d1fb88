import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

from tenbin.config import Chroma, Retrieval, Settings
from tenbin.errors import SetupError
from tenbin.models.encoders import LocalEmbedder
from tenbin.rag import rerank
from tenbin.rag.chroma import Neighbours
from tenbin.rag.extractive import extract_answers
from tenbin.rag.search import Searcher
from tenbin.records import Document, Passage, Question, Turn, no_progress

TABLE = "| City | Hotel limit |\n|---|---|\n| Tokyo | 15,000 yen |\n| Osaka | 13,000 yen |"
DOCUMENTS = (
    Document(path="leave.md", text="# Leave\nStaff get ten days of paid leave. Forms are blue. Ask a manager first."),
    Document(path="travel.md", text=f"# Travel\nKeep every receipt.\n\n{TABLE}"),
    Document(path="給与.md", text="# 給与規程\n給与は毎月25日に支払う。賞与は6月に支給する。"),
)


class Watched(LocalEmbedder):
    """The real model, noting what it is given."""

    def __init__(self):
        super().__init__(Retrieval().embedding)
        self.read, self.embedded = [], []

    def windows(self, text):
        self.read.append(text)
        return super().windows(text)

    def embed(self, texts, *, query):
        self.embedded += texts
        return super().embed(texts, query=query)


def ask(text, **more):
    return Question(id="1", question=text, **more)


def search(store, question, documents=DOCUMENTS, embedder=None, settings=None, **keys):
    searcher = Searcher(store, settings or Settings(), lambda _: embedder or Watched(), no_progress)
    return searcher.search(documents, Retrieval(**keys), [ask(question) if isinstance(question, str) else question])[0]


@pytest.mark.parametrize(
    "keys", [{"retriever": "bm25"}, {"retriever": "vector"}, {}, {"fusion": "rrf"}, {"rerank": True}]
)
def test_every_retriever_finds_both_languages(store, keys):
    assert search(store, "What is the hotel limit in Osaka?", **keys)[0].source == "travel.md"
    assert search(store, "給与の支払日はいつ？", **keys)[0].source == "給与.md"


def test_hybrid_finds_what_shares_no_term(store):
    assert search(store, "有休は何日もらえる？", retriever="bm25") == ()
    assert search(store, "有休は何日もらえる？", DOCUMENTS[:2])[0].source == "leave.md"


def test_context_limits(store):
    question = "leave receipt"
    assert len(search(store, question, retriever="bm25")) == 2
    assert len(search(store, question, retriever="bm25", top_k=1)) == 1
    assert len(search(store, question, retriever="bm25", context_chars=120)) == 1
    (cut,) = search(store, "leave", retriever="bm25", context_chars=50)
    assert cut.text == "# Leave\nStaff get ten days of paid leave."
    assert search(store, question, [Document(path="empty.md", text=" \n")]) == ()


def test_history_supplies_the_subject_but_does_not_outweigh_a_new_one(store):
    history = (Turn(role="user", content="How much paid leave?"), Turn(role="assistant", content="Ten days."))
    assert search(store, ask("And who approves it?", history=history))[0].source == "leave.md"
    assert search(store, ask("Hotel limit in Osaka?", history=history))[0].source == "travel.md"


def test_nothing_is_embedded_twice_and_nothing_is_stale(store):
    before = search(store, "paid leave")
    again = Watched()
    assert search(store, "paid leave", embedder=again) == before
    assert again.read == again.embedded == []
    changed = Document(path="leave.md", text="# Leave\nStaff get twelve days.")
    after = search(store, "paid leave", [changed, DOCUMENTS[1]], embedder=again)
    assert again.embedded == [changed.text]
    assert [passage.text for passage in after] == [changed.text, DOCUMENTS[1].text]


def test_the_end_of_a_long_chunk_is_searched(store):
    long = Document(path="long.md", text="The office is closed on Sundays. " * 40 + "Dogs and cats are welcome. " * 14)
    other = Document(path="other.md", text="Visitors are welcome.")
    found = search(store, "Can I bring my dog or cat?", [other, long], retriever="vector", chunk_size=2000)
    assert found[0].source == "long.md"


def test_variants_share_reranking(store, monkeypatch):
    search(store, "days of leave in Tokyo", retriever="bm25", rerank=True)
    monkeypatch.setattr(rerank, "relevance", lambda *_: pytest.fail("a pair was scored again"))
    assert len(search(store, "days of leave in Tokyo", retriever="bm25", rerank=True, top_k=1)) == 1


def test_compression_keeps_the_relevant_sentences_and_table_headers(store):
    (leave,) = search(store, "How many days of paid leave do staff get?", compress=True)
    assert leave.text == "# Leave\nStaff get ten days of paid leave."
    (travel,) = search(store, "What is the hotel limit in Osaka?", compress=True)
    assert "| City | Hotel limit |\n|---|---|" in travel.text
    assert "13,000" in travel.text
    assert "receipt" not in travel.text


def test_extractive_answers():
    passages = [Passage(text=document.text) for document in DOCUMENTS]
    items = [(ask("What is the hotel limit in Osaka?"), passages), (ask("賞与はいつ支給されますか？"), passages)]
    assert extract_answers([*items, (ask("Who?"), [])]) == [
        "City: Osaka; Hotel limit: 13,000 yen",
        "賞与は6月に支給する。",
        "The documents do not contain the answer.",
    ]


def test_an_index_killed_half_way_is_rebuilt(store):
    script = """
import os, numpy as np
from tenbin.config import Chroma
from tenbin.rag.chroma import Neighbours
from tenbin.store import Store
vectors = np.load("vectors.npy")
Neighbours(Store(), Chroma(), vectors, lambda stage, done, total: done and os._exit(9)).nearest(vectors[:1], 1)
"""
    vectors = np.random.default_rng(0).normal(size=(2100, 8)).astype(np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    np.save("vectors.npy", vectors)
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 9
    assert Neighbours(store, Chroma(), vectors, no_progress).nearest(vectors[-1:], 1)[0].tolist() == [2099]


def test_an_index_unused_for_long_is_removed(store):
    old, recent = (store.home / "index" / name for name in ("tenbin-old", "tenbin-recent"))
    old.mkdir(parents=True)
    recent.mkdir()
    os.utime(old, (0, 0))
    search(store, "leave")
    assert (old.exists(), recent.exists()) == (False, True)


def test_a_chroma_server_replaces_the_embedded_index(store, tmp_path):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    settings = Settings(chroma=Chroma(url=f"http://127.0.0.1:{port}"))
    command = [Path(sys.executable).with_name("chroma"), "run", "--host", "127.0.0.1", "--port", str(port)]
    with subprocess.Popen([*command, "--path", tmp_path / "server"], stdout=subprocess.DEVNULL) as server:
        try:
            for _ in range(600):
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            served = search(store, "paid leave", settings=settings)
            assert search(store, "paid leave", settings=settings) == served
        finally:
            server.kill()
    assert not (store.home / "index").exists()
    assert served == search(store, "paid leave")
    with pytest.raises(SetupError, match=f"Chroma server at 127.0.0.1:{port}"):
        search(store, "paid leave", settings=settings)

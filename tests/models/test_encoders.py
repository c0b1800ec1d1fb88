import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from tenbin.config import DEFAULT_EMBEDDING, DEFAULT_RERANKER
from tenbin.errors import SetupError
from tenbin.models import encoders
from tenbin.models.encoders import LocalEmbedder, embed, relevance
from tenbin.models.hub import model_identity, use_model


def test_embeddings_are_unit_rows_in_order_from_any_thread(capsys):
    texts = ["A dog runs across the wide field.", "税金", "犬が野原を走る。"]
    with ThreadPoolExecutor(2) as pool:
        vectors, again = pool.map(embed, [DEFAULT_EMBEDDING, f"local:{DEFAULT_EMBEDDING}"], [texts, texts])
    np.testing.assert_array_equal(vectors, again)
    np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), 1, rtol=1e-5)
    assert vectors[0] @ vectors[2] > 0.7 > vectors[0] @ vectors[1]
    assert embed(DEFAULT_EMBEDDING, []).shape == (0, 384)
    assert capsys.readouterr().out == ""


def test_relevance_gives_logits():
    question = "What is the capital of France?"
    right, wrong = relevance(
        DEFAULT_RERANKER, [(question, "Paris is the capital of France."), (question, "Fish swim.")]
    )
    assert right > 1 > 0 > wrong


def test_scores_come_back_in_order_from_batches_of_any_size(monkeypatch):
    monkeypatch.setattr(encoders, "_CPU_BATCH_TOKENS", 40)
    pairs = [("Where do fish live?", "Fish swim in the sea. " * times) for times in (2, 9, 0, 1, 4)]
    alone = [relevance(DEFAULT_RERANKER, [pair])[0] for pair in pairs]
    np.testing.assert_allclose(relevance(DEFAULT_RERANKER, pairs), alone, atol=1e-3)


def test_an_embedder_is_refused_as_a_reranker():
    with pytest.raises(SetupError, match="not a cross-encoder"):
        relevance(DEFAULT_EMBEDDING, [("a", "b")])


@pytest.mark.parametrize("text", ["年次有給休暇は十日とする。" * 90, "Leave is ten days. " * 90, "鬱x" * 900, "Short."])
def test_windows_are_read_whole_and_lose_nothing(text):
    windows = LocalEmbedder(DEFAULT_EMBEDDING).windows(text)
    assert "".join(windows) == text
    with use_model(DEFAULT_EMBEDDING, encoders._load_embedder) as model:
        assert max(map(len, model.tokenizer(windows)["input_ids"])) <= model.max_seq_length


def test_a_model_on_the_shelf_is_used_and_e5_gets_its_prefixes(tmp_path, monkeypatch):
    with use_model(DEFAULT_EMBEDDING, str) as folder:
        (tmp_path / "shelf").mkdir()
        (tmp_path / "shelf" / "my-e5-small").symlink_to(folder)
    monkeypatch.setenv("TENBIN_MODELS", str(tmp_path / "shelf"))
    embedder = LocalEmbedder("team/my-e5-small")
    found = [embedder.embed(["leave"], query=query)[0] for query in (True, False)]
    np.testing.assert_allclose(found, embed(DEFAULT_EMBEDDING, ["query: leave", "passage: leave"]), atol=1e-5)


def test_a_folder_is_known_by_its_files(tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "config.json").write_text("{}")
    before = model_identity("mine")
    assert model_identity("local:./mine") == before
    (tmp_path / "mine" / "config.json").write_text("{ }")
    assert model_identity("mine") != before
    with pytest.raises(SetupError, match="Cannot load the model 'mine'"):
        embed("mine", ["a"])


def test_a_cached_model_needs_no_hub_and_a_missing_one_says_what_to_do():
    embed(DEFAULT_EMBEDDING, ["a"])
    script = f"""
import sys
from tenbin.models.hub import use_model
sys.addaudithook(lambda event, _: event == "socket.connect" and print("connect"))
for name in ["{DEFAULT_EMBEDDING}", "nobody/nothing"]:
    with use_model(name, str):
        print("found")
"""
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        hub = {"HF_ENDPOINT": f"http://127.0.0.1:{closed.getsockname()[1]}", "no_proxy": "127.0.0.1"}
        result = subprocess.run([sys.executable, "-c", script], env=os.environ | hub, capture_output=True, text=True)
    assert result.stdout.startswith("found\n")
    assert "SetupError: Cannot get the model 'nobody/nothing'" in result.stderr
    assert "TENBIN_MODELS" in result.stderr

import numpy as np

from tenbin.store.vectors import load_vectors, load_windows, save_vectors


def test_vectors_come_back_bit_for_bit(store):
    first, second = np.random.default_rng(0).normal(size=(2, 5)).astype(np.float32)
    save_vectors(store, {"text": ["b", "a"]}, {"a": first, "b": second})
    save_vectors(store, {"other": ["a"]}, {})
    assert load_windows(store, ["text", "missing"]) == {"text": ["b", "a"]}
    assert {key: row.tobytes() for key, row in load_vectors(store, ["b"]).items()} == {"b": second.tobytes()}

"""The embedding cache."""

from base64 import b64encode
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from tenbin.store.database import Store, among, insert, json_text

Vector = NDArray[np.float32]


def load_windows(store: Store, keys: Sequence[str]) -> dict[str, list[str]]:
    return dict(store.rows(f"SELECT key, vector_keys FROM windows WHERE {among('key')}", json_text(keys)))


def load_vectors(store: Store, keys: Sequence[str]) -> dict[str, Vector]:
    rows = store.rows(f"SELECT key, vector FROM vectors WHERE {among('key')}", json_text(keys))
    return {key: np.frombuffer(vector, "<f4") for key, vector in rows}


def save_vectors(store: Store, windows: Mapping[str, Sequence[str]], vectors: Mapping[str, Vector]) -> None:
    """In one transaction, so that no text's windows are known without their vectors."""
    encoded = [b64encode(vector.astype("<f4").tobytes()).decode() for vector in vectors.values()]
    strings = """unnest(from_json(?, '["VARCHAR"]'))"""
    with store.write() as connection:
        insert(connection, "windows", [{"key": key, "vector_keys": keys} for key, keys in windows.items()])
        connection.execute(
            f"INSERT INTO vectors SELECT {strings}, from_base64({strings})",
            [json_text(list(vectors)), json_text(encoded)],
        )

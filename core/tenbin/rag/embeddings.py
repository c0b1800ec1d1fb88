"""Embedding through the store, so that no text is embedded twice."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from tenbin.digest import digest
from tenbin.errors import SetupError
from tenbin.models.encoders import Embedder
from tenbin.records import Progress
from tenbin.store import Store
from tenbin.store.vectors import load_vectors, load_windows, save_vectors

_SAVE_EVERY = 256  # texts: the most that an interruption loses


def _key(embedder: Embedder, query: bool, text: str) -> str:
    return digest(embedder.identity, query, text)


def check_one_model(*vectors: NDArray[np.float32]) -> None:
    """A server may have been restarted with another model under the name that the cache knows."""
    if len({len(vector) for vector in vectors}) > 1:
        raise SetupError(
            "The embedding model's vectors differ in size from those stored under its name. "
            "If another model has taken its place, give that model or its endpoint a new name."
        )


def not_embedded(store: Store, embedder: Embedder, texts: Iterable[str], *, query: bool) -> list[str]:
    """The distinct texts that `embed_windows` would have to send to the model."""
    by_key = {_key(embedder, query, text): text for text in texts}
    known = load_windows(store, list(by_key))
    return [text for key, text in by_key.items() if key not in known]


def embed_windows(
    store: Store, embedder: Embedder, texts: Sequence[str], progress: Progress, *, query: bool
) -> list[NDArray[np.float32]]:
    """For each text, a row for each of its windows."""
    key_of = partial(_key, embedder, query)
    keys = [key_of(text) for text in texts]
    # Two runs that need the same texts take turns, and the second finds them done.
    with store.lock(f"embed-{digest(embedder.identity, query)}"):
        windows = load_windows(store, keys)
        new = list({key: text for key, text in zip(keys, texts, strict=True) if key not in windows}.items())
        cut = {}
        for done, (key, text) in enumerate(new):
            if done % _SAVE_EVERY == 0:
                progress("Preparing to embed", done, len(new))
            cut[key] = {key_of(part): part for part in embedder.windows(text)}
        vectors = load_vectors(store, list({part for parts in (*windows.values(), *cut.values()) for part in parts}))
        for done in range(0, len(new), _SAVE_EVERY):
            progress("Embedding", done, len(new))
            batch = {key: list(cut[key]) for key, _ in new[done : done + _SAVE_EVERY]}
            wanted = {part: text for key in batch for part, text in cut[key].items() if part not in vectors}
            rows = embedder.embed(list(wanted.values()), query=query) if wanted else ()
            fresh = dict(zip(wanted, rows, strict=True))
            check_one_model(*islice(vectors.values(), 1), *fresh.values())
            save_vectors(store, batch, fresh)
            windows |= batch
            vectors |= fresh
        if new:
            progress("Embedding", len(new), len(new))
    check_one_model(*vectors.values())
    return [np.stack([vectors[part] for part in windows[key]]) for key in keys]

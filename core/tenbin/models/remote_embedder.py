"""An OpenAI-compatible embedding model, for retrieval code that runs on a worker thread."""

import asyncio
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tenbin.digest import digest
from tenbin.models.gateway import Gateway

# OpenAI reads 8,192 tokens a text and 300,000 a request, and a Japanese character can be three tokens.
_WINDOW_CHARS = 2500
TEXTS_PER_CALL = 32


class RemoteEmbedder:
    def __init__(self, model: str, gateway: Gateway, loop: asyncio.AbstractEventLoop) -> None:
        self.identity = digest(gateway.identity(model))
        self._model = model
        self._gateway = gateway
        self._loop = loop

    def windows(self, text: str) -> list[str]:
        return [text[start : start + _WINDOW_CHARS] for start in range(0, len(text) or 1, _WINDOW_CHARS)]

    def embed(self, texts: Sequence[str], *, query: bool) -> NDArray[np.float32]:
        return asyncio.run_coroutine_threadsafe(self.unit_rows(texts), self._loop).result()

    async def unit_rows(self, texts: Sequence[str]) -> NDArray[np.float32]:
        calls = [
            self._gateway.embed_remotely(self._model, texts[start : start + TEXTS_PER_CALL])
            for start in range(0, len(texts), TEXTS_PER_CALL)
        ]
        vectors = np.array([vector for batch in await asyncio.gather(*calls) for vector in batch], np.float32)
        return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12), np.float32)

"""Nearest neighbours by Chroma, in collections that are named by their content and never change."""

import hashlib
import os
import shutil
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

import numpy as np
from filelock import Timeout
from numpy.typing import NDArray

from tenbin.config import Chroma
from tenbin.digest import digest
from tenbin.errors import RunStopped, SetupError
from tenbin.records import Progress
from tenbin.store import Store

if TYPE_CHECKING:
    from chromadb.api import ClientAPI
    from chromadb.api.models.Collection import Collection

_HNSW: Any = {"hnsw": {"space": "ip", "ef_construction": 100, "ef_search": 200, "num_threads": 1}}
_KEEP_UNUSED = 30 * 24 * 3600  # seconds; a removed index is rebuilt from the embedding cache


class Neighbours:
    """An index of the rows of `vectors`, built when it is first asked."""

    def __init__(self, store: Store, settings: Chroma, vectors: NDArray[np.float32], progress: Progress) -> None:
        self._store, self._settings, self._vectors, self._progress = store, settings, vectors, progress
        content = hashlib.blake2b(np.ascontiguousarray(vectors).data).hexdigest()
        self.name = f"tenbin-{digest(content, vectors.shape, _HNSW)}"
        self._folder = store.home / "index" / self.name

    def nearest(self, queries: NDArray[np.float32], count: int) -> list[NDArray[np.intp]]:
        """For each query, the numbers of the nearest rows."""
        # An embedded client does not see another's writes, so it lives only as long as the lock is held.
        with self._store.lock(self.name), self._client() as client:
            collection = self._find(client, self.name) or self._build(client)
            found = collection.query(queries, n_results=min(count, len(self._vectors)), include=[])
        return [np.array(ids, dtype=np.intp) for ids in found["ids"]]

    @contextmanager
    def _client(self) -> Iterator["ClientAPI"]:
        import chromadb
        from chromadb.config import Settings
        from chromadb.errors import ChromaError
        from httpx import HTTPError

        options = Settings(anonymized_telemetry=False)
        url = self._settings.url
        try:
            client: Any
            if url:
                client = chromadb.HttpClient(**_address(url), headers=self._headers(), settings=options)
            else:
                self._folder.mkdir(parents=True, exist_ok=True)
                os.utime(self._folder)
                client = chromadb.PersistentClient(self._folder, settings=options)
            with client:
                yield client
        except (ChromaError, HTTPError, ValueError, OSError) as error:
            if url:
                raise SetupError(
                    "Cannot use the Chroma server at {host}: {cause}\nCheck [chroma] in tenbin.toml.",
                    host=urlsplit(url).netloc.rpartition("@")[2],
                    cause=error,
                ) from error
            raise RunStopped(
                "Cannot use the index {path}: {cause}\nCheck that the disk has room. The folder is safe to delete.",
                path=self._folder,
                cause=error,
            ) from error

    def _headers(self) -> dict[str, str]:
        if not (variable := self._settings.token_env):
            return {}
        token = os.environ.get(variable, "").strip()
        if not (token and token.isascii() and token.isprintable()):
            raise SetupError("Set {variable} to the Chroma server's token.", variable=variable)
        return {"Authorization": f"Bearer {token}", "X-Chroma-Token": token}

    @staticmethod
    def _find(client: "ClientAPI", name: str) -> "Collection | None":
        from chromadb.errors import NotFoundError

        try:
            return client.get_collection(name, embedding_function=None)
        except NotFoundError:
            return None

    def _build(self, client: "ClientAPI") -> "Collection":
        """Fill a draft and rename it, so that a collection under the real name is always whole."""
        from chromadb.errors import ChromaError

        draft_name = f"{self.name}-draft-{digest(socket.gethostname(), str(self._store.home))[:12]}"
        if self._find(client, draft_name):
            client.delete_collection(draft_name)
        draft = client.create_collection(draft_name, configuration=_HNSW, embedding_function=None)
        total, step = len(self._vectors), min(client.get_max_batch_size(), 2000)
        for done in range(0, total, step):
            self._progress("Indexing", done, total)
            rows = self._vectors[done : done + step]
            draft.add([str(done + offset) for offset in range(len(rows))], rows)
        self._progress("Indexing", total, total)
        try:
            draft.modify(name=self.name)
        except ChromaError:
            # Another machine that shares the server may have finished first.
            if not (theirs := self._find(client, self.name)):
                raise
            client.delete_collection(draft_name)
            return theirs
        self._remove_unused()
        return draft

    def _remove_unused(self) -> None:
        for folder in self._folder.parent.glob("tenbin-*"):
            try:
                with self._store.lock(folder.name, timeout=0):
                    if time.time() - folder.stat().st_mtime > _KEEP_UNUSED:
                        shutil.rmtree(folder)
            except (Timeout, FileNotFoundError):
                continue  # in use, or just removed by another run


def _address(url: str) -> dict[str, Any]:
    parts = urlsplit(url)
    secure = parts.scheme == "https"
    return {"host": url.rstrip("/"), "port": parts.port or (443 if secure else 80), "ssl": secure}

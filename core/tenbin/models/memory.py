"""A job's link to the store: results are computed once, and committed several times a second."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress

from tenbin.errors import RunStopped
from tenbin.models.batching import Batcher, Work
from tenbin.models.retries import Stop
from tenbin.store import Store
from tenbin.store.cache import cached_keys, cached_values
from tenbin.store.journal import Entries, commit
from tenbin.store.runs import stop_flag

_COMMIT_EVERY = 0.15  # seconds; with the commit itself, a killed process loses at most a quarter second
_GIVE_WAY = 0.06  # seconds for which the loop stands still for a commit


class Memory:
    def __init__(self, store: Store, job: str, stop: Stop, *, fresh: bool, keep: bool = True) -> None:
        self.entries = Entries()
        self._store = store
        self._job = job
        self._stop = stop
        self._keep = keep
        self._stored = cached_keys(store, only_run=job if fresh else None)
        self._uncommitted: dict[str, asyncio.Task[str]] = {}
        self._reader = Batcher()
        self._read = Work("cache", self._read_batch, size=4096)
        self._writer = ThreadPoolExecutor(1)
        self._committing = asyncio.Lock()
        self._closing = asyncio.Event()
        self._committer = asyncio.create_task(self._commit_regularly())

    async def once(self, key: str, compute: Callable[[], Awaitable[str]]) -> str:
        """The stored value, or the one being computed, or else a new one. Failures are not remembered."""
        if key in self._stored:
            return await self._reader.submit(self._read, key)
        if key not in self._uncommitted:
            self._uncommitted[key] = asyncio.create_task(self._compute(key, compute))
        return await asyncio.shield(self._uncommitted[key])

    async def commit(self) -> None:
        async with self._committing:
            if not (self.entries and self._keep):
                return
            entries, self.entries = self.entries, Entries()
            try:
                writing = self._writer.submit(commit, self._store, self._job, entries)
                # Beside a busy loop, the writer waits ten times longer for the interpreter than it works.
                wait([writing], timeout=_GIVE_WAY)
                await asyncio.wrap_future(writing)
            except Exception as error:  # whatever it is, the job may not end as if these rows were stored
                self.entries.absorb(entries)
                self._stop.set(RunStopped("{cause}", cause=error))
                raise
            self._stored.update(entries.cached)
            for key in entries.cached:
                del self._uncommitted[key]

    async def close(self) -> None:
        unfinished = [task for task in self._uncommitted.values() if task.cancel()]
        self._closing.set()
        await asyncio.gather(*unfinished, self._committer, self._reader.close(), return_exceptions=True)
        with self._writer:
            await self.commit()

    async def _compute(self, key: str, compute: Callable[[], Awaitable[str]]) -> str:
        try:
            value = await compute()
        except BaseException:
            del self._uncommitted[key]
            raise
        self.entries.cached[key] = value
        return value

    def _read_batch(self, keys: Sequence[str]) -> list[str]:
        values = cached_values(self._store, self._job, keys)
        return [values[key] for key in keys]

    async def _commit_regularly(self) -> None:
        flag = stop_flag(self._store, self._job)
        while not self._closing.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(self._closing.wait(), _COMMIT_EVERY)
            if self._keep and flag.exists():  # an estimate goes by a stopped run's name, but is not that run
                self._stop.set(RunStopped("Stopped on request. Run again to resume."))
            await self.commit()

"""Turning many coroutines' single items into batches for one worker thread."""

import asyncio
import heapq
import itertools
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from tenbin.errors import TenbinError
from tenbin.models.pacing import priority

Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Work(Generic[Item, Result]):
    """Blocking work that is cheaper in batches. Items whose Work has the same `name` share a batch."""

    name: Hashable  # as part of a cache key, it holds all besides the item that decides the result
    function: Callable[[Sequence[Item]], Sequence[Result | TenbinError]] = field(compare=False)
    size: int = 32


class Batcher:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)
        self._queues: dict[Work[Any, Any], list[tuple[int, int, Any, asyncio.Future[Any]]]] = {}
        self._tickets = itertools.count()
        self._worker: asyncio.Task[None] | None = None

    async def submit(self, work: Work[Item, Result], item: Item) -> Result:
        result: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        heapq.heappush(self._queues.setdefault(work, []), (priority.get(), next(self._tickets), item, result))
        if not self._worker or self._worker.done():
            self._worker = asyncio.create_task(self._drain())
        return await result

    def fail_waiting(self, error: TenbinError) -> None:
        for queue in self._queues.values():
            _settle([future for *_, future in queue], [error] * len(queue))
        self._queues.clear()

    async def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        if self._worker:
            self._worker.cancel()
            await asyncio.wait([self._worker])

    async def _drain(self) -> None:
        while True:
            await asyncio.sleep(0.002)  # lets those woken by the last batch queue their next step
            if not self._queues:
                return
            work, queue = min(self._queues.items(), key=lambda entry: entry[1][0][:2])
            batch = [heapq.heappop(queue) for _ in range(min(work.size, len(queue)))]
            if not queue:
                del self._queues[work]
            if not (batch := [entry for entry in batch if not entry[3].cancelled()]):
                continue
            items, futures = [entry[2] for entry in batch], [entry[3] for entry in batch]
            try:
                _settle(futures, await asyncio.wrap_future(self._thread.submit(work.function, items)))
            except Exception as error:
                _settle(futures, [error] * len(batch))


def _settle(futures: Sequence[asyncio.Future[Any]], outcomes: Sequence[Any]) -> None:
    for future, outcome in zip(futures, outcomes, strict=True):
        if not future.done():
            (future.set_exception if isinstance(outcome, Exception) else future.set_result)(outcome)

"""Trying a call again until it works, its row is given up, or the server is found to be down."""

import asyncio
import random
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from tenbin.config.settings import Pacing
from tenbin.errors import ModelError, RunStopped
from tenbin.models.failures import Transient
from tenbin.models.pacing import Pacer

T = TypeVar("T")

_LONGEST_WAIT = 600
_LONGEST_BACKOFF = 20
_GIVEN_UP_WHEN_DOWN = 16  # rows given up with no reply between them
_MOST_THROTTLES = 100


class Stop:
    """The reason why a job makes no more calls, once there is one."""

    def __init__(self) -> None:
        self.reason: RunStopped | None = None
        self._event = asyncio.Event()
        self.listeners: list[Callable[[RunStopped], None]] = []

    def set(self, reason: RunStopped) -> None:
        if not self.reason:
            self.reason = reason
            self._event.set()
            for listener in self.listeners:
                listener(reason)

    @contextmanager
    def catching(self) -> Iterator[None]:
        """A RunStopped raised inside stops the whole job, and not its row alone."""
        try:
            yield
        except RunStopped as reason:
            self.set(reason)
            raise

    def check(self) -> None:
        if self.reason:
            raise self.reason.with_traceback(None)

    async def sleep(self, seconds: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._event.wait(), seconds)


class Retrier:
    """The paced, retried calls to one server."""

    def __init__(self, config: Pacing, stop: Stop, concurrency: int | None) -> None:
        self._config = config
        self._stop = stop
        self._pacer = Pacer(concurrency or config.max_concurrency, config.requests_per_minute)
        self._given_up = 0
        stop.listeners.append(lambda _: self._pacer.release_all())

    async def call(self, attempt: Callable[[], Awaitable[T]], *, leads_to_more: bool = True) -> T:
        """Run `attempt` in a slot until it raises no Transient. It sends its request through `watch`."""
        failures = throttles = fruitless_throttles = 0
        while True:
            replies_before = self._pacer.replies
            async with self._pacer.slot(leads_to_more=leads_to_more) as place:
                self._stop.check()
                try:
                    with self._stop.catching():
                        result = await attempt()
                except Transient as failure:
                    if failure.throttled:
                        # While others get through, waiting one's turn is no failure.
                        throttles += 1
                        fruitless_throttles = fruitless_throttles + 1 if self._pacer.replies == replies_before else 1
                        spent = fruitless_throttles > 2 * self._config.retries or throttles > _MOST_THROTTLES
                        wait = self._wait(failure, fruitless_throttles, spent)
                        self._pacer.rejected(place, wait)
                    else:
                        # Waiting inside the slot keeps new requests off a failing server.
                        failures += 1
                        await self._stop.sleep(self._wait(failure, failures, failures > self._config.retries))
                        wait = 0
                else:
                    self._given_up = 0
                    return result
            if wait:
                await self._stop.sleep(wait)

    async def watch(self, request: Awaitable[T], kind: object, name: str) -> T:
        try:
            return await self._pacer.watch(request, kind, self._config.timeout)
        except TimeoutError:
            failure = Transient("{model} gave no reply in {seconds} s.", model=name, seconds=self._config.timeout)
            failure.maybe_billed = True
            raise failure from None

    def _wait(self, failure: Transient, count: int, spent: bool) -> float:
        """Seconds until the next try; raises where there is to be none."""
        self._given_up += spent
        too_long = (failure.retry_after or 0) > _LONGEST_WAIT
        if too_long or (spent and self._given_up >= _GIVEN_UP_WHEN_DOWN):
            self._stop.set(RunStopped("The server is not available: {cause} Run again to resume.", cause=failure))
            self._stop.check()
        if spent:
            raise ModelError("{cause} (tried {count} times)", cause=failure, count=count)
        backoff: float = min(_LONGEST_BACKOFF, 0.5 * 2 ** (count - 1)) * random.uniform(0.5, 1)
        return backoff if failure.retry_after is None else max(failure.retry_after, backoff / 10)

"""Servers of several temperaments on a clock that skips ahead, so that an hour of calls takes a moment."""

import asyncio
import selectors
from collections import Counter
from contextlib import nullcontext

from tenbin.config.settings import Pacing
from tenbin.models.failures import passing_failure
from tenbin.models.retries import Retrier, Stop


class _Skipping(selectors.SelectSelector):
    now = 1.0

    def select(self, timeout=None):
        assert timeout is not None, "Everything waits for something else."
        self.now += timeout
        return []


class Server:
    """`refuses` gives the seconds of a 429's Retry-After, or None. With `slots`, the rest wait in a queue."""

    def __init__(self, latency=lambda: 1, refuses=lambda server: None, slots=None):
        self._latency, self._refuses = latency, refuses
        self._turn = asyncio.Semaphore(slots) if slots else nullcontext()
        self._clock = _Skipping()
        self.in_flight = self.refused = 0
        self.crowds = []  # the number in flight that each accepted request found
        self.by_minute = Counter()

    @property
    def now(self):
        return self._clock.now

    def serve(self, calls):
        """The seconds that so many calls take."""
        loop = asyncio.SelectorEventLoop(self._clock)
        loop.time = lambda: self.now
        try:
            loop.run_until_complete(self._call(calls))
        finally:
            loop.close()
        return self.now - 1

    async def _call(self, calls):
        retrier = Retrier(Pacing(), Stop(), None)
        await asyncio.gather(*(retrier.call(lambda: retrier.watch(self._reply(), None, "m")) for _ in range(calls)))

    async def _reply(self):
        await asyncio.sleep(0.01)
        if (wait := self._refuses(self)) is not None:
            self.refused += 1
            raise passing_failure("m", 429, {"retry-after": str(wait)}, "")
        self.crowds.append(self.in_flight)
        self.by_minute[self.now // 60] += 1
        self.in_flight += 1
        try:
            async with self._turn:
                await asyncio.sleep(self._latency())
        finally:
            self.in_flight -= 1

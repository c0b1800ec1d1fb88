"""How many requests one endpoint gets at once, found by watching its replies."""

import asyncio
import heapq
import itertools
import math
from collections import deque
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

# Waiting work is served lowest first, so that rows finish in order instead of all at the end.
priority: ContextVar[int] = ContextVar("priority", default=0)

_START = 32
_GAIN = 3  # slots for each quick reply: the limit quadruples each round trip
_CALM_ROUNDS = 3  # rounds with no trouble before climbing again
_QUEUED = 2.5  # a reply this many times slower than the quickest has stood in a queue
_JITTER = 0.05  # seconds that say nothing about the server
_WINDOW = 8
_LEAD = 64
_AHEAD = 0.7  # a request that waited for fewer than this share of those ahead of it stood in no queue
_FULL = 4  # a full server refuses this many requests in a row; fewer are chance


def _now() -> float:
    return asyncio.get_running_loop().time()


class _Latency:
    """Tells queueing from long replies by the quickest reply of a window: in a queue, even that is slow."""

    def __init__(self) -> None:
        self._base = math.inf
        self._window: list[float] = []
        self._before_backoff = math.inf

    def is_quick(self, latency: float) -> bool:
        return latency <= _QUEUED * self._base + _JITTER

    def note(self, latency: float) -> None:
        self._base = min(self._base, latency)

    def calls_for_backoff(self, latency: float, window: int) -> bool:
        self._window.append(latency)
        if len(self._window) < window:
            return False
        quickest, self._window = min(self._window), []
        if self.is_quick(quickest):
            self._before_backoff = math.inf
            return False
        if quickest > 0.9 * self._before_backoff:  # sending less did not help: the server is just slower now
            self._base, self._before_backoff = quickest, math.inf
            return False
        self._before_backoff = quickest
        return True

    def note_earlier(self, latency: float) -> None:
        """A reply from before the back-off, when the queue may still have been growing."""
        self._before_backoff = max(self._before_backoff, latency)

    def forget_window(self) -> None:
        self._window.clear()


class Pacer:
    def __init__(self, ceiling: int, requests_per_minute: float | None = None) -> None:
        self.limit: float = min(_START, ceiling)
        self.replies = 0
        self._ceiling = ceiling
        self._spacing = 60 / requests_per_minute if requests_per_minute else 0
        self._held = 0
        self._sending = 0
        self._admitted = itertools.count()
        self._refused: deque[int] = deque(maxlen=ceiling + _FULL)
        self._full_at: int | None = None  # the number in flight when the server was last found full
        self._waiting: list[tuple[int, int, asyncio.Future[int]]] = []
        self._tickets = itertools.count()
        self._not_before = 0.0
        self._alarm: asyncio.TimerHandle | None = None
        self._calm = math.inf  # rounds since the last trouble
        self._backed_off_at = 0.0
        self._latencies: dict[object, _Latency] = {}

    @asynccontextmanager
    async def slot(self, *, leads_to_more: bool) -> AsyncIterator[int]:
        """Gives the request's place in the order of sending.

        A call that others wait on goes a round earlier, so that no run ends on a half-empty round of them.
        """
        turn = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (priority.get() - leads_to_more * _LEAD, next(self._tickets), turn))
        self._admit()
        try:
            yield await turn
        finally:
            if turn.done() and not turn.cancelled():
                self._held -= 1
                self._admit()

    async def watch(self, call: Awaitable[T], kind: object, timeout: float) -> T:
        """Await one request, and learn from its latency.

        It times out only once the server has stopped answering those that may be ahead of it, so a
        server that takes one request at a time is waited for.
        """
        started, seen = _now(), self.replies
        overtakes_until = self.replies + _AHEAD * self._sending
        ahead_until = self.replies + 2 * max(self._sending, self.limit)
        task = asyncio.ensure_future(call)
        self._sending += 1
        try:
            while not (await asyncio.wait([task], timeout=timeout))[0]:
                if self.replies == seen or seen >= ahead_until:
                    self._back_off(started)
                    raise TimeoutError
                seen = self.replies
            result = task.result()
        finally:
            self._sending -= 1
            task.cancel()
        self._replied(started, self._latencies.setdefault(kind, _Latency()), overtook=self.replies < overtakes_until)
        return result

    def rejected(self, place: int, pause: float) -> None:
        """A 429. If the server is full, keep to what it is still serving. A stray one delays its request alone."""
        self._refused.append(place)
        full = self._sending == self._full_at or all(place - back in self._refused for back in range(_FULL))
        # A refusal after a calm stretch only found the limit again.
        if not self._sending or (full and not _CALM_ROUNDS <= self._calm < math.inf):
            self._not_before = max(self._not_before, _now() + pause)
        if full:
            self._full_at = self._sending
            self.limit = max(1, min(self.limit, self._sending))
            self._calm = 0

    def release_all(self) -> None:
        """Let everyone through, to find that the job has stopped."""
        self._not_before = self._spacing = 0
        self.limit = self._ceiling
        self._admit()

    def _replied(self, started: float, latency: _Latency, *, overtook: bool) -> None:
        self.replies += 1
        # One that overtook others was merely short: it shows that there is no queue, and sets no standard.
        elapsed = 0 if overtook else _now() - started
        if not overtook:
            latency.note(elapsed)
        if latency.is_quick(elapsed) and self._held + len(self._waiting) >= int(self.limit):
            self._calm += 1 / self.limit
            if self._calm >= _CALM_ROUNDS:
                step = 2 ** min(self._calm - _CALM_ROUNDS, 20)
                self.limit = min(self._ceiling, self.limit + min(_GAIN, step / self.limit))
        if started <= self._backed_off_at:
            latency.note_earlier(elapsed)
        elif latency.calls_for_backoff(elapsed, max(_WINDOW, int(self.limit / 4))):
            self._back_off(started)

    def _back_off(self, started: float) -> None:
        if started > self._backed_off_at:  # earlier requests tell only of the earlier limit
            self._backed_off_at = _now()
            self.limit = max(1, self.limit / 2)
            self._calm = 0
            for latency in self._latencies.values():
                latency.forget_window()

    def _admit(self) -> None:
        while self._waiting and self._held < int(self.limit):
            now = _now()
            if now < self._not_before:
                if self._alarm:
                    self._alarm.cancel()
                self._alarm = asyncio.get_running_loop().call_later(self._not_before - now, self._admit)
                return
            *_, turn = heapq.heappop(self._waiting)
            if not turn.cancelled():
                self._held += 1
                self._not_before = now + self._spacing
                turn.set_result(next(self._admitted))

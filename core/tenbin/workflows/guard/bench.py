"""Where guards judge: one thread for the process, so that connections last and no caller's event loop is held up."""

import asyncio
import atexit
import concurrent.futures
import importlib
import logging
import os
import selectors
import threading
import time
import weakref
from collections.abc import Sequence

from tenbin.config import Settings
from tenbin.metrics import Metric
from tenbin.models.address import is_remote
from tenbin.models.live import LiveGateway
from tenbin.records import Exchange, Score
from tenbin.store import Store
from tenbin.workflows.guard.logbook import JOB, Logbook
from tenbin.workflows.guard.verdicts import Attempt, attempt_of
from tenbin.workflows.monitoring.judging import judge_exchange

_REST = 1.0  # seconds for which checks fail at once after the judge was found down or misconfigured
_WAIT_TO_CLOSE = 2
# An epoll object would be shared with a forked worker, whose exit would then deafen its parent's connections.
_Selector = getattr(selectors, "PollSelector", selectors.SelectSelector)

_loops: dict[int, asyncio.AbstractEventLoop] = {}  # by process, since a forked worker has no thread to run its parent's
_benches: "weakref.WeakSet[Bench]" = weakref.WeakSet()


def _loop() -> asyncio.AbstractEventLoop:
    if os.getpid() not in _loops:
        loop = asyncio.SelectorEventLoop(_Selector())
        if _loops.setdefault(os.getpid(), loop) is loop:
            threading.Thread(target=loop.run_forever, name="tenbin-guard", daemon=True).start()
        else:
            loop.close()
    return _loops[os.getpid()]


class Bench:
    """Any thread may call `submit` and `close`. All the rest happens on the guards' own thread."""

    def __init__(
        self, store: Store, settings: Settings, metrics: Sequence[Metric], timeout: float, logbook: Logbook | None
    ) -> None:
        self._store = store
        self._settings = settings
        self._metrics = metrics
        self._timeout = timeout
        self._logbook = logbook
        self._gateways: dict[int, LiveGateway] = {}  # by process
        self._rest_until: float | None = None
        if any(is_remote(model) for metric in metrics for model in metric.models):
            importlib.import_module("tenbin.models.remote")  # a second that the first check should not pay
        _benches.add(self)

    def submit(self, exchange: Exchange, *, log: bool) -> concurrent.futures.Future[Attempt]:
        deadline = time.monotonic() + self._timeout
        return asyncio.run_coroutine_threadsafe(self._judge(exchange, deadline, log), _loop())

    def close(self) -> concurrent.futures.Future[None] | None:
        return asyncio.run_coroutine_threadsafe(self._close(), _loop()) if os.getpid() in self._gateways else None

    async def _judge(self, exchange: Exchange, deadline: float, log: bool) -> Attempt:
        gateway = await self._gateway()
        try:
            scores = await asyncio.gather(*(self._score(it, exchange, gateway, deadline) for it in self._metrics))
        finally:
            entries = gateway.take_entries()
        if self._logbook:
            self._logbook.add(entries, exchange if log else None, scores)
        return attempt_of(exchange, [metric.info for metric in self._metrics], scores)

    async def _score(self, metric: Metric, exchange: Exchange, gateway: LiveGateway, deadline: float) -> Score:
        try:
            async with asyncio.timeout(deadline - time.monotonic()):
                return await judge_exchange(metric, exchange, gateway)
        except TimeoutError:
            return Score(status="unscored", reason=f"The judge gave no verdict in {self._timeout:g} s.")
        except Exception as error:  # the request goes on, with an answer that has not passed
            logging.getLogger("tenbin").exception("The metric %s failed", metric.info.name)
            return Score(status="unscored", reason=f"{type(error).__name__}: {error}")

    async def _gateway(self) -> LiveGateway:
        """A gateway that has stopped stays so, which suits a run. A guard must outlive an outage."""
        gateway = self._gateways.get(os.getpid())
        if gateway and gateway.stop.reason:
            self._rest_until = self._rest_until or time.monotonic() + _REST
            if time.monotonic() >= self._rest_until:
                await self._close()
        if os.getpid() not in self._gateways:
            self._gateways[os.getpid()] = await LiveGateway(self._store, self._settings, JOB).__aenter__()
        return self._gateways[os.getpid()]

    async def _close(self) -> None:
        self._rest_until = None
        if gateway := self._gateways.pop(os.getpid(), None):
            await gateway.__aexit__()


@atexit.register
def _close_all() -> None:
    for process, loop in _loops.items():
        if process != os.getpid():  # its open connections are the parent's, and no leak to warn of
            loop.set_exception_handler(lambda loop, context: None)
    concurrent.futures.wait([closing for bench in list(_benches) if (closing := bench.close())], _WAIT_TO_CLOSE)

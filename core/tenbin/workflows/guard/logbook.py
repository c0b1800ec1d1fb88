"""A guard's verdicts on their way to a monitor. No request waits for the store, or fails with it."""

import logging
import os
import threading
from collections import deque
from collections.abc import Sequence

from tenbin.errors import TenbinError
from tenbin.records import Exchange, MetricInfo, Score
from tenbin.store import Store
from tenbin.store.journal import Entries, commit
from tenbin.store.monitors import Judged, save_judged
from tenbin.workflows.monitoring.judging import judged

JOB = "guard"

_HELD = 10_000  # checks that wait in memory for a store that is busy or broken
_GATHER = 1.0  # seconds between writes, which leaves the store free for others

logger = logging.getLogger("tenbin")


class Logbook:
    def __init__(self, store: Store, monitor: str, metrics: Sequence[MetricInfo]) -> None:
        self._store = store
        self._monitor = monitor
        self._metrics = {metric.version: metric for metric in metrics}
        self._reset()

    def _reset(self) -> None:
        self._process = os.getpid()
        self._queue: deque[tuple[Entries, list[Judged]]] = deque()
        self._turn = threading.Lock()
        self._hurry = threading.Event()
        self._writer: threading.Thread | None = None
        self._dropped = 0

    def add(self, entries: Entries, exchange: Exchange | None, scores: Sequence[Score]) -> None:
        """Without an `exchange`, only what was paid for is kept."""
        self._forget_parent()
        pairs = zip(self._metrics.items(), scores, strict=True)
        rows = [judged(exchange, info, version, score) for (version, info), score in pairs] if exchange else []
        if len(self._queue) < _HELD:
            self._queue.append((entries, rows))
        else:
            self._dropped += 1
        self._start()

    def flush(self, timeout: float) -> bool:
        self._forget_parent()
        self._hurry.set()
        self._start().join(timeout)
        self._hurry.clear()
        return not self._queue

    def _forget_parent(self) -> None:
        """What waited when a worker was forked is for its parent to write."""
        if self._process != os.getpid():
            self._reset()

    def _start(self) -> threading.Thread:
        with self._turn:
            if not (self._writer and self._writer.is_alive()):
                # No daemon, so that a program which ends still writes its last verdicts.
                self._writer = threading.Thread(target=self._drain, name="tenbin-guard-log", daemon=False)
                self._writer.start()
            return self._writer

    def _drain(self) -> None:
        while True:
            self._hurry.wait(_GATHER)
            written = self._write()
            with self._turn:
                if not (written and self._queue):
                    self._writer = None
                    return

    def _write(self) -> bool:
        batch, entries = list(self._queue.copy()), Entries()
        for paid, _ in batch:
            entries.absorb(paid)
        try:
            # The step that may be repeated goes first, so that no call is counted twice.
            if rows := [row for _, rows in batch for row in rows]:
                save_judged(self._store, self._monitor, list(self._metrics.values()), rows)
            if entries:
                commit(self._store, JOB, entries)
        except TenbinError as error:
            logger.warning("%d checks are not yet logged to '%s': %s", len(batch), self._monitor, error)
            return False
        finally:
            if self._dropped:
                logger.warning("%d checks were not logged to '%s': too many waited.", self._dropped, self._monitor)
                self._dropped = 0
        for _ in batch:
            self._queue.popleft()
        return True

"""Judging the records that wait, for as long as the budget lasts."""

import asyncio
from collections import Counter
from collections.abc import Iterator, Sequence

from tenbin.metrics import Metric
from tenbin.models.gateway import Gateway
from tenbin.models.pacing import priority
from tenbin.records import Exchange, Progress
from tenbin.store.monitors import Judged, due, load_exchanges, save_judged
from tenbin.workflows.monitoring.judging import judge_exchange, judged

_LOADED = 4000  # records in memory at once
_UNDER_WAY = 512
_SAVE_EVERY = 2  # seconds; what a killed process had not saved comes from the cache next time


class Backlog:
    def __init__(self, monitor: str, metrics: Sequence[Metric], gateway: Gateway, progress: Progress) -> None:
        self.judged = 0  # records that every metric has now dealt with
        self.unscored: Counter[str] = Counter()  # records, by their first cause
        self._monitor = monitor
        self._metrics = {metric.info.version: metric for metric in metrics}
        self._gateway = gateway
        self._progress = progress
        self._due = due(gateway.store, monitor, list(self._metrics))
        self._unsaved: list[Judged] = []

    @property
    def waiting(self) -> int:
        return len(self._due) - self.judged - self.unscored.total()

    async def work_off(self) -> None:
        keys = list(self._due)
        for start in range(0, len(keys), _LOADED):
            if self._gateway.stop.reason:
                return
            batch = keys[start : start + _LOADED]
            exchanges = await asyncio.to_thread(load_exchanges, self._gateway.store, self._monitor, batch)
            queue = enumerate(((key, exchanges[key]) for key in batch if key in exchanges), start)
            workers = asyncio.gather(*(self._work(queue) for _ in range(min(_UNDER_WAY, len(batch)))))
            try:
                while self._unsaved or not workers.done():  # the last may finish during a save
                    await asyncio.wait([workers], timeout=_SAVE_EVERY)
                    await self._save()
                workers.result()
            finally:
                workers.cancel()

    async def _work(self, queue: Iterator[tuple[int, tuple[str, Exchange]]]) -> None:
        stop = self._gateway.stop
        while not stop.reason and (entry := next(queue, None)):
            order, (key, exchange) = entry
            priority.set(order)
            tries = self._due[key]
            scores = await asyncio.gather(*(judge_exchange(self._metrics[it], exchange, self._gateway) for it in tries))
            # What a stop cut short was never tried, and goes on waiting.
            finished = [
                judged(exchange, self._metrics[version].info, version, score, tries[version] + 1)
                for version, score in zip(tries, scores, strict=True)
                if not (score.status == "unscored" and stop.reason and str(stop.reason) in score.reason)
            ]
            self._unsaved += finished
            if causes := [each.score.reason for each in finished if each.outcome == "unscored"]:
                self.unscored[causes[0]] += 1
            elif len(finished) == len(tries):
                self.judged += 1
            self._progress("Judging", len(self._due) - self.waiting, len(self._due))

    async def _save(self) -> None:
        unsaved, self._unsaved = self._unsaved, []
        if unsaved:
            infos = [metric.info for metric in self._metrics.values()]
            await asyncio.to_thread(save_judged, self._gateway.store, self._monitor, infos, unsaved)

"""Filling in a run's cells: each is answered, then judged, with many under way at once."""

import asyncio
import random
from collections.abc import Collection, Iterable, Iterator, Sequence

from tenbin.analysis.estimates import question_means
from tenbin.analysis.race import next_checkpoint, survivors
from tenbin.metrics import score_answer
from tenbin.models.gateway import Gateway
from tenbin.models.pacing import priority
from tenbin.records import Cell, Progress
from tenbin.runs.answering import Answerer, gives_answer, gives_passages
from tenbin.runs.plan import Plan
from tenbin.store import get_run, score_grid
from tenbin.store.runs import set_dropped

CellKey = tuple[str, int, int]  # variant, position, repeat

_UNDER_WAY = 768  # enough cells to keep an endpoint full, few enough to bound memory


class Execution:
    def __init__(
        self, plan: Plan, gateway: Gateway, answerer: Answerer, progress: Progress, settled: Collection[CellKey] = ()
    ) -> None:
        self._plan = plan
        self._gateway = gateway
        self._answerer = answerer
        self._progress = progress
        self._settled = settled
        self._done = len(settled)
        self._total = len(plan.variants) * len(plan.questions) * plan.experiment.repeats

    async def fill(self, variants: Sequence[str], positions: Iterable[int]) -> None:
        """Question by question, so that a run which stops early still has pairs to compare."""
        repeats = range(self._plan.experiment.repeats)
        keys = ((variant, position, repeat) for position in positions for repeat in repeats for variant in variants)
        queue = enumerate(key for key in keys if key not in self._settled)
        self._progress("Answering and judging", self._done, self._total)
        workers = [asyncio.create_task(self._work(queue)) for _ in range(min(_UNDER_WAY, self._total))]
        try:
            await asyncio.gather(*workers)
        finally:
            for worker in workers:
                worker.cancel()

    async def race(self) -> None:
        """Go through the questions in a fixed random order, dropping variants that fall clearly behind."""
        store, run_id, total = self._gateway.store, self._gateway.job, len(self._plan.questions)
        order = random.Random(self._plan.spec.dataset).sample(range(total), total)
        names = list(self._plan.variants)
        racing, dropped, seen = list(range(len(names))), dict[str, int](), 0
        while seen < total:
            until = next_checkpoint(seen, total) if len(racing) > 1 else total
            await self.fill([names[index] for index in racing], order[seen:until])
            await self._gateway.memory.commit()
            seen = until
            if self._gateway.stop.reason or seen == total:
                return
            grid = score_grid(store, get_run(store, run_id))
            direction = 1 if grid.metric.higher_is_better else -1
            outcomes = direction * grid.values if grid.metric.pass_mark is None else grid.passed
            by_question = question_means(outcomes[racing][:, order[:seen]])
            staying = [racing[index] for index in survivors(by_question, total)]
            dropped |= {names[index]: seen for index in racing if index not in staying}
            self._total -= (len(racing) - len(staying)) * (total - seen) * self._plan.experiment.repeats
            racing = staying
            set_dropped(store, run_id, dropped)

    async def _work(self, queue: Iterator[tuple[int, CellKey]]) -> None:
        while not self._gateway.stop.reason and (entry := next(queue, None)):
            order, (name, position, repeat) = entry
            variant, question = self._plan.variants[name], self._plan.questions[position]
            priority.set(order)
            answer = await self._answerer.answer(variant, question, repeat)
            scores = await score_answer(
                self._plan.metrics,
                question,
                answer,
                self._gateway,
                answers=gives_answer(variant),
                retrieves=gives_passages(variant, question),
            )
            cell = Cell(variant=name, position=position, repeat=repeat, answer=answer, scores=scores)
            # What a stop cut short before it had an answer was never tried, and stays pending.
            if not (self._gateway.stop.reason and answer.error):
                self._gateway.memory.entries.cells.append(cell)
                self._done += 1
                self._progress("Answering and judging", self._done, self._total)

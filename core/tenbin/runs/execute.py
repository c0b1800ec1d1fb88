"""Filling in a run's cells: each is answered, then judged, with many under way at once."""

import asyncio
import random
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial

from tenbin.analysis.estimates import question_means
from tenbin.analysis.race import next_checkpoint, survivors
from tenbin.metrics import score_answer
from tenbin.models.gateway import Gateway
from tenbin.models.pacing import priority
from tenbin.records import Answer, Cell, Progress
from tenbin.runs.answering import Answerer, gives_answer, gives_passages
from tenbin.runs.plan import Plan
from tenbin.store import get_run, load_cells, score_grid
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
        self._baselines = {metric.info.baseline for metric in plan.metrics if metric.info.baseline is not None}
        self._shared: dict[CellKey, asyncio.Task[Answer]] = {}
        self._stored = self._stored_answers()
        if plan.answers_from:
            self._total = len(self._stored)

    async def fill(self, variants: Sequence[str], positions: Iterable[int]) -> None:
        """Question by question, so that a run which stops early still has pairs to compare."""
        repeats = range(self._plan.experiment.repeats)
        keys = ((variant, position, repeat) for position in positions for repeat in repeats for variant in variants)
        if self._plan.answers_from:  # a race leaves some unanswered
            keys = (key for key in keys if key in self._stored)
        queue = enumerate(key for key in keys if key not in self._settled)
        self._progress("Answering and judging", self._done, self._total)
        workers = [asyncio.create_task(self._work(queue)) for _ in range(min(_UNDER_WAY, self._total))]
        try:
            await asyncio.gather(*workers)
        finally:
            for task in (*workers, *self._shared.values()):
                task.cancel()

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

    def _stored_answers(self) -> dict[CellKey, Answer]:
        """Those not to be asked for: all of a run that is judged again, or the baselines' in one that resumes."""
        store, source = self._gateway.store, self._plan.answers_from
        if source:
            cells = load_cells(store, get_run(store, source))
        elif self._baselines and self._settled:
            cells = load_cells(store, get_run(store, self._gateway.job), list(self._baselines))
            cells = [cell for cell in cells if not cell.answer.error]
        else:
            cells = []
        return {(cell.variant, cell.position, cell.repeat): cell.answer for cell in cells}

    async def _answer(self, key: CellKey) -> Answer:
        name, position, repeat = key
        if key in self._stored or self._plan.answers_from:
            return self._stored.get(key) or Answer(error="The race had dropped this variant.")
        ask = partial(self._answerer.answer, self._plan.variants[name], self._plan.questions[position], repeat)
        if name not in self._baselines:
            return await ask()
        # Every variant must meet the very answer that is stored for the baseline, cached or not.
        if key not in self._shared:
            self._shared[key] = asyncio.create_task(ask())
        return await self._shared[key]

    async def _work(self, queue: Iterator[tuple[int, CellKey]]) -> None:
        while not self._gateway.stop.reason and (entry := next(queue, None)):
            order, (name, position, repeat) = entry
            variant, question = self._plan.variants[name], self._plan.questions[position]
            priority.set(order)
            answer = await self._answer((name, position, repeat))
            baselines = {other: await self._answer((other, position, repeat)) for other in self._baselines}
            scores = await score_answer(
                self._plan.metrics,
                question,
                answer,
                self._gateway,
                answers=gives_answer(variant),
                retrieves=gives_passages(variant, question),
                variant=variant,
                baselines=baselines,
            )
            cell = Cell(variant=name, position=position, repeat=repeat, answer=answer, scores=scores)
            # What a stop cut short before it had an answer was never tried, and stays pending.
            if not (self._gateway.stop.reason and answer.error):
                self._gateway.memory.entries.cells.append(cell)
                self._done += 1
                self._progress("Answering and judging", self._done, self._total)

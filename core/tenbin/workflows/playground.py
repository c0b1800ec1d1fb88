"""One question through a draft's variants. Replies are cached and calls are accounted for, but no run is stored."""

import asyncio
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue

from tenbin.config import Settings
from tenbin.metrics import build_metrics, score_answer
from tenbin.models.gateway import Gateway, Limits, check_models
from tenbin.records import Cell, Progress, Question, no_progress
from tenbin.runs import Plan
from tenbin.runs.answering import Answerer, gives_answer, gives_passages
from tenbin.runs.checks import check_variants
from tenbin.store import Store
from tenbin.sync import run_sync
from tenbin.workflows.drafts import Draft, checked_experiment, read_corpora
from tenbin.workflows.permissions import allowance


def plan_question(
    store: Store,
    settings: Settings,
    draft: Draft,
    question: Question,
    chosen: Sequence[int],
    progress: Progress = no_progress,
) -> Plan:
    """For the variants at the `chosen` places. A metric that cannot judge this question says so in its score."""
    experiment, references = checked_experiment(store, settings, draft | {"repeats": 1, "race": False})
    every = list(experiment.resolve_variants().items())
    variants = dict(every[index] for index in chosen)
    check_variants(variants, [question])
    corpora = read_corpora(store, variants.values(), references, progress)
    return Plan(experiment, variants, build_metrics(experiment.judge), [question], corpora)


def ask(store: Store, settings: Settings, plan: Plan) -> Iterator[Cell]:
    """Each variant's cell as soon as it has its answer, and again once it has its scores."""
    [question] = plan.questions
    cells: SimpleQueue[Cell | None] = SimpleQueue()

    async def fill(name: str, answerer: Answerer, gateway: Gateway) -> None:
        variant = plan.variants[name]
        answer = await answerer.answer(variant, question)
        cell = Cell(variant=name, position=0, repeat=0, answer=answer, scores={})
        cells.put(cell)
        answers, retrieves = gives_answer(variant), gives_passages(variant, question)
        scores = await score_answer(plan.metrics, question, answer, gateway, answers=answers, retrieves=retrieves)
        cells.put(cell.model_copy(update={"scores": scores}))

    async def fill_all(job: str, limits: Limits) -> None:
        async with Gateway(store, settings, job, limits) as gateway:
            answerer = Answerer(gateway, plan.corpora)
            await asyncio.gather(*(fill(name, answerer, gateway) for name in plan.variants))
            gateway.stop.check()

    with allowance(store, settings, "playground", plan.models) as (job, limits), ThreadPoolExecutor(1) as thread:
        check_models(plan.models, settings, limits)
        work = thread.submit(run_sync, fill_all(job, limits))
        work.add_done_callback(lambda _: cells.put(None))
        yield from iter(cells.get, None)
        work.result()

"""One question through a draft's variants. Replies are cached and calls are accounted for, but no run is stored."""

import asyncio
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue

from tenbin.config import Settings
from tenbin.config.judges import PairwiseJudge
from tenbin.metrics import Metric, build_metrics, inline_judges, score_answer, with_steps
from tenbin.metrics.sources import with_baselines, with_items
from tenbin.models.gateway import Gateway, Limits, check_models
from tenbin.records import Cell, Progress, Question, no_progress
from tenbin.runs import Plan
from tenbin.runs.answering import Answerer, gives_answer, gives_passages
from tenbin.runs.checks import check_variants
from tenbin.store import Store
from tenbin.sync import run_sync
from tenbin.workflows.allowances import allowance
from tenbin.workflows.drafts import Draft, checked_experiment, read_corpora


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
    # A pairwise judge sets the second of these two against the first, whatever its baseline is in a run.
    judge = inline_judges(experiment.judge, store)
    items = [it.model_copy(update={"baseline": None}) if isinstance(it, PairwiseJudge) else it for it in judge.metrics]
    judge = with_baselines(with_items(judge, items), list(variants))
    return Plan(experiment.model_copy(update={"judge": judge}), variants, build_metrics(judge), [question], corpora)


def ask(store: Store, settings: Settings, plan: Plan) -> Iterator[Cell]:
    """Each variant's cell as soon as it has its answer, and again once it has its scores."""
    [question] = plan.questions
    cells: SimpleQueue[Cell | None] = SimpleQueue()

    async def answer(name: str, answerer: Answerer) -> Cell:
        answer = await answerer.answer(plan.variants[name], question)
        cells.put(cell := Cell(variant=name, position=0, repeat=0, answer=answer, scores={}))
        return cell

    async def judge(cell: Cell, first: Cell, metrics: Sequence[Metric], gateway: Gateway) -> None:
        variant = plan.variants[cell.variant]
        scores = await score_answer(
            metrics,
            question,
            cell.answer,
            gateway,
            answers=gives_answer(variant),
            retrieves=gives_passages(variant, question),
            variant=variant,
            baselines={first.variant: first.answer},
        )
        cells.put(cell.model_copy(update={"scores": scores}))

    async def fill_all(job: str, limits: Limits) -> None:
        async with Gateway(store, settings, job, limits) as gateway:
            answerer = Answerer(gateway, plan.corpora)
            answered = await asyncio.gather(*(answer(name, answerer) for name in plan.variants))
            metrics = build_metrics(await with_steps(plan.experiment.judge, gateway))
            await asyncio.gather(*(judge(cell, answered[0], metrics, gateway) for cell in answered))
            gateway.stop.check()

    with allowance(store, settings, "playground", plan.models) as (job, limits), ThreadPoolExecutor(1) as thread:
        check_models(plan.models, settings, limits)
        work = thread.submit(run_sync, fill_all(job, limits))
        work.add_done_callback(lambda _: cells.put(None))
        yield from iter(cells.get, None)
        work.result()

"""What a run would pay for, found by rehearsing it."""

import asyncio
import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tenbin.config import load_settings
from tenbin.models.address import is_remote
from tenbin.models.rehearsal import Rehearsal
from tenbin.models.remote_embedder import RemoteEmbedder
from tenbin.rag.chunk import chunk_document, searchable
from tenbin.rag.embeddings import not_embedded
from tenbin.rag.query import weighted_texts
from tenbin.records import Progress, no_progress
from tenbin.runs.answering import Answerer
from tenbin.runs.execute import Execution
from tenbin.runs.lifecycle import resumable_run
from tenbin.runs.plan import Plan
from tenbin.store import Store
from tenbin.store.journal import Call
from tenbin.store.runs import new_run_id
from tenbin.sync import run_sync


@dataclass(frozen=True)
class Spend:
    calls: int
    input_tokens: int
    output_tokens: int
    cost: float | None  # US dollars; None where a price is unknown

    @classmethod
    def of(cls, calls: Sequence[Call]) -> "Spend":
        costs = [call.usage.cost for call in calls]
        return cls(
            len(calls),
            sum(call.usage.input_tokens or 0 for call in calls),
            sum(call.usage.output_tokens or 0 for call in calls),
            None if None in costs else math.fsum(filter(None, costs)),
        )


@dataclass(frozen=True)
class Estimate:
    """Paid calls only, less those that are cached or shared. A race would stop short of it."""

    total: Spend
    by_model: dict[str, Spend]

    @classmethod
    def of(cls, calls: Sequence[Call]) -> "Estimate":
        models = dict.fromkeys(call.model for call in calls)
        return cls(Spend.of(calls), {model: Spend.of([c for c in calls if c.model == model]) for model in models})


def estimate_plan(store: Store, plan: Plan, *, fresh: bool = False, progress: Progress = no_progress) -> Estimate:
    settings = load_settings()
    earlier = resumable_run(store, plan, settings, fresh=fresh)
    paid = replace(
        plan,
        metrics=[
            metric for metric in plan.metrics if any(map(is_remote, metric.models)) or "model" in metric.info.needs
        ],
    )
    names = [
        name
        for name, variant in paid.variants.items()
        if paid.metrics or is_remote(variant.figure_reader or variant.model)
    ]

    async def rehearse() -> list[Call]:
        job, afresh = (earlier.id, earlier.spec.fresh) if earlier else (new_run_id(), fresh)
        async with Rehearsal(store, settings, job, fresh=afresh) as gateway:
            _count_embeddings(plan, gateway)
            answerer = Answerer(gateway, plan.corpora, progress)
            await Execution(paid, gateway, answerer, no_progress).fill(names, range(len(plan.questions)))
            gateway.stop.check()
            return gateway.memory.entries.calls

    return Estimate.of(run_sync(rehearse()))


def _count_embeddings(plan: Plan, gateway: Rehearsal) -> None:
    chunks: dict[str, list[str]] = defaultdict(list)
    searches = dict.fromkeys(
        (variant.embedding, variant.corpus, variant.chunk_size, variant.overlap)
        for variant in plan.variants.values()
        if variant.embeds and is_remote(variant.embedding) and not plan.answers_from
    )
    for model, corpus, size, overlap in searches:
        for document in plan.corpora[str(corpus)]:
            chunks[model] += map(searchable, chunk_document(document, size, overlap))
    queries = [text for question in plan.questions for text, _ in weighted_texts(question)]
    for model, passages in chunks.items():
        embedder = RemoteEmbedder(model, gateway, asyncio.get_running_loop())
        for texts, query in ((passages, False), (queries, True)):
            gateway.count_embeddings(model, not_embedded(gateway.store, embedder, texts, query=query))

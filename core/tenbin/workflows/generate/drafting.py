"""Drafting in rounds until there are enough questions, or the bound is reached."""

import asyncio
import itertools
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tenbin.config import load_settings
from tenbin.errors import InputError, ModelError, RunStopped, SetupError
from tenbin.ingest import read_documents, read_questions
from tenbin.models.address import check_chat_model
from tenbin.models.gateway import Gateway, Limits, check_models
from tenbin.records import Document, Progress, Question, no_progress
from tenbin.store import Store
from tenbin.store.runs import new_run_id
from tenbin.sync import run_sync
from tenbin.workflows.generate.marks import DRAFT, ORIGIN, WRITTEN_BY
from tenbin.workflows.generate.screening import Asked, Cause, Draft, fault
from tenbin.workflows.generate.topics import Quote, Spread, Topic
from tenbin.workflows.generate.writers import writer_for

MAX_QUESTIONS = 5_000
# Rounds start small, so that a low budget buys whole questions and a broken model is found cheaply.
_FIRST_ROUND, _LARGEST_ROUND = 4, 128
_FAILURES_IN_A_ROW = 8


@dataclass(frozen=True)
class Order:
    documents: Sequence[Document]
    model: str
    count: int = 20
    seed: int = 0
    existing: Sequence[Question] = ()  # new questions repeat neither these nor their ids

    def __post_init__(self) -> None:
        check_chat_model(self.model)
        if not 1 <= self.count <= MAX_QUESTIONS:
            raise InputError("Ask for 1 to {limit:,} questions at a time.", limit=MAX_QUESTIONS)


@dataclass
class Generation:
    wanted: int
    questions: list[Question] = field(default_factory=list)
    dropped: Counter[Cause] = field(default_factory=Counter)
    failure: ModelError | None = None  # the first of those counted as "failed"
    shortfall: ModelError | None = None  # why there are fewer questions than wanted

    @property
    def drafted(self) -> int:
        return len(self.questions) + self.dropped.total()


def read_order(
    store: Store, documents: Path, model: str, count: int, seed: int, existing: Sequence[Path], progress: Progress
) -> Order:
    check_chat_model(model)  # before a long reading
    known = [question for path in existing for question in read_questions(path)]
    corpus = read_documents(documents, progress=progress, cache=store.home / "converted")
    return Order(corpus, model, count, seed, known)


def most_drafts(count: int) -> int:
    return 3 * count + 10


def generate_questions(
    store: Store,
    order: Order,
    limits: Limits | None = None,
    *,
    job: str | None = None,
    progress: Progress = no_progress,
) -> Generation:
    """Replies are cached, so the same order again costs nothing and gives the same questions."""
    settings = load_settings()
    check_models([order.model], settings, limits or Limits())

    async def draft() -> Generation:
        async with Gateway(store, settings, job or f"generate-{new_run_id()}", limits) as gateway:
            return await Drafting(gateway, order, progress).run()

    return run_sync(draft())


class Drafting:
    def __init__(self, gateway: Gateway, order: Order, progress: Progress) -> None:
        self._order, self._progress = order, progress
        self._writer = writer_for(gateway, order.model, order.seed)
        self._spread = Spread(order.documents, order.existing, order.seed)
        self._asked = Asked(order.existing)
        self._result = Generation(order.count)
        self._failing = 0
        taken = {question.id for question in order.existing}
        self._ids = (name for number in itertools.count(1) if (name := f"g{number:03}") not in taken)

    async def run(self) -> Generation:
        result, size = self._result, _FIRST_ROUND
        while (missing := result.wanted - len(result.questions)) and not result.shortfall:
            self._progress("Writing questions", len(result.questions), result.wanted)
            topics = self._spread.take(min(missing, size, most_drafts(result.wanted) - result.drafted))
            # Outcomes are settled in the topics' order, so that the fastest reply decides nothing.
            for topic, outcome in zip(topics, await asyncio.gather(*map(self._attempt, topics)), strict=True):
                self._settle(topic, outcome)
            if isinstance(result.shortfall, SetupError) and not result.questions:
                raise result.shortfall
            if len(result.questions) < result.wanted and not result.shortfall:
                result.shortfall = self._reason_to_stop(topics)
            size = min(3 * size, _LARGEST_ROUND)
        self._progress("Writing questions", result.wanted, result.wanted)
        return result

    async def _attempt(self, topic: Topic) -> Draft | Cause | ModelError:
        try:
            draft = await self._writer.write(topic)
            if cause := fault(topic, draft):
                return cause
            draft = draft._replace(evidence=_quote(topic, draft).text)
            return "duplicate" if self._asked.repeats(draft) else await self._objection(topic, draft) or draft
        except ModelError as error:
            return error

    async def _objection(self, topic: Topic, draft: Draft) -> Cause | None:
        return await self._writer.objection(topic, draft)

    def _settle(self, topic: Topic, outcome: Draft | Cause | ModelError) -> None:
        result = self._result
        self._failing = self._failing + 1 if isinstance(outcome, ModelError) else 0
        if isinstance(outcome, RunStopped):
            result.shortfall = result.shortfall or outcome
        elif isinstance(outcome, ModelError):
            result.failure = result.failure or outcome
            self._drop(topic, "failed")
        elif isinstance(outcome, str):
            self._drop(topic, outcome)
        elif self._asked.repeats(outcome):
            self._drop(topic, "duplicate")
        else:
            self._asked.add(self._keep(topic, outcome))

    def _drop(self, topic: Topic, cause: Cause) -> None:
        self._result.dropped[cause] += 1
        self._spread.dropped(topic)

    def _keep(self, topic: Topic, draft: Draft) -> Question:
        question = Question(
            id=next(self._ids),
            question=draft.question,
            reference=(draft.reference,),
            source=(topic.document.path,),
            evidence=draft.evidence,
            category=_quote(topic, draft).category,
            columns={ORIGIN: DRAFT, WRITTEN_BY: self._order.model},
        )
        self._result.questions.append(question)
        return question

    def _reason_to_stop(self, last_round: Sequence[Topic]) -> ModelError | None:
        if self._failing >= _FAILURES_IN_A_ROW:
            return ModelError("Stopped, because the model failed {count} times in a row.", count=self._failing)
        if self._result.drafted >= most_drafts(self._result.wanted):
            return ModelError(
                "Stopped at the limit of {count} drafts. A stronger model would have fewer dropped.",
                count=self._result.drafted,
            )
        return None if last_round else ModelError("The documents hold nothing more to ask about.")


def _quote(topic: Topic, draft: Draft) -> Quote:
    quote = topic.quote(draft.evidence)
    assert quote, "a draft without its evidence has been dropped"
    return quote

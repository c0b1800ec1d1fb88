"""Getting one variant's answer to one question."""

import asyncio
from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from pydantic import TypeAdapter

from tenbin import rag
from tenbin.config import DEFAULT_RERANKER, EXTRACTIVE, NO_MODEL, Retrieval, Variant
from tenbin.digest import digest
from tenbin.errors import ModelError
from tenbin.ingest import parse_passages
from tenbin.models.address import is_remote
from tenbin.models.batching import Work
from tenbin.models.chat import Reply, Request, Unreadable
from tenbin.models.encoders import Embedder, LocalEmbedder
from tenbin.models.gateway import Gateway
from tenbin.models.remote_embedder import RemoteEmbedder
from tenbin.rag.extractive import extract_answers
from tenbin.rag.gold import Gold
from tenbin.rag.prompt import answer_messages, as_text
from tenbin.records import Answer, Document, Passage, Progress, Question, Usage, no_progress

if TYPE_CHECKING:
    from tenbin.rag.search import Searcher

Passages = tuple[Passage, ...]

_PASSAGES = TypeAdapter(Passages)
_TEXT = TypeAdapter(str)
_SEARCH_BATCH = 256


def gives_answer(variant: Variant) -> bool:
    return variant.outside or variant.model != NO_MODEL


def gives_passages(variant: Variant, question: Question) -> bool:
    return variant.documents is not None or _given_passages(variant, question) is not None


def _given_passages(variant: Variant, question: Question) -> Passages | None:
    if variant.contexts:
        return parse_passages(question.column(variant.contexts))
    return None if variant.outside else question.contexts


class Answerer:
    def __init__(
        self, gateway: Gateway, corpora: Mapping[str, Sequence[Document]], progress: Progress = no_progress
    ) -> None:
        self._gateway = gateway
        self._corpora = corpora
        self._progress = progress
        self._loop = asyncio.get_running_loop()
        self._gold = {name: Gold(documents) for name, documents in corpora.items()}
        self._gold_of_given = Gold(None)
        self._searches: dict[Variant, Work[Question, Passages]] = {}
        self._digests = {name: digest(documents) for name, documents in corpora.items()}

    async def answer(self, variant: Variant, question: Question, repeat: int = 0) -> Answer:
        """A failure is returned as the answer's `error`."""
        passages = None
        try:
            if variant.documents:
                found = await self._gateway.compute(self._search(variant), _as_asked(question), _PASSAGES)
                passages = self._gold[variant.documents].mark(question, found)
            elif (given := _given_passages(variant, question)) is not None:
                passages = self._gold_of_given.mark(question, given)
            text, usage = await self._write(variant, question, passages, repeat)
        except ModelError as error:
            return Answer(contexts=passages, error=str(error))
        return Answer(text=text, contexts=passages, usage=usage)

    async def _write(
        self, variant: Variant, question: Question, passages: Passages | None, repeat: int
    ) -> tuple[str | None, Usage]:
        if variant.answers:
            if not (recorded := as_text(question.column(variant.answers))).strip():
                raise ModelError("The column '{column}' is empty on this row.", column=variant.answers)
            return recorded, Usage()
        if variant.model == NO_MODEL:
            return None, Usage(cost=0)
        if variant.model == EXTRACTIVE:
            if passages is None:
                raise ModelError("This row has no passages to pick an answer from.")
            work = Work((EXTRACTIVE, rag.VERSION, self._gateway.identity(DEFAULT_RERANKER)), extract_answers, 16)
            return await self._gateway.compute(work, (_as_asked(question), passages), _TEXT), Usage(cost=0)
        request = Request(
            model=variant.model,
            messages=answer_messages(variant, question, passages),
            temperature=variant.temperature,
            # One seed would make the repeats one sample.
            seed=None if variant.seed is None else variant.seed + repeat,
            max_tokens=variant.max_tokens,
            sample=repeat,
        )
        return await self._gateway.chat(request, partial(_read_answer, variant), "answer")

    def _search(self, variant: Variant) -> Work[Question, Passages]:
        if variant not in self._searches:
            corpus, retrieval = str(variant.documents), variant.retrieval
            models = [variant.embedding if variant.embeds else None, variant.reranker]
            identities = [self._gateway.identity(model) for model in models if model]
            name = digest("search", rag.VERSION, self._digests[corpus], retrieval, identities)
            self._searches[variant] = Work(name, partial(self._search_now, corpus, retrieval), _SEARCH_BATCH)
        return self._searches[variant]

    def _search_now(self, corpus: str, retrieval: Retrieval, questions: Sequence[Question]) -> list[Passages]:
        return self._searcher.search(self._corpora[corpus], retrieval, questions)

    @cached_property
    def _searcher(self) -> "Searcher":
        from tenbin.rag.search import Searcher

        return Searcher(self._gateway.store, self._gateway.settings, self._embedder, self._report)

    def _embedder(self, model: str) -> Embedder:
        return RemoteEmbedder(model, self._gateway, self._loop) if is_remote(model) else LocalEmbedder(model)

    def _report(self, stage: str, done: int, total: int) -> None:
        self._gateway.stop.check()  # the one place where a long index build can be left
        self._progress(stage, done, total)


def _as_asked(question: Question) -> Question:
    """Only what the asker said, so that editing a reference or an id repeats no work."""
    return Question(id="", question=question.question, history=question.history)


def _read_answer(variant: Variant, reply: Reply) -> tuple[str, Usage]:
    """An answer is judged as its reader would get it, a refusal or one ended by `max_tokens` too."""
    text = reply.text or reply.refusal or ""
    if is_remote(variant.model):
        if reply.cut_off and not (text and variant.max_tokens):
            raise Unreadable("The reply was cut off by the token limit.")
        if not text:
            raise Unreadable("The reply was empty.")
    return text, reply.usage

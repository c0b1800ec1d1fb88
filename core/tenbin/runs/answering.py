"""Getting one variant's answer to one question."""

from collections.abc import Mapping, Sequence
from functools import partial

from pydantic import TypeAdapter

from tenbin import rag
from tenbin.config import DEFAULT_RERANKER, EXTRACTIVE, NO_MODEL, Variant
from tenbin.errors import InputError, ModelError
from tenbin.ingest import parse_passages, standard_column
from tenbin.models.address import is_remote
from tenbin.models.batching import Work
from tenbin.models.chat import Reply, Unreadable
from tenbin.models.gateway import Gateway
from tenbin.models.outside import System, SystemReply
from tenbin.rag.extractive import extract_answers
from tenbin.rag.gold import Gold
from tenbin.rag.prompt import answer_request, as_text
from tenbin.records import Answer, Document, Progress, Question, Usage, no_progress
from tenbin.runs.retrieving import Passages, Retriever, as_asked

_TEXT = TypeAdapter(str)


def gives_answer(variant: Variant) -> bool:
    return variant.outside or variant.model != NO_MODEL


def gives_passages(variant: Variant, question: Question) -> bool:
    """Whether it does or, for a Python function, may."""
    retrieves = variant.documents or variant.python or (variant.http and variant.http.contexts)
    return bool(retrieves) or _given_passages(variant, question) is not None


def _given_passages(variant: Variant, question: Question) -> Passages | None:
    if variant.contexts and standard_column(variant.contexts) == "contexts":
        return parse_passages(question.column(variant.contexts)) or question.contexts
    if variant.contexts:
        return parse_passages(question.column(variant.contexts))
    return None if variant.outside else question.contexts


class Answerer:
    def __init__(
        self, gateway: Gateway, corpora: Mapping[str, Sequence[Document]], progress: Progress = no_progress
    ) -> None:
        self._gateway = gateway
        self._retriever = Retriever(gateway, corpora, progress)
        self._gold = Gold(None)

    async def answer(self, variant: Variant, question: Question, repeat: int = 0) -> Answer:
        """A failure is returned as the answer's `error`."""
        passages = None
        try:
            if variant.documents:
                passages = await self._retriever.passages(variant, question)
            elif (given := _given_passages(variant, question)) is not None:
                passages = self._gold.mark(question, given)
            if variant.external:
                said, own, usage = await self._ask_system(variant.external, question, repeat)
                return Answer(text=said, contexts=passages if own is None else own, usage=usage)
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
            return await self._gateway.compute(work, (as_asked(question), passages), _TEXT), Usage(cost=0)
        request = answer_request(variant, question, passages, repeat)
        return await self._gateway.chat(request, partial(_read_answer, variant), "answer")

    async def _ask_system(self, system: System, question: Question, repeat: int) -> tuple[str, Passages | None, Usage]:
        inputs = question.columns | question.model_dump(mode="json", include={"id", "question", "history", "category"})
        text, passages, usage = await self._gateway.ask_system(system, inputs, repeat, _read_system)
        return text, passages and self._gold.mark(question, passages), usage


def _read_system(reply: SystemReply) -> tuple[str, Passages | None, Usage]:
    if reply.answer is None or isinstance(reply.answer, dict):
        raise ModelError("The system's answer is not text: {text}", text=as_text(reply.answer)[:200])
    try:
        return as_text(reply.answer), parse_passages(reply.contexts), Usage(latency=reply.latency)
    except InputError as error:
        raise ModelError("The system's passages cannot be read: {cause}", cause=error) from None


def _read_answer(variant: Variant, reply: Reply) -> tuple[str, Usage]:
    """An answer is judged as its reader would get it, a refusal or one ended by `max_tokens` too."""
    text = reply.text or reply.refusal or ""
    if is_remote(variant.model):
        if reply.cut_off and not (text and variant.max_tokens):
            raise Unreadable("The reply was cut off by the token limit.")
        if not text:
            raise Unreadable("The reply was empty.")
    return text, reply.usage

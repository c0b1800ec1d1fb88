"""Asking a model for a draft, and for a second look at it."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Protocol

import yaml
from pydantic import JsonValue

from tenbin.config import render
from tenbin.ingest import cell_text
from tenbin.metrics.briefing import fence
from tenbin.models.address import is_remote
from tenbin.models.chat import Reply, Request, Unreadable
from tenbin.models.gateway import Gateway
from tenbin.models.replies import object_schema, read_object
from tenbin.rag.prompt import format_passages
from tenbin.rag.tokenize import tokenize
from tenbin.text import Language
from tenbin.workflows.generate.screening import Cause, Draft, is_question
from tenbin.workflows.generate.topics import Topic

_TEXT: JsonValue = {"type": "string"}
_FLAG: JsonValue = {"type": "boolean"}
_DRAFT = object_schema("draft", evidence=_TEXT, question=_TEXT, reference=_TEXT)
_CHECK = object_schema("check", reason=_TEXT, supported=_FLAG, stands_alone=_FLAG)
_SHORT_REPLY = 80  # tokens
_QUOTED_SHARE = 0.8  # of the terms that a local model's answer adds to the question


class Writer(Protocol):
    async def write(self, topic: Topic) -> Draft: ...

    async def objection(self, topic: Topic, draft: Draft) -> Cause | None: ...


def writer_for(gateway: Gateway, model: str, seed: int) -> Writer:
    return (_InJson if is_remote(model) else _StepByStep)(gateway, model, seed)


class _InJson:
    """One call writes the whole draft, and another checks it against the passage."""

    def __init__(self, gateway: Gateway, model: str, seed: int) -> None:
        self._gateway, self._model, self._seed = gateway, model, seed

    async def write(self, topic: Topic) -> Draft:
        request = self._request(topic, "write", {"focus": topic.focus_text}, _DRAFT)
        return await self._gateway.chat(request, _read_draft, "draft")

    async def objection(self, topic: Topic, draft: Draft) -> Cause | None:
        request = self._request(topic, "check", draft._asdict(), _CHECK)
        return await self._gateway.chat(request, _read_check, "draft check")

    def _request(self, topic: Topic, task: str, texts: Mapping[str, str], schema: dict[str, JsonValue]) -> Request:
        messages = (
            {"role": "system", "content": _prompts(topic.language)[task]},
            {"role": "user", "content": fence({"passage": format_passages([topic.passage]), **texts})},
        )
        return Request(model=self._model, messages=messages, json_schema=schema, seed=self._seed)


class _StepByStep:
    """The evidence is the topic's own line. The model asks about it, then answers from the whole passage.

    Small models cannot judge a draft, so the check is that their answer leads back to that line.
    """

    def __init__(self, gateway: Gateway, model: str, seed: int) -> None:
        self._gateway, self._model, self._seed = gateway, model, seed

    async def write(self, topic: Topic) -> Draft:
        subject = " > ".join(topic.passage.heading) or Path(topic.document.path).stem
        question = await self._line(topic, "ask", topic=subject, focus=topic.focus_in_words)
        if not is_question(question):
            return Draft(topic.focus_text, question, "")
        reference = await self._line(topic, "answer", passage=topic.passage.text, question=question)
        return Draft(topic.focus_text, question, reference)

    async def objection(self, topic: Topic, draft: Draft) -> Cause | None:
        added = set(tokenize(draft.reference)) - set(tokenize(draft.question))
        quoted = added & set(tokenize(draft.evidence))
        return None if quoted and len(quoted) >= _QUOTED_SHARE * len(added) else "unsupported"

    async def _line(self, about: Topic, task: str, /, **values: str) -> str:
        message = {"role": "user", "content": render(_prompts(about.language)[task], values.__getitem__)}
        request = Request(model=self._model, messages=(message,), max_tokens=_SHORT_REPLY, seed=self._seed)
        return await self._gateway.chat(request, _first_line, "draft")


@cache
def _prompts(language: Language) -> dict[str, str]:
    return dict(yaml.safe_load((Path(__file__).parent / "prompts" / f"{language}.yaml").read_bytes()))


def _read_draft(reply: Reply) -> Draft:
    fields = read_object(reply, "question")
    if any(name not in fields or isinstance(fields[name], list | dict) for name in Draft._fields):
        raise Unreadable("The reply is not the JSON that was asked for: {text}", text=reply.text[:200])
    return Draft(*(cell_text(fields[name]) for name in Draft._fields))


def _read_check(reply: Reply) -> Cause | None:
    fields = read_object(reply, "supported")
    # Without Structured Outputs a model may write true as "true".
    supported, stands_alone = (str(fields.get(name)).lower() for name in ("supported", "stands_alone"))
    if not {supported, stands_alone} <= {"true", "false"}:
        raise Unreadable("The reply is not the JSON that was asked for: {text}", text=reply.text[:200])
    return "unsupported" if supported == "false" else "not_alone" if stands_alone == "false" else None


def _first_line(reply: Reply) -> str:
    """Empty where the token limit cut it short."""
    line, line_break, _ = reply.text.partition("\n")
    if reply.cut_off and not line_break:
        return ""
    label, colon, rest = line.replace("：", ":", 1).partition(":")
    labelled = colon and label.strip("* ").lower() in ("q", "a", "question", "answer", "質問", "回答", "答え")
    return (rest if labelled else line).strip('*" ')

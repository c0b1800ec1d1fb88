"""The Chat Completions format, and the changes to it that some servers demand."""

import re
from collections.abc import Collection
from enum import StrEnum
from typing import Any

from tenbin.models.chat import Reply, Request, Token
from tenbin.models.failures import Transient, filtered
from tenbin.text import well_formed

_IMPOSSIBLE = -9999.0  # OpenAI's log-probability for it; other servers send null or -Infinity

# Values of finish_reason. Compatible servers add their own to OpenAI's.
_BLOCKED = ("content_filter", "safety", "recitation", "prohibited_content", "blocklist")
_BROKEN_OFF = ("error", "abort", "insufficient_system_resource")
_CUT_OFF = ("length", "model_length", "max_tokens")


class Change(StrEnum):
    NO_TEMPERATURE = "temperature dropped"
    NO_SEED = "seed dropped"
    COMPLETION_TOKENS = "max_tokens replaced by max_completion_tokens"
    NO_TOKEN_LIMIT = "max_completion_tokens dropped"
    NO_LOGPROBS = "logprobs dropped"
    JSON_MODE = "response_format json_schema replaced by json_object"
    NO_FORMAT = "response_format dropped"
    NO_SYSTEM = "system message moved into the user's"


_UNSUPPORTED = re.compile(
    r"unsupported|not (be )?support|n't support|unrecognized|unknown|unexpected"
    r"|not (permitted|allowed|available|enabled)"
    r"|unavailable|deprecated|only the default|(supported|enabled) only|only support|must be one of|must be ['\"\\]"
    r"|invalid (parameter|schema)",
    re.I,
)


def chat_body(request: Request, learnt: Collection[Change]) -> tuple[dict[str, Any], list[Change]]:
    """The request's body, and those of the learnt changes that touched it."""
    applied = []

    def needs(change: Change) -> bool:
        if change in learnt:
            applied.append(change)
        return change in learnt

    messages = list(request.messages)
    if messages[0]["role"] == "system" and needs(Change.NO_SYSTEM):
        system, first, *rest = messages
        messages = [first | {"content": f"{system['content']}\n\n{first['content']}"}, *rest]
    body: dict[str, Any] = {"model": request.model.partition(":")[2], "messages": messages}
    if request.temperature is not None and not needs(Change.NO_TEMPERATURE):
        body["temperature"] = request.temperature
    if request.seed is not None and not needs(Change.NO_SEED):
        body["seed"] = request.seed
    if request.max_tokens and not needs(Change.NO_TOKEN_LIMIT):
        body["max_completion_tokens" if needs(Change.COMPLETION_TOKENS) else "max_tokens"] = request.max_tokens
    if request.top_logprobs and not needs(Change.NO_LOGPROBS):
        body |= {"logprobs": True, "top_logprobs": request.top_logprobs}
    if request.json_schema and not needs(Change.NO_FORMAT):
        schema = {"name": request.json_schema["title"], "strict": True, "schema": request.json_schema}
        strict = {"type": "json_schema", "json_schema": schema}
        body["response_format"] = {"type": "json_object"} if needs(Change.JSON_MODE) else strict
    return body, applied


def changes_demanded(body: dict[str, Any], complaint: str) -> set[Change]:
    """What to do about the parameters of `body` that a refusal names as unsupported."""
    if not _UNSUPPORTED.search(complaint):
        return set()
    format_type = body.get("response_format", {}).get("type")
    format_words = r"response.format|json.?(schema|object|mode)|structured.output"
    system_words = r"role\b.{0,40}system|system.{0,3} (role|message)|developer instruction"
    remedies = [
        (Change.NO_TEMPERATURE, "temperature" in body, "temperature"),
        (Change.NO_SEED, "seed" in body, r"\bseed\b"),
        (Change.COMPLETION_TOKENS, "max_tokens" in body, "max_tokens"),
        (Change.NO_TOKEN_LIMIT, "max_completion_tokens" in body, "max_completion_tokens"),
        (Change.NO_LOGPROBS, "logprobs" in body, "logprobs"),
        (Change.JSON_MODE, format_type == "json_schema", format_words),
        (Change.NO_FORMAT, format_type == "json_object", format_words),
        (Change.NO_SYSTEM, body["messages"][0]["role"] == "system", system_words),
    ]
    return {change for change, sent, words in remedies if sent and re.search(words, complaint, re.I)}


def _alternative(token: dict[str, Any]) -> tuple[str, float]:
    return token["token"], _IMPOSSIBLE if token["logprob"] is None else max(_IMPOSSIBLE, token["logprob"])


def read_reply(completion: dict[str, Any]) -> Reply:
    """Raises LookupError, TypeError or ValueError on anything but a completion."""
    choice = well_formed(completion["choices"][0])
    finish = (choice.get("finish_reason") or "").lower()
    if finish.startswith(_BLOCKED):
        raise filtered()
    if finish.startswith(_BROKEN_OFF):
        raise Transient("The server broke off its reply ({reason}).", reason=finish)
    content = choice["message"].get("content") or ""
    if isinstance(content, list):
        content = "".join(part["text"] for part in content if part["type"] == "text")
    tokens = tuple(
        Token(
            text=token["token"],
            alternatives=tuple(_alternative(other) for other in token.get("top_logprobs") or [token]),
        )
        for token in (choice.get("logprobs") or {}).get("content") or ()
    )
    return Reply(
        text=content,
        cut_off=finish in _CUT_OFF,
        refusal=choice["message"].get("refusal") or None,
        tokens=tokens or None,
    )

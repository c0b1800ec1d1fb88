"""A gateway that pays for nothing: it counts what each uncached call would take, and makes up a reply."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import JsonValue

from tenbin.digest import digest
from tenbin.models.address import is_remote
from tenbin.models.chat import Reply, Request
from tenbin.models.gateway import Gateway
from tenbin.models.outside import System, SystemReply
from tenbin.models.prices import cost_of
from tenbin.models.remote_embedder import TEXTS_PER_CALL
from tenbin.records import Usage
from tenbin.store.journal import Call

TYPICAL_REPLY = 100  # tokens
_TYPICAL_PASSAGES = 4
_PER_MESSAGE = 4
_PER_PICTURE = 1000


def rough_tokens(text: str) -> int:
    """About four ASCII characters make a token, and Japanese takes nearly one a character."""
    ascii_count = len(text.encode("ascii", "ignore"))
    return round(ascii_count / 4 + (len(text) - ascii_count) * 0.9)


class Rehearsal(Gateway):
    keeps_results = False
    asks = 1  # made-up prose may be unreadable where a real reply would not be

    def count_embeddings(self, model: str, texts: Sequence[str]) -> None:
        for start in range(0, len(texts), TEXTS_PER_CALL):
            self._count(model, "embedding", sum(map(rough_tokens, texts[start : start + TEXTS_PER_CALL])), 0)

    async def _ask_system(self, system: System, inputs: Mapping[str, JsonValue], sample: int) -> SystemReply:
        text = _made_up(TYPICAL_REPLY, system, inputs, sample)
        return SystemReply(answer=text, contexts=[text] * _TYPICAL_PASSAGES)

    async def embed_remotely(self, model: str, texts: Sequence[str]) -> list[list[float]]:
        self.count_embeddings(model, texts)
        return [[1.0] for _ in texts]

    async def _send(self, request: Request, purpose: str) -> Reply:
        length = min(request.max_tokens or TYPICAL_REPLY, TYPICAL_REPLY)
        if is_remote(request.model):
            schema = rough_tokens(json.dumps(request.json_schema)) if request.json_schema else 0
            sent = schema + sum(_PER_MESSAGE + _content_tokens(message["content"]) for message in request.messages)
            self._count(request.model, purpose, sent, length)
        text = _made_up(length, request)
        return Reply(text=json.dumps(_instance(request.json_schema, text)) if request.json_schema else text)

    def _count(self, model: str, purpose: str, sent: int, received: int) -> None:
        cost = cost_of(model, self.settings, sent, received)
        self._record(Call(model, purpose, Usage(input_tokens=sent, output_tokens=received, cost=cost)))


def _made_up(tokens: int, *origin: object) -> str:
    """Each text differs, or the calls that judge them would be counted as one."""
    return (digest(*origin) * tokens)[: 4 * tokens]


def _content_tokens(content: Any) -> int:
    if isinstance(content, str):
        return rough_tokens(content)
    return sum(rough_tokens(part["text"]) if part["type"] == "text" else _PER_PICTURE for part in content)


def _instance(schema: Any, text: str) -> object:
    if "enum" in schema:
        return schema["enum"][0]
    match schema["type"]:
        case "object":
            return {name: _instance(inner, text) for name, inner in schema["properties"].items()}
        case "array":
            return [_instance(schema["items"], f"{index}{text[:60]}") for index in range(schema.get("minItems", 3))]
        case "string":
            return text
        case "boolean":
            return True
        case _:
            return schema.get("minimum", 1)

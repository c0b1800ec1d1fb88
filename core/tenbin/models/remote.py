"""Paid calls to one endpoint: within the budget, adapted to what it supports, and each one recorded."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from typing import Any, TypeVar

from pydantic_core import to_json

from tenbin.config import Settings
from tenbin.models.address import Address
from tenbin.models.budget import Budget, Charge
from tenbin.models.chat import Reply, Request
from tenbin.models.client import Client
from tenbin.models.failures import Refused, Transient
from tenbin.models.prices import cost_of
from tenbin.models.retries import Retrier, Stop
from tenbin.models.wire import Change, changes_demanded, chat_body, read_reply
from tenbin.records import Usage
from tenbin.store.journal import Call

T = TypeVar("T")

_HEAD_START = 0.1  # seconds
_ASSUMED_LONGEST_REPLY = 1024  # tokens, where the request sets no limit
_LARGEST_PROMPT = 200_000  # tokens; a picture's bytes would count for far more than it costs


class Remote:
    def __init__(
        self,
        address: Address,
        settings: Settings,
        stop: Stop,
        concurrency: int | None,
        budget: Budget | None,
        record: Callable[[Call], None],
    ) -> None:
        self._settings = settings
        self._stop = stop
        self._budget = budget
        self._record = record
        self._client = Client(address)
        self._retrier = Retrier(address.config, stop, concurrency)
        self._learnt: dict[str, set[Change]] = defaultdict(set)
        self._scouts: dict[object, asyncio.Event] = {}

    async def chat(self, request: Request, purpose: str) -> Reply:
        learnt = self._learnt[request.model]
        kind = (request.model, bool(request.json_schema), bool(request.top_logprobs))

        async def attempt() -> Reply:
            scouting = await self._follow_scout(request.model, kind)
            while True:
                body, applied = chat_body(request, learnt)
                timer = scouting and asyncio.get_running_loop().call_later(_HEAD_START, scouting.set)
                try:
                    longest = request.max_tokens or _ASSUMED_LONGEST_REPLY
                    reply, usage = await self._pay(request.model, purpose, body, longest, read_reply)
                except Refused as refusal:
                    if not (changes := changes_demanded(body, refusal.body) - set(applied)):
                        raise
                    learnt.update(changes)
                    if timer:
                        timer.cancel()
                else:
                    if scouting:
                        scouting.set()
                    notes = tuple(f"{request.model}: {change}" for change in applied)
                    return reply.model_copy(update={"usage": usage, "adaptations": notes})

        return await self._retrier.call(attempt, leads_to_more=not request.json_schema)

    async def embed(self, model: str, texts: Sequence[str]) -> list[list[float]]:
        def read(response: dict[str, Any]) -> list[list[float]]:
            rows = sorted(response["data"], key=lambda row: row.get("index", 0))
            return [list(map(float, row["embedding"])) for row, _ in zip(rows, texts, strict=True)]

        body = {"model": model.partition(":")[2], "input": list(texts), "encoding_format": "float"}
        vectors, _ = await self._retrier.call(lambda: self._pay(model, "embedding", body, 0, read))
        return vectors

    async def close(self) -> None:
        await self._client.close()

    async def _follow_scout(self, model: str, kind: object) -> asyncio.Event | None:
        """The first request of a kind gets a head start, so that a bad key or parameter is met only once."""
        if kind in self._scouts:
            await self._scouts[kind].wait()
            return None
        self._scouts[kind] = asyncio.Event()
        # The price list loads while the first replies are awaited.
        asyncio.get_running_loop().call_later(2 * _HEAD_START, cost_of, model, self._settings, 0, 0)
        return self._scouts[kind]

    async def _pay(
        self, model: str, purpose: str, body: dict[str, Any], longest: int, read: Callable[[dict[str, Any]], T]
    ) -> tuple[T, Usage]:
        kind = (model, purpose)
        reservation: Any = nullcontext(Charge())
        if self._budget:
            # No token is shorter than a byte.
            worst_case = cost_of(model, self._settings, min(len(to_json(body)), _LARGEST_PROMPT), longest)
            reservation = self._budget.reserve(kind, worst_case or 0)
        async with reservation as charge:
            self._stop.check()
            started = time.monotonic()
            path = "/chat/completions" if "messages" in body else "/embeddings"
            try:
                response = await self._retrier.watch(self._client.post(path, body, model), kind, model)
            except Transient as failure:
                charge.cost = None if failure.maybe_billed else 0
                raise
            usage = self._usage(model, response, time.monotonic() - started)
            charge.cost = usage.cost
        self._record(Call(model, purpose, usage))
        try:
            return read(response), usage
        except (LookupError, TypeError, ValueError, AttributeError):
            raise Transient(
                "{model} sent a reply of an unknown form: {text}", model=model, text=str(response)[:200]
            ) from None

    def _usage(self, model: str, response: dict[str, Any], latency: float) -> Usage:
        with suppress(LookupError, TypeError, ValueError):
            counts = response["usage"]
            sent, cached = (
                int(counts["prompt_tokens"]),
                (counts.get("prompt_tokens_details") or {}).get("cached_tokens"),
            )
            # Some servers count a model's thinking in the total only, and bill it as output.
            received = max(int(counts.get("completion_tokens") or 0), int(counts.get("total_tokens") or 0) - sent)
            if sent > 0:  # a server that does not count says 0
                cost = cost_of(model, self._settings, sent, received, int(cached or 0))
                return Usage(input_tokens=sent, output_tokens=received, latency=latency, cost=cost)
        return Usage(latency=latency)

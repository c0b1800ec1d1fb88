"""The one way in which a job reaches any model: cached, shared, paced and accounted for."""

import asyncio
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self, TypeVar

from pydantic import JsonValue, TypeAdapter

from tenbin.config import Settings
from tenbin.digest import digest
from tenbin.errors import InputError, ModelError, RunStopped
from tenbin.models.address import LOCAL, is_remote, locate
from tenbin.models.batching import Batcher, Work
from tenbin.models.budget import Budget
from tenbin.models.chat import Reply, Request, Unreadable
from tenbin.models.hub import model_identity
from tenbin.models.memory import Memory
from tenbin.models.outside import System, SystemReply, Systems
from tenbin.models.prices import require_price
from tenbin.models.retries import Stop
from tenbin.store import Store
from tenbin.store.journal import Call
from tenbin.text import without_thinking

if TYPE_CHECKING:
    from tenbin.models.remote import Remote

T = TypeVar("T")
Item = TypeVar("Item")

_LOCAL_BATCH = 16
_JSON_REMINDER = "\n\nReply with one complete JSON object in the form asked for, and nothing else. Keep it short."


@dataclass(frozen=True)
class Limits:
    budget: float | None = None  # US dollars
    concurrency: int | None = None  # the most requests in flight to each endpoint

    def __post_init__(self) -> None:
        if not (self.budget is None or self.budget >= 0) or not (self.concurrency is None or self.concurrency >= 1):
            raise InputError("The budget must be 0 or more, and the concurrency 1 or more.")


def check_models(models: Iterable[str], settings: Settings, limits: Limits) -> None:
    """Refuse, before anything is paid for, a model whose key or needed price is missing."""
    for model in filter(is_remote, models):
        locate(model, settings).key  # noqa: B018
        if limits.budget is not None:
            require_price(model, settings)


def identity(model: str, settings: Settings) -> object:
    """Tells apart two models of one name: on two servers, or in a folder whose files have changed."""
    return (locate(model, settings).url, model) if is_remote(model) else model_identity(model)


class Gateway:
    """Open it with `async with`. `job` names its calls in the store: a run's id, or any other label."""

    keeps_results = True
    asks = 4  # the most times that one request is made for a readable reply

    def __init__(
        self, store: Store, settings: Settings, job: str, limits: Limits | None = None, *, fresh: bool = False
    ) -> None:
        self.store = store
        self.settings = settings
        self.job = job
        self.stop = Stop()
        self._limits = limits or Limits()
        self._fresh = fresh
        self._budget = None if self._limits.budget is None else Budget(self._limits.budget)
        self._remotes: dict[str, Remote] = {}
        self._identities: dict[str, object] = {}
        self._systems = Systems(self.stop, self._limits.concurrency)
        self._worker = Batcher()
        self.stop.listeners.append(self._worker.fail_waiting)

    async def __aenter__(self) -> Self:
        self.memory = self._open_memory()
        return self

    def _open_memory(self) -> Memory:
        return Memory(self.store, self.job, self.stop, fresh=self._fresh, keep=self.keeps_results)

    async def __aexit__(self, *_: object) -> None:
        self.stop.set(RunStopped("The job has ended."))
        try:
            await self.memory.close()
        finally:
            await asyncio.gather(
                self._worker.close(), self._systems.close(), *(remote.close() for remote in self._remotes.values())
            )

    def identity(self, model: str) -> object:
        if model not in self._identities:
            self._identities[model] = identity(model, self.settings)
        return self._identities[model]

    async def chat(self, request: Request, read: Callable[[Reply], T], purpose: str) -> T:
        """What `read` makes of the model's reply. Where it raises Unreadable, the model is asked again."""

        async def valid_reply() -> str:
            asked = request
            for attempt in range(1, self.asks + 1):
                reply = await self._send(asked, purpose)
                reply = reply.model_copy(update={"text": without_thinking(reply.text)})
                try:
                    read(reply)
                except Unreadable as problem:
                    cause, asked = problem, _asked_again(request, attempt)
                else:
                    return reply.model_dump_json(exclude_defaults=True)
            raise ModelError("{cause} (asked {count} times)", cause=cause, count=self.asks)

        key = digest(self.identity(request.model), request.model_dump(exclude_defaults=True, exclude={"model"}))
        reply = Reply.model_validate_json(await self.memory.once(key, valid_reply))
        self.memory.entries.adaptations.update(reply.adaptations)
        return read(reply)

    async def compute(self, work: Work[Item, T], item: Item, codec: TypeAdapter[T]) -> T:
        """Local work on one item, batched with others' and cached by the work's name and the item."""

        async def encoded() -> str:
            return codec.dump_json(await self._locally(work, item), exclude_defaults=True).decode()

        return codec.validate_json(await self.memory.once(digest(work.name, item), encoded))

    async def ask_system(
        self, system: System, inputs: Mapping[str, JsonValue], sample: int, read: Callable[[SystemReply], T]
    ) -> T:
        """What `read` makes of the reply. Tenbin cannot see such a system change, so only this job reuses it."""

        async def valid_reply() -> str:
            reply = await self._ask_system(system, inputs, sample)
            read(reply)
            return reply.model_dump_json()

        key = digest(self.job, system, inputs, sample)
        return read(SystemReply.model_validate_json(await self.memory.once(key, valid_reply)))

    async def embed_remotely(self, model: str, texts: Sequence[str]) -> list[list[float]]:
        return await self._remote(model).embed(model, texts)

    async def _send(self, request: Request, purpose: str) -> Reply:
        if is_remote(request.model):
            return await self._remote(request.model).chat(request, purpose)
        reply = await self._locally(Work((LOCAL, request.model), _generate, _LOCAL_BATCH), request)
        self._record(Call(request.model, purpose, reply.usage))
        return reply

    async def _ask_system(self, system: System, inputs: Mapping[str, JsonValue], sample: int) -> SystemReply:
        return await self._systems.ask(system, inputs)

    async def _locally(self, work: Work[Item, T], item: Item) -> T:
        self.stop.check()
        with self.stop.catching():
            return await self._worker.submit(work, item)

    def _remote(self, model: str) -> "Remote":
        from tenbin.models.remote import Remote

        self.stop.check()
        address = locate(model, self.settings)
        if address.name not in self._remotes:
            with self.stop.catching():
                self._remotes[address.name] = Remote(
                    address, self.settings, self.stop, self._limits.concurrency, self._budget, self._record
                )
        return self._remotes[address.name]

    def _record(self, call: Call) -> None:
        self.memory.entries.calls.append(call)


def _generate(requests: Sequence[Request]) -> list[Reply | ModelError]:
    from tenbin.models.local_chat import generate

    return generate(requests)


def _asked_again(request: Request, attempt: int) -> Request:
    """At temperature 0 the very same request would only get the same reply."""
    *earlier, last = request.messages
    if request.json_schema and isinstance(last["content"], str):
        last = last | {"content": last["content"] + _JSON_REMINDER}
    seed = None if request.seed is None else request.seed + 1000 * attempt
    return request.model_copy(update={"messages": (*earlier, last), "seed": seed})

"""A job's calls to a team's own systems: paced and retried like a model's, and remembered for this job alone."""

import asyncio
from collections.abc import Mapping
from typing import TYPE_CHECKING

from pydantic import JsonValue

from tenbin.config.systems import HttpSystem, PythonSystem
from tenbin.models.retries import Retrier, Stop
from tenbin.records import Record
from tenbin.text import well_formed

if TYPE_CHECKING:
    from tenbin.models.systems import HttpCaller, PythonCaller

System = HttpSystem | PythonSystem


class SystemReply(Record):
    answer: JsonValue
    contexts: JsonValue = None
    latency: float | None = None


class Systems:
    def __init__(self, stop: Stop, concurrency: int | None) -> None:
        self._stop = stop
        self._concurrency = concurrency
        self._open: dict[str, tuple[HttpCaller | PythonCaller, Retrier]] = {}

    async def ask(self, system: System, inputs: Mapping[str, JsonValue]) -> SystemReply:
        caller, retrier = self._connect(system)

        async def attempt() -> SystemReply:
            answer, contexts, latency = await retrier.watch(caller(inputs), None, caller.name)
            return SystemReply(answer=well_formed(answer), contexts=well_formed(contexts), latency=latency)

        return await retrier.call(attempt)

    async def close(self) -> None:
        await asyncio.gather(*(caller.close() for caller, _ in self._open.values()))

    def _connect(self, system: System) -> "tuple[HttpCaller | PythonCaller, Retrier]":
        from tenbin.models.systems import HttpCaller, PythonCaller

        self._stop.check()
        if (key := system.model_dump_json()) not in self._open:
            concurrency = self._concurrency or system.max_concurrency
            with self._stop.catching():
                caller = HttpCaller(system) if isinstance(system, HttpSystem) else PythonCaller(system, concurrency)
            self._open[key] = caller, Retrier(system, self._stop, concurrency)
        return self._open[key]

"""`tenbin.Guard`."""

import asyncio
import inspect
import time
import uuid
import weakref
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import Any, Self

from pydantic_core import to_jsonable_python

from tenbin.config import Judge, Settings, load_settings
from tenbin.config.monitor import Monitor
from tenbin.errors import InputError
from tenbin.ingest import parse_history, parse_passages
from tenbin.metrics import build_metrics, with_steps
from tenbin.metrics.build import lacks_steps
from tenbin.models.gateway import Gateway, Limits
from tenbin.records import Exchange
from tenbin.store import Store
from tenbin.sync import run_sync
from tenbin.text import well_formed
from tenbin.workflows.guard.bench import Bench
from tenbin.workflows.guard.logbook import JOB, Logbook
from tenbin.workflows.guard.verdicts import Attempt, GuardResult
from tenbin.workflows.monitoring.judging import MetricChoice, judge_keys, production_judge

# One text, or a list of texts, of objects with `text` and `source`, or of LangChain documents.
Contexts = str | Sequence[object] | None
# Given None for the first answer, and the judge's feedback for each later one.
Generate = Callable[[str | None], str | None]
AsyncGenerate = Callable[[str | None], Awaitable[str | None] | str | None]


class Guard:
    """Passes a live answer only if every metric has judged and passed it. Make one, and share it freely.

    `timeout` is the seconds that judging one answer may take. Nothing is stored unless `monitor` names one.
    """

    def __init__(
        self,
        metrics: MetricChoice | Sequence[MetricChoice] = (),
        *,
        judge: str | None = None,
        monitor: str | None = None,
        timeout: float = 30,
    ) -> None:
        if not timeout > 0:
            raise InputError("The time limit must be more than 0 seconds.")
        store, settings = Store(), load_settings()
        chosen = production_judge(Judge.check(judge_keys(metrics, judge), "Guard"), store, settings, Limits(), Path())
        if any(map(lacks_steps, chosen.metrics)):
            chosen = run_sync(_with_stored_steps(chosen, store, settings))
        built = build_metrics(chosen)
        self._logbook = None
        if monitor is not None:
            name = Monitor.check({"name": monitor}, "monitor").name
            self._logbook = Logbook(store, name, [metric.info for metric in built])
        self._bench = Bench(store, settings, built, timeout, self._logbook)
        weakref.finalize(self, self._bench.close).atexit = False

    def check(self, question: str, answer: str | None, contexts: Contexts = None, **about: Any) -> GuardResult:
        """Judge one answer. `about` may give `history` and `prompt_version`."""
        return self.regenerate(question, lambda _: answer, contexts, times=0, **about)

    async def acheck(self, question: str, answer: str | None, contexts: Contexts = None, **about: Any) -> GuardResult:
        async def given(_: str | None) -> str | None:
            return answer

        return await self.aregenerate(question, given, contexts, times=0, **about)

    def regenerate(
        self, question: str, generate: Generate, contexts: Contexts = None, *, times: int = 2, **about: Any
    ) -> GuardResult:
        """Call `generate(None)`, and then `generate(feedback)` up to `times` times while the judge finds fault."""

        async def write(feedback: str | None) -> object:
            if inspect.iscoroutine(answer := generate(feedback)):
                answer.close()
                raise InputError("`generate` is async. Use `await guard.aregenerate(...)`.")
            return answer

        async def wait(verdict: Future[Attempt]) -> Attempt:
            return verdict.result()

        return _finished(self._attempts(_exchange(question, contexts, **about), write, wait, times))

    async def aregenerate(
        self, question: str, generate: AsyncGenerate, contexts: Contexts = None, *, times: int = 2, **about: Any
    ) -> GuardResult:
        """As `regenerate`. A `generate` that is not async runs on a thread."""

        async def write(feedback: str | None) -> object:
            if inspect.iscoroutinefunction(generate):
                return await generate(feedback)
            answer = await asyncio.to_thread(generate, feedback)
            return await answer if inspect.isawaitable(answer) else answer

        return await self._attempts(_exchange(question, contexts, **about), write, asyncio.wrap_future, times)

    def flush(self, timeout: float = 30) -> bool:
        """Wait for the verdicts so far to reach the monitor, and say whether they have."""
        return self._logbook is None or self._logbook.flush(timeout)

    def close(self) -> None:
        """Flush, and let go of the connections. A program's end does the same."""
        self.flush()
        if closing := self._bench.close():
            closing.result()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    async def _attempts(
        self,
        asked: Exchange,
        write: Callable[[str | None], Awaitable[object]],
        wait: Callable[[Future[Attempt]], Awaitable[Attempt]],
        times: int,
    ) -> GuardResult:
        if times < 0:
            raise InputError("`times` must be 0 or more.")
        attempts: list[Attempt] = []
        while not attempts or (attempts[-1].feedback and len(attempts) <= times):
            answer = await write(attempts[-1].feedback if attempts else None)
            if not isinstance(answer, str | None):
                raise InputError("An answer must be text, but this is a {kind}.", kind=type(answer).__name__)
            exchange = asked.model_copy(update={"answer": _plain(answer) if answer and answer.strip() else None})
            # Only the first answer is the prompt's own work: logging a repaired one would hide a drop.
            attempts.append(await wait(self._bench.submit(exchange, log=not attempts)))
        return GuardResult.of(*attempts)


def _finished(coroutine: Coroutine[Any, Any, GuardResult]) -> GuardResult:
    """Run, on this thread and with no event loop, a coroutine whose steps all block instead of suspending."""
    try:
        while True:
            coroutine.send(None)
    except StopIteration as end:
        result: GuardResult = end.value
        return result


def _exchange(
    question: str, contexts: Contexts, *, history: Sequence[object] = (), prompt_version: object = None
) -> Exchange:
    if not isinstance(question, str):
        raise InputError("A question must be text, but this is a {kind}.", kind=type(question).__name__)
    return Exchange(
        time=time.time(),
        id=uuid.uuid4().hex,
        question=_plain(question),
        contexts=parse_passages(_plain([contexts] if isinstance(contexts, str) else contexts)),
        history=parse_history(_plain(history)),
        prompt_version=None if prompt_version is None else str(prompt_version),
    )


def _plain(value: object) -> Any:
    """As JSON values. Half a character, as when an emoji is cut, could be neither sent nor stored."""
    return well_formed(to_jsonable_python(value, fallback=lambda other: getattr(other, "__dict__", str(other))))


async def _with_stored_steps(judge: Judge, store: Store, settings: Settings) -> Judge:
    """Through the cache, so that every process and the monitor judge by the same steps."""
    async with Gateway(store, settings, JOB) as gateway:
        return await with_steps(judge, gateway)

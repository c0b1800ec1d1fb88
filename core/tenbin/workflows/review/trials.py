"""Putting every contestant of a bake-off to every case, through the gateway."""

import asyncio
import itertools
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import TypeVar

from tenbin.errors import ModelError, RunStopped, SetupError, TenbinError
from tenbin.metrics import Case, build_metrics, with_steps
from tenbin.models.address import is_remote
from tenbin.models.chat import Reply, Request
from tenbin.models.gateway import Gateway
from tenbin.models.rehearsal import Rehearsal
from tenbin.records import Progress, Score
from tenbin.workflows.review.contestants import Contestant

T = TypeVar("T")

_WORKERS = 256
_STRIDE = 1000  # more than any judge's own samples, so that no repeat shares a reply with another


@dataclass
class Trial:
    """One verdict, and what each reply behind it cost when it was first paid for."""

    repeat: int
    score: Score = field(default_factory=lambda: Score(status="unscored"))
    costs: list[float | None] = field(default_factory=list)


_trial: ContextVar[Trial | None] = ContextVar("trial", default=None)


class TrialGateway(Gateway):
    """Asks anew for each repeat, and prices cached replies too: a judge is no cheaper for having been run before."""

    async def chat(self, request: Request, read: Callable[[Reply], T], purpose: str) -> T:
        if (trial := _trial.get()) is None:
            return await super().chat(request, read, purpose)
        if shift := _STRIDE * trial.repeat:
            seed = None if request.seed is None else request.seed + shift
            request = request.model_copy(update={"sample": request.sample + shift, "seed": seed})
        value, reply = await super().chat(request, lambda reply: (read(reply), reply), purpose)
        trial.costs.append(reply.usage.cost if is_remote(request.model) else 0)
        return value


class TrialRehearsal(TrialGateway, Rehearsal):
    pass


async def run_trials(
    gateway: Gateway, contestants: Sequence[Contestant], cases: Sequence[Case], repeats: int, progress: Progress
) -> tuple[list[list[list[Trial]]], TenbinError | None]:
    """Trials by [contestant][case][repeat], and what stopped them early, if anything did."""
    metrics = [build_metrics(await with_steps(each.judge, gateway))[0] for each in contestants]
    trials = [[[Trial(repeat) for repeat in range(repeats)] for _ in cases] for _ in contestants]
    # Case by case, so that a budget which runs out leaves every contestant with about the same cases.
    work = itertools.product(range(repeats), range(len(cases)), range(len(contestants)))
    done, total = itertools.count(1), repeats * len(cases) * len(contestants)
    stops: list[TenbinError] = []

    async def worker() -> None:
        for repeat, case, contestant in work:
            trial = trials[contestant][case][repeat]
            _trial.set(trial)
            try:
                trial.score = await metrics[contestant].score(cases[case], gateway)
            except ModelError as error:
                trial.score = Score(status="unscored", reason=str(error))
                if isinstance(error, RunStopped):
                    stops.append(error)
            progress("Judging", next(done), total)

    await asyncio.gather(*(worker() for _ in range(_WORKERS)))
    for stop in stops:
        if isinstance(stop, SetupError):
            raise stop
    return trials, next(iter(stops), None)

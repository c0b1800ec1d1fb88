"""The operator's cap on what work that a browser starts may spend."""

import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

from tenbin.config import (
    Settings,
)
from tenbin.errors import InputError
from tenbin.models.address import is_remote
from tenbin.models.gateway import Limits
from tenbin.models.prices import cost_of
from tenbin.runs.background import Job
from tenbin.store import Store, list_runs
from tenbin.store.runs import new_run_id, run_lock
from tenbin.store.spending import committed_since, record_allowance


def limits_for(store: Store, settings: Settings, budget: float | None = None) -> Limits:
    """The least of the user's budget, the operator's for one job, and what is left of the month's.

    Start work through `allowance` or `start_within_limits`, which also keep that sum from other jobs.
    """
    caps = [budget, settings.dashboard.budget]
    if (monthly := settings.dashboard.monthly_budget) is not None:
        month = datetime.now(UTC).replace(day=1, hour=0, minute=0, second=0, microsecond=0)
        caps.append(max(0.0, monthly - committed_since(store, month.timestamp())))
    return Limits(min((cap for cap in caps if cap is not None), default=None))


def start_within_limits(
    store: Store, settings: Settings, models: Collection[str], budget: float | None, start: Callable[[Limits], Job]
) -> Job:
    """Call `start`, which launches a run or a tuning on these models, with what it may spend."""
    with store.lock("spending"):
        limits, since = _granted(store, settings, models, budget), time.time()
        before = {run.id for run in list_runs(store) if run.state == "running"}
        run = start(limits)
        if run.id not in before:  # a second click leaves the first one's allowance as it is
            _hold(store, settings, run.id, since, limits)
        return run


@contextmanager
def allowance(
    store: Store, settings: Settings, purpose: str, models: Collection[str], budget: float | None = None
) -> Iterator[tuple[str, Limits]]:
    """A job's name and limits for a Gateway, for work on these models that the page waits for."""
    job = f"{purpose}-{new_run_id()}"
    with run_lock(store, job, timeout=-1):
        with store.lock("spending"):
            limits = _granted(store, settings, models, budget)
            _hold(store, settings, job, time.time(), limits)
        yield job, limits


def _granted(store: Store, settings: Settings, models: Collection[str], budget: float | None) -> Limits:
    limits = limits_for(store, settings, budget)
    if limits.budget is None:
        return limits
    if all(cost_of(model, settings, 1, 1) == 0 for model in models if is_remote(model)):
        return Limits(0)
    if limits.budget == 0:
        raise InputError(
            "There is no budget left for paid models. Wait for running jobs to end, or ask the operator to raise "
            "the budget under [dashboard] in tenbin.toml."
        )
    return limits


def _hold(store: Store, settings: Settings, job: str, since: float, limits: Limits) -> None:
    if limits.budget and settings.dashboard.monthly_budget is not None:
        record_allowance(store, job, since, limits.budget)

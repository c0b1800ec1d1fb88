"""Having G-Eval's steps written before a run is stored, so that they are among its inputs."""

from dataclasses import replace

from tenbin.config import Judge, Settings
from tenbin.metrics import build_metrics, with_steps
from tenbin.metrics.build import lacks_steps
from tenbin.models.gateway import Gateway, Limits
from tenbin.runs.plan import Plan
from tenbin.store import Store
from tenbin.store.journal import cost_of_job
from tenbin.sync import run_sync


def write_steps(store: Store, plan: Plan, settings: Settings, run_id: str, limits: Limits) -> tuple[Plan, Limits]:
    """The completed plan, and what is left of the budget. Steps come from the cache even in a fresh run."""
    if not any(map(lacks_steps, plan.experiment.judge.metrics)):
        return plan, limits

    async def write() -> Judge:
        async with Gateway(store, settings, run_id, limits) as gateway:
            return await with_steps(plan.experiment.judge, gateway)

    with store.lock("steps"):  # two processes would each get steps of their own
        judge = run_sync(write())
    if limits.budget is not None:
        limits = replace(limits, budget=max(0, limits.budget - cost_of_job(store, run_id)))
    experiment = plan.experiment.model_copy(update={"judge": judge})
    return replace(plan, experiment=experiment, metrics=build_metrics(judge)), limits

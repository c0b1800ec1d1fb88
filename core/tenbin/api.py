"""The functions behind `import tenbin` that take a file where the layers below take a plan."""

from pathlib import Path

from tenbin.records import Progress, no_progress
from tenbin.runs import Estimate, Limits, estimate_plan, plan_file, run_plan
from tenbin.store import Run, Store


def run(
    file: str | Path,
    *,
    fresh: bool = False,
    budget: float | None = None,
    concurrency: int | None = None,
    progress: Progress = no_progress,
) -> Run:
    """Run an experiment, or resume its unfinished run. `Run.complete` says whether every row was scored."""
    return run_plan(
        Store(), plan_file(Path(file), progress), Limits(budget, concurrency), fresh=fresh, progress=progress
    )


def estimate(file: str | Path, *, fresh: bool = False) -> Estimate:
    """The paid calls, tokens and cost that `run` would take. Nothing is paid."""
    return estimate_plan(Store(), plan_file(Path(file)), fresh=fresh)

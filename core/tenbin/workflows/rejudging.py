"""Judging a stored run again, as a new run with the same answers."""

from collections.abc import Sequence
from pathlib import Path

from tenbin.config import Judge, load_experiment
from tenbin.config.judges import Item, name_of
from tenbin.metrics import catalogue
from tenbin.metrics.sources import with_items, with_models
from tenbin.records import Progress, no_progress
from tenbin.runs import Limits, Plan, plan_rejudging, run_plan
from tenbin.runs.plan import read_judge
from tenbin.store import Run, Store, find_run
from tenbin.workflows.judges import saved_judges


def rejudge(
    experiment: str,
    *,
    run: str | None = None,
    metrics: Sequence[str] = (),
    model: str | None = None,
    file: str | Path | None = None,
    fresh: bool = False,
    budget: float | None = None,
    concurrency: int | None = None,
    progress: Progress = no_progress,
) -> Run:
    """Judge the answers of an experiment's run (by default the latest) again. No variant is asked.

    The judge is the run's own, or that of the experiment in `file`; `metrics` and `model` replace its own.
    """
    store = Store()
    plan = rejudging_plan(store, find_run(store, experiment, run), metrics, model, Path(file) if file else None)
    return run_plan(store, plan, Limits(budget, concurrency), fresh=fresh, progress=progress)


def rejudging_plan(store: Store, run: Run, metrics: Sequence[str], model: str | None, file: Path | None) -> Plan:
    """For a caller who may read files: a metric may be a path, from the working folder."""
    judge = read_judge(load_experiment(file).judge, file.parent) if file else run.spec.experiment.judge
    judge = read_judge(choose_metrics(store, judge, metrics), Path.cwd())
    return plan_rejudging(store, run, read_judge(judged_by(judge, model), Path.cwd()) if model else judge)


def choose_metrics(store: Store, judge: Judge, names: Sequence[str]) -> Judge:
    """A name means a saved judge's current version, else the metric that `judge` has by it, else the catalogue's."""
    saved = saved_judges(store).keys() - catalogue.ENTRIES.keys()
    own: dict[str, Item] = {name_of(item): item for item in judge.metrics}
    return with_items(judge, [name if name in saved else own.get(name, name) for name in names])


def judged_by(judge: Judge, model: str) -> Judge:
    """With one model for every metric, also those that named their own."""
    return with_models(judge, lambda _: model)

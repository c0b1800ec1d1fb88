"""A plan that takes its answers from a stored run."""

from dataclasses import replace

from tenbin.config import Judge
from tenbin.errors import InputError
from tenbin.runs.plan import Plan, make_plan
from tenbin.store import Run, Store, load_corpus, load_questions


def plan_rejudging(store: Store, run: Run, judge: Judge) -> Plan:
    """Like any other plan, but running it asks no variant: only `judge` is called."""
    spec = run.spec
    if run.answered < run.planned:
        raise InputError(
            "Run {run} has only {answered:,} of its {planned:,} answers. Finish it with `tenbin resume {run}` first.",
            run=run.id,
            answered=run.answered,
            planned=run.planned,
        )
    corpora = {name: load_corpus(store, corpus) for name, corpus in spec.corpora.items()}
    experiment = spec.experiment.model_copy(update={"name": run.experiment, "judge": judge, "target": {}})
    plan = make_plan(experiment, load_questions(store, spec.dataset), corpora, spec.variants)
    # A target is a mean on one scale, so it carries over only where the scale does.
    before = {(info.name, info.low, info.high) for info in spec.metrics}
    kept = {info.name for info in plan.spec.metrics if (info.name, info.low, info.high) in before}
    target = {name: mean for name, mean in spec.experiment.target.items() if name in kept}
    return replace(plan, experiment=plan.experiment.model_copy(update={"target": target}), answers_from=run.id)

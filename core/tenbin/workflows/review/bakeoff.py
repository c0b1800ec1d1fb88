"""Several judges on the same labelled answers: which is the cheapest that is not shown to be worse than the best?"""

import math
import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np

from tenbin.analysis import Difference, paired_difference
from tenbin.config import load_settings
from tenbin.config.bakeoff import BakeOff, load_bake_off
from tenbin.digest import digest
from tenbin.errors import InputError, TenbinError
from tenbin.metrics import Case
from tenbin.models.address import is_remote
from tenbin.models.gateway import Limits, check_models
from tenbin.records import MetricInfo, Progress, no_progress
from tenbin.runs import Estimate
from tenbin.store import Store, find_run
from tenbin.store.labels import Task
from tenbin.store.runs import new_run_id
from tenbin.sync import run_sync
from tenbin.workflows.review.agreement import Agreement
from tenbin.workflows.review.contestants import Contestant, line_up
from tenbin.workflows.review.evidence import Labelled, gather, middle
from tenbin.workflows.review.items import case_of, passes, reviewable_metric, verdict_of
from tenbin.workflows.review.rubrics import example_test
from tenbin.workflows.review.trials import Trial, TrialGateway, TrialRehearsal, run_trials

# A judge that fails to give a verdict more often than this is neither the best nor a candidate.
MOST_UNSCORED = 0.05


@dataclass(frozen=True)
class BakeOffPlan:
    info: MetricInfo
    contestants: list[Contestant]
    repeats: int
    cases: list[Labelled]  # labelled pass or fail
    by_criterion: dict[str, dict[str, Labelled]]  # each by the texts that it shows

    @property
    def models(self) -> list[str]:
        return list(dict.fromkeys(model for each in self.contestants for model in each.metric.models))

    @property
    def shown(self) -> list[Case]:
        return [case_of(self.info, case.found.answers[0]) for case in self.cases]


@dataclass(frozen=True)
class Standing:
    contestant: Contestant
    agreement: Agreement  # on pass and fail, in the first repeat
    criteria: dict[str, Agreement]
    stability: float | None  # the share of answers with one verdict in every repeat
    cost: float | None  # US dollars for 1,000 answers, at the price of uncached calls
    failure: str | None  # the cause of its first missing verdict
    behind: Difference | None = None  # its share of right verdicts, less the best one's

    @property
    def eligible(self) -> bool:
        return self.agreement.unscored <= MOST_UNSCORED * len(self.agreement.cases)

    def to_dict(self) -> dict[str, Any]:
        def errors(found: Agreement) -> dict[str, Any]:
            counts = {name: getattr(found, name) for name in ("n", "unscored", "false_passes", "false_fails")}
            return counts | found.figures("accuracy", "kappa")

        return {
            "name": self.contestant.name,
            **errors(self.agreement),
            "criteria": {name: errors(found) for name, found in self.criteria.items()},
            "stability": self.stability,
            "cost_per_1000": self.cost,
            "behind_best": self.behind and {key: getattr(self.behind, key) for key in ("value", "ci", "p_value")},
            "metric": self.contestant.judge.metrics[0].given(),  # type: ignore[union-attr]
        }


@dataclass(frozen=True)
class BakeOffResult:
    standings: list[Standing]  # the best first
    stopped: TenbinError | None

    @property
    def best(self) -> Standing | None:
        return None if self.stopped else next((each for each in self.standings if each.eligible), None)

    @property
    def choice(self) -> Standing | None:
        """The cheapest that is not shown to be worse than the best. An unknown price counts as the most expensive."""
        close = [each for each in self.standings if each.eligible and each.behind and each.behind.verdict != "a"]
        return min(close, key=lambda each: math.inf if each.cost is None else each.cost, default=None)

    def to_dict(self) -> dict[str, Any]:
        named = {"best": self.best, "choice": self.choice}
        return {key: each and each.contestant.name for key, each in named.items()} | {
            "stopped": self.stopped and str(self.stopped),
            "judges": [each.to_dict() for each in self.standings],
        }


def bake_off(
    file: str | Path, *, budget: float | None = None, concurrency: int | None = None, progress: Progress = no_progress
) -> BakeOffResult:
    """Run the bake-off in a YAML file. Running it again pays only for what is missing."""
    store = Store()
    plan = plan_bake_off(store, load_bake_off(Path(file)))
    return run_bake_off(store, plan, f"bakeoff-{new_run_id()}", Limits(budget, concurrency), progress)


def plan_bake_off(store: Store, config: BakeOff) -> BakeOffPlan:
    run = find_run(store, config.experiment, config.run)
    info = reviewable_metric(run, config.metric)
    contestants = line_up(run, info, config)
    gathered = gather(store, run, info)
    quoted = [example_test(each.metric.info) for each in contestants]
    cases: dict[str, Labelled] = {}
    for task, labelled in gathered.items():
        for case in labelled if task.scale != "preference" and not task.criterion else ():
            if not any(test(case.found.item) for test in quoted):
                labels = [
                    label._replace(value=int(bool(passes(info, task, label.value or 0)))) for label in case.labels
                ]
                cases.setdefault(_texts_of(case), replace(case, labels=labels, example=False))
    if not cases:
        raise InputError(
            "A bake-off needs answers that people have graded on {metric}. Set up a review, or import labels.",
            metric=info.name,
        )
    chosen = random.Random(0).sample(sorted(cases), min(config.limit or len(cases), len(cases)))
    by_criterion = {
        task.criterion: {_texts_of(case): case for case in labelled}
        for task, labelled in gathered.items()
        if task.criterion
    }
    return BakeOffPlan(info, contestants, config.repeats, [cases[key] for key in chosen], by_criterion)


def estimate_bake_off(store: Store, plan: BakeOffPlan) -> Estimate:
    """Votes are counted as if they agreed, which is the fewest that they can take."""
    paid = [each for each in plan.contestants if any(map(is_remote, each.metric.models))]

    async def rehearse() -> Estimate:
        async with TrialRehearsal(store, load_settings(), new_run_id()) as gateway:
            await run_trials(gateway, paid, plan.shown, plan.repeats, no_progress)
            return Estimate.of(gateway.memory.entries.calls)

    return run_sync(rehearse())


def run_bake_off(
    store: Store, plan: BakeOffPlan, job: str, limits: Limits, progress: Progress = no_progress
) -> BakeOffResult:
    settings = load_settings()
    check_models(plan.models, settings, limits)

    async def judge() -> tuple[list[list[list[Trial]]], TenbinError | None]:
        async with TrialGateway(store, settings, job, limits) as gateway:
            return await run_trials(gateway, plan.contestants, plan.shown, plan.repeats, progress)

    trials, stopped = run_sync(judge())
    standings = [_standing(plan, *each) for each in zip(plan.contestants, trials, strict=True)]
    standings.sort(
        key=lambda each: (not each.eligible, -(accuracy.value if (accuracy := each.agreement.accuracy) else 0))
    )
    if best := BakeOffResult(standings, stopped).best:
        standings = [replace(each, behind=_against(best.agreement, each.agreement)) for each in standings]
    return BakeOffResult(standings, stopped)


def _standing(plan: BakeOffPlan, contestant: Contestant, trials: Sequence[Sequence[Trial]]) -> Standing:
    info = contestant.metric.info
    firsts = [(case, repeats[0].score) for case, repeats in zip(plan.cases, trials, strict=True)]

    def against_people(criterion: str | None) -> Agreement:
        task = Task(metric=info.name, scale="yes-no", criterion=criterion)
        labelled = (
            (plan.by_criterion[criterion].get(_texts_of(case)) if criterion else case, score) for case, score in firsts
        )
        cases = [
            replace(case, verdict=verdict_of(info, task, [score]), example=False) for case, score in labelled if case
        ]
        return Agreement(info, task, contestant.name, cases)

    verdicts = [{info.passes(trial.score.value) for trial in repeats} for repeats in trials]
    steady = [len(each) == 1 for each in verdicts if None not in each]
    scored = [trial for repeats in trials for trial in repeats if trial.score.status == "scored"]
    costs = [cost for trial in scored for cost in trial.costs]
    return Standing(
        contestant,
        against_people(None),
        {name: against_people(name) for name in info.criteria if name in plan.by_criterion},
        stability=fmean(steady) if steady and plan.repeats > 1 else None,
        cost=None if None in costs or not scored else 1000 * math.fsum(filter(None, costs)) / len(scored),
        failure=next((score.reason for _, score in firsts if score.status != "scored"), None),
    )


def _against(best: Agreement, other: Agreement) -> Difference | None:
    """One score a question, on the answers that both have judged.

    The sign test decides. The test on means is the more cautious, and here caution would favour the weaker judge.
    """
    right = defaultdict(list)
    for pair in zip(best.cases, other.cases, strict=True):
        if all(case.verdict for case in pair):
            right[pair[0].found.item.question].append(list(map(_rightness, pair)))
    if not right:
        return None
    of_best, of_other = np.array([np.mean(rows, axis=0) for rows in right.values()]).T
    signs = paired_difference((of_best > of_other) * 1.0, (of_other > of_best) * 1.0)
    return replace(paired_difference(of_best, of_other), p_value=signs.p_value, verdict=signs.verdict)


def _rightness(case: Labelled) -> float:
    return sum(weight for value, weight in middle(case.values) if case.verdict and value == case.verdict.level)


def _texts_of(case: Labelled) -> str:
    return digest(case.found.item.texts)

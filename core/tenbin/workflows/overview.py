"""Runs at a glance: each one's headline, and one variant's results over time."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from tenbin.analysis import Difference, Estimate, Floats, estimate_mean, paired_difference, question_means
from tenbin.records import MetricInfo
from tenbin.store import Run, ScoreGrid, Status, Store
from tenbin.store.results import score_grids
from tenbin.workflows.sides import Mask, Side, direction, extreme_tests, level_scale, meets_target


@dataclass(frozen=True)
class Headline:
    """On the run's first metric. Two variants are measured on the questions that both have scored, as Compare does."""

    run: Run
    metric: MetricInfo
    levels: dict[str, float]  # the pass rate, else the mean, of each variant that has a score
    test: Difference | None  # the second variant against the first, where the run is a planned comparison of two
    settled: bool  # the run has ended, and its unscored rows could not overturn the test
    on_target: list[str] | None  # the variants that meet every target; None without targets or scores for them

    @property
    def leader(self) -> str:
        """The variant that stands highest, among those that a race kept. Chance may have put it there."""
        sign = direction(self.metric)
        return max(self.levels, key=lambda name: (name not in self.run.dropped, sign * self.levels[name]))


@dataclass(frozen=True)
class Step:
    """One run in a variant's history."""

    run: Run
    metric: MetricInfo
    n: int
    level: Estimate  # the pass rate, else the mean
    changed: list[str]  # since the step before: variant keys, and "questions", "judge" and "documents"

    @property
    def comparable(self) -> bool:
        """Whether it was measured as the step before was."""
        return not {"questions", "judge"} & set(self.changed)


def headlines(store: Store, runs: Sequence[Run]) -> list[Headline]:
    wanted = [
        (run, metric)
        for run in runs
        for metric in run.spec.metrics
        if metric is run.spec.metrics[0] or metric.name in run.spec.experiment.target
    ]
    grids: dict[str, list[ScoreGrid]] = {run.id: [] for run in runs}
    for (run, _), grid in zip(wanted, score_grids(store, wanted), strict=True):
        grids[run.id].append(_head_to_head(grid))
    return [_headline(run, grids[run.id]) for run in runs]


def variant_history(store: Store, runs: Sequence[Run], variant: str, metric: str) -> list[Step]:
    """Those of the runs that scored the variant on the metric, oldest first."""
    wanted = [
        (run, info)
        for run in sorted(runs, key=lambda run: run.started)
        for info in run.spec.metrics
        if info.name == metric and variant in run.spec.variants
    ]
    steps: list[Step] = []
    for (run, info), grid in zip(wanted, score_grids(store, wanted), strict=True):
        outcomes = question_means(_outcomes(grid)[grid.variants.index(variant)])
        if len(scored := outcomes[~np.isnan(outcomes)]):
            changed = _changes(steps[-1], run, info, variant) if steps else []
            steps.append(Step(run, info, len(scored), estimate_mean(scored, *level_scale(info)), changed))
    return steps


def _headline(run: Run, grids: Sequence[ScoreGrid]) -> Headline:
    first, info = grids[0], grids[0].metric
    outcomes = _by_variant(first, _outcomes(first))
    test, settled = None, False
    if len(first.variants) == 2 and not run.spec.experiment.race and _paired(first).any():
        a, b = outcomes.values()
        test = paired_difference(a, b, *level_scale(info), higher_is_better=direction(info) > 0)
        cases = extreme_tests(info, list(_outcomes(first)), list(first.status == Status.UNSCORED))
        settled = run.state == "finished" and all(case.verdict == test.verdict for case in cases)
    targets = run.spec.experiment.target
    verdicts: dict[str, list[bool]] = {}
    for grid in grids:
        if (target := targets.get(grid.metric.name)) is not None:
            for name, scores in _by_variant(grid, grid.values).items():
                verdicts.setdefault(name, []).append(meets_target(float(scores.mean()), target, grid.metric))
    return Headline(
        run=run,
        metric=info,
        levels={name: float(scores.mean()) for name, scores in outcomes.items()},
        test=test,
        settled=settled,
        on_target=[name for name, met in verdicts.items() if sum(met) == len(targets)] if verdicts else None,
    )


def _head_to_head(grid: ScoreGrid) -> ScoreGrid:
    """Of two variants, a pairwise judge's baseline wins what the other loses."""
    if grid.metric.baseline is None or len(grid.variants) != 2:
        return grid
    values, baseline = grid.values.copy(), grid.variants.index(grid.metric.baseline)
    values[baseline] = 1 - values[1 - baseline]
    return replace(grid, values=values, status=grid.status[[1 - baseline] * 2])


def _outcomes(grid: ScoreGrid) -> Floats:
    return grid.values if grid.metric.pass_mark is None else grid.passed


def _paired(grid: ScoreGrid) -> Mask:
    return np.asarray((~np.isnan(grid.values)).any(axis=2).all(axis=0))


def _by_variant(grid: ScoreGrid, outcomes: Floats) -> dict[str, Floats]:
    """One value for each scored question, for the variants that have any."""
    means = question_means(outcomes)
    if len(grid.variants) == 2 and (paired := _paired(grid)).any():
        means = means[:, paired]
    return {
        name: row[~np.isnan(row)] for name, row in zip(grid.variants, means, strict=True) if not np.isnan(row).all()
    }


def _changes(before: Step, run: Run, metric: MetricInfo, variant: str) -> list[str]:
    old, new = Side(before.run, variant), Side(run, variant)
    differs = {
        "questions": before.run.spec.dataset != run.spec.dataset,
        "judge": before.metric.version != metric.version,
        **{key: value != new.settings[key] for key, value in old.settings.items()},
        "documents": old.corpus != new.corpus,
    }
    return [name for name, changed in differs.items() if changed]

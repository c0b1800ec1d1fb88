"""May the candidate be released? Only where it is shown not to be worse than the baseline."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from tenbin.analysis import Difference, question_means
from tenbin.analysis.power import questions_to_rule_out
from tenbin.errors import InputError
from tenbin.store import Store, find_run, get_run
from tenbin.workflows.compare import Comparison, Side, compare_sides
from tenbin.workflows.sides import direction, level_scale, load_scores, meets_target, open_rows

Outcome = Literal["passed", "worse", "target missed", "not shown safe"]


@dataclass(frozen=True)
class TargetCheck:
    metric: str
    target: float
    mean: float | None  # of the candidate's scored questions
    met: bool
    certain: bool  # it would still be met if every row without a score went badly


@dataclass(frozen=True)
class Gate:
    comparison: Comparison  # A is the baseline, B the candidate
    margin: float  # in points: hundredths of the pass rate, or of the scale of a metric with no pass mark
    targets: tuple[TargetCheck, ...]

    def __bool__(self) -> bool:
        return self.passed

    @property
    def passed(self) -> bool:
        return self.outcome == "passed"

    @property
    def outcome(self) -> Outcome:
        if not self.drop_ruled_out and self.comparison.verdict == "a":
            return "worse"
        if any(check.mean is not None and not check.met for check in self.targets):
            return "target missed"
        return "passed" if self.drop_ruled_out and self.settled and self.comparison.planned else "not shown safe"

    @property
    def largest_drop(self) -> float:
        """The worst that the interval allows, in points. Below 0 where it shows a gain."""
        return self._largest_drop(self.comparison.test)

    @property
    def drop_ruled_out(self) -> bool:
        return self.largest_drop <= self.margin

    @property
    def settled(self) -> bool:
        """Whether all that holds would hold however the rows without a score turned out."""
        drop_stays_out = not self.drop_ruled_out or self._largest_drop(self.comparison.extremes[0]) <= self.margin
        return drop_stays_out and all(check.mean is not None and check.certain == check.met for check in self.targets)

    @property
    def questions_needed(self) -> int | None:
        """How many questions in all would show it safe, where their number is what is lacking."""
        if self.outcome != "not shown safe" or self.drop_ruled_out:
            return None
        test, margin = self.comparison.test, self.margin * self._point
        needed = questions_to_rule_out(test, margin) if margin else 0
        # Where there were enough for two equal variants, take the gap that was seen as real.
        if needed <= test.n and self._sign * test.value > -margin:
            needed = questions_to_rule_out(test, margin, self._sign * test.value)
        return max(needed, test.n + 1) if needed else None

    @property
    def _point(self) -> float:
        low, high = level_scale(self.comparison.info)
        return (high - low) / 100

    @property
    def _sign(self) -> int:
        return direction(self.comparison.info)

    def _largest_drop(self, test: Difference) -> float:
        return -min(self._sign * end for end in test.ci) / self._point


def gate(
    experiment: str,
    baseline: str,
    candidate: str,
    *,
    margin: float = 5,
    metric: str | None = None,
    run: str | None = None,
    baseline_run: str | None = None,
    store: Store | None = None,
) -> Gate:
    """Check a candidate against a baseline of the same run, or of the earlier `baseline_run`. `margin` is in points."""
    if not 0 <= margin < 100:
        raise InputError("The margin is in points, from 0 to below 100.")
    store = store or Store()
    found = find_run(store, experiment, run)
    a, b = Side(get_run(store, baseline_run) if baseline_run else found, baseline), Side(found, candidate)
    if (a.run.id, a.variant) == (b.run.id, b.variant):
        raise InputError("The baseline and the candidate are the same variant of the same run.")
    comparison = compare_sides(store, a, b, found.spec.metric(metric).name)
    targets = found.spec.experiment.target.items()
    return Gate(comparison, margin, tuple(_check_target(store, b, name, target) for name, target in targets))


def _check_target(store: Store, side: Side, metric: str, target: float) -> TargetCheck:
    info = side.run.spec.metric(metric)
    scores = load_scores(store, side.run, metric, {side.variant})[side.variant]
    if np.isnan(scores.values).all():
        return TargetCheck(metric, target, None, met=False, certain=False)
    worst = np.where(open_rows(side, scores), info.low if info.higher_is_better else info.high, scores.repeat_values)
    mean, worst_mean = float(np.nanmean(scores.values)), float(np.nanmean(question_means(worst)))
    return TargetCheck(metric, target, mean, meets_target(mean, target, info), meets_target(worst_mean, target, info))

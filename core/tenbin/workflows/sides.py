"""One side of a comparison: a variant's stored scores, lined up with the other side's, and their summary."""

from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from tenbin.analysis import (
    Difference,
    Estimate,
    Floats,
    Interval,
    estimate_mean,
    extreme_cases,
    paired_difference,
    question_means,
)
from tenbin.config.variant import OUTSIDE_KEYS
from tenbin.errors import unknown_name
from tenbin.records import MetricInfo
from tenbin.store import Run, Status, Store, load_questions, score_grid, usage_grid

Mask = NDArray[np.bool_]
Positions = NDArray[np.intp]


@dataclass(frozen=True)
class Side:
    run: Run
    variant: str

    def __post_init__(self) -> None:
        if self.variant not in self.run.spec.variants:
            raise unknown_name("variant", self.variant, self.run.spec.variants)

    @property
    def dropped(self) -> bool:
        """Whether a race stopped asking this variant."""
        return self.variant in self.run.dropped

    @cached_property
    def settings(self) -> dict[str, Any]:
        """Every variant key. Those that Tenbin applies are None for a recorded or external variant."""
        variant = self.run.spec.variants[self.variant]
        return {key: None if variant.outside and key not in OUTSIDE_KEYS else value for key, value in variant}

    @property
    def corpus(self) -> str | None:
        """The hash of the documents that it searched."""
        return self.run.spec.corpora.get(self.run.spec.variants[self.variant].corpus or "")

    def judged_by_itself(self, metric: MetricInfo) -> str | None:
        """The judge, or the member of a panel, whose own model wrote the answers, through whichever endpoint."""
        if "answer" not in metric.needs:  # it sees only the passages
            return None
        model = self.run.spec.variants[self.variant].model.partition(":")[2]
        return next((judge for judge in metric.judges if model and judge.partition(":")[2] == model), None)


@dataclass(frozen=True, eq=False)
class SideScores:
    """A row for each question that the two sides share, scored or not. Row i is the same question on both."""

    positions: Positions  # in this side's dataset
    # By [question, repeat]; NaN where there is none:
    status: NDArray[np.int8]
    repeat_values: Floats
    repeat_passes: Floats
    costs: Floats
    latencies: Floats

    @cached_property
    def values(self) -> Floats:
        """Each question's score, as the mean of its scored repeats."""
        return question_means(self.repeat_values)

    @cached_property
    def passes(self) -> Floats:
        """The share of each question's scored repeats that passed. All NaN without a pass mark."""
        return question_means(self.repeat_passes)

    def where(self, chosen: Mask | Positions) -> Self:
        return type(self)(*(getattr(self, field.name)[chosen] for field in fields(self)))


@dataclass(frozen=True, eq=False)
class SideResult:
    """Rates, means, cost and latency are over the questions that both sides have scored."""

    side: Side
    scores: SideScores
    rate: Estimate | None  # None for a metric with no pass mark
    mean: Estimate
    by_repeat: tuple[float, ...]  # the rate (else the mean) of each repeat alone; empty with one repeat
    unstable: int  # questions whose repeats disagree
    unscored: int  # this and the next two count rows: one answer to one question
    pending: int
    not_applicable: int
    target: float | None  # the mean that the experiment calls good enough
    target_met: bool | None
    cost: float | None  # US dollars for an answer, on average; None where any is unknown
    latency: float | None  # the median seconds for an answer; None where any is unknown

    @property
    def variant(self) -> str:
        return self.side.variant

    @property
    def level(self) -> Estimate:
        """The pass rate, or the mean for a metric with no pass mark."""
        return self.rate or self.mean


def shared_positions(store: Store, a: Run, b: Run) -> tuple[Positions, Positions]:
    """Where the same questions stand in each run. A question that is listed twice pairs once for each copy."""
    if a.spec.dataset == b.spec.dataset:
        return np.arange(a.spec.size), np.arange(b.spec.size)
    keys_a, keys_b = ([(row.identity(), row.id) for row in load_questions(store, run.spec.dataset)] for run in (a, b))
    partners: dict[int, int] = {}
    # Copies with the same id find each other first; the rest pair in order.
    for width in (2, 1):
        taken = set(partners.values())
        free: dict[tuple[str, ...], deque[int]] = defaultdict(deque)
        for position, key in enumerate(keys_b):
            if position not in taken:
                free[key[:width]].append(position)
        for position, key in enumerate(keys_a):
            if position not in partners and free[key[:width]]:
                partners[position] = free[key[:width]].popleft()
    pairs = np.array(sorted(partners.items()), dtype=np.intp).reshape(-1, 2)
    return pairs[:, 0], pairs[:, 1]


def load_scores(store: Store, run: Run, metric: str, variants: set[str]) -> dict[str, SideScores]:
    grid, usage = score_grid(store, run, metric), usage_grid(store, run)
    arrays = (grid.status, grid.values, grid.passed, usage["cost"], usage["latency"])
    return {
        name: SideScores(np.arange(run.spec.size), *(array[index] for array in arrays))
        for index, name in enumerate(grid.variants)
        if name in variants
    }


def face_to_face(
    info: MetricInfo, a: Side, b: Side, of_a: SideScores, of_b: SideScores
) -> tuple[SideScores, SideScores]:
    """The scores on which two sides are tested. The baseline of a pairwise metric wins what its rival loses."""
    if a.variant == info.baseline:
        return replace(of_a, status=of_b.status, repeat_values=1 - of_b.repeat_values), of_b
    if b.variant == info.baseline:
        return of_a, replace(of_b, status=of_a.status, repeat_values=1 - of_a.repeat_values)
    return of_a, of_b


def win_rate(values: Floats) -> Estimate:
    """From the sign test of wins against losses, so the interval leaves out 0.5 just when there is a winner."""
    low, high = paired_difference(1 - values, values).ci
    return Estimate(float(values.mean()), ((1 + low) / 2, (1 + high) / 2))


def open_rows(side: Side, scores: SideScores) -> Mask:
    """The rows that should have a score and have none. What a race left unasked was never due."""
    rows: Mask = np.isin(scores.status, [Status.UNSCORED] if side.dropped else [Status.UNSCORED, Status.PENDING])
    return rows


def summarize(side: Side, scores: SideScores, paired: Mask, metric: MetricInfo) -> SideResult:
    counted = scores.where(paired)
    scored = counted.status == Status.SCORED
    mean = win_rate(counted.values) if metric.baseline else estimate_mean(counted.values, metric.low, metric.high)
    outcomes = counted.repeat_values if metric.pass_mark is None else counted.repeat_passes
    by_repeat = question_means(outcomes.T) if side.run.spec.repeats > 1 else np.empty(0)
    target = side.run.spec.experiment.target.get(metric.name)
    unscored = int(np.sum(scores.status == Status.UNSCORED))
    return SideResult(
        side=side,
        scores=scores,
        rate=None if metric.pass_mark is None else estimate_mean(counted.passes),
        mean=mean,
        by_repeat=tuple(by_repeat[~np.isnan(by_repeat)].tolist()),
        unstable=int(np.sum(np.nanmax(outcomes, axis=1) > np.nanmin(outcomes, axis=1))),
        unscored=unscored,
        pending=int(open_rows(side, scores).sum()) - unscored,
        not_applicable=int(np.sum(scores.status == Status.NOT_APPLICABLE)),
        target=target,
        target_met=None if target is None else meets_target(mean.value, target, metric),
        cost=_known(np.mean(counted.costs[scored])),
        latency=_known(np.median(counted.latencies[scored])),
    )


def extreme_tests(
    info: MetricInfo, outcomes: Sequence[Floats], open_cells: Sequence[Mask]
) -> tuple[Difference, Difference]:
    """The deciding test if every open row went against B, and for B. Both lists hold A's array and then B's."""
    scale, upward = level_scale(info), direction(info) > 0
    least, greatest = (
        paired_difference(*case, *scale, higher_is_better=upward)
        for case in extreme_cases(outcomes[0], outcomes[1], open_cells[0], open_cells[1], *scale)
    )
    return (least, greatest) if upward else (greatest, least)


def direction(info: MetricInfo) -> int:
    """1 where a higher level is better, else -1. More passes are always better."""
    return 1 if info.pass_mark is not None or info.higher_is_better else -1


def level_scale(info: MetricInfo) -> Interval:
    """The ends of what a comparison is decided on: the pass rate, else the score."""
    return (info.low, info.high) if info.pass_mark is None else (0, 1)


def meets_target(mean: float, target: float, metric: MetricInfo) -> bool:
    # Rounded, because a mean that is exactly the target may be summed to just under it.
    lead = round(mean - target, 9)
    return lead >= 0 if metric.higher_is_better else lead <= 0


def _known(value: float) -> float | None:
    return None if np.isnan(value) else float(value)

"""Many variants on the same questions. `outcomes` is [variant, question]: higher is better, NaN is unscored."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tenbin.analysis.estimates import ALPHA, Floats, question_means
from tenbin.analysis.paired import gain_p


@dataclass(frozen=True)
class Challenge:
    """The strongest evidence that a variant is not the best."""

    rival: int  # the row that beats it most clearly
    p_value: float  # corrected
    correction: int  # what the paired test's own p-value was multiplied by

    @property
    def succeeds(self) -> bool:
        return self.p_value < ALPHA


def adjusted_means(outcomes: Floats) -> Floats:
    """Each row's mean, allowing for how hard its scored questions were. Every row must have a score.

    This is the least-squares fit of variant plus question. Where all have the same questions it is the plain mean.
    """
    means, scored = question_means(outcomes), ~np.isnan(outcomes)
    if (scored == scored[0]).all():
        return means
    leads = outcomes - means[:, None]
    unexplained = np.nansum(leads - question_means(leads.T), axis=1)
    links = np.diag(scored.sum(axis=1)) - (scored / np.maximum(scored.sum(axis=0), 1)) @ scored.T
    # The small ridge leaves variants that share no question at their plain means.
    shifts = np.linalg.solve(links + 1e-6 * np.eye(len(means)), unexplained)
    adjusted: Floats = means + shifts
    return adjusted


def challenges(outcomes: Floats, low: float = 0, high: float = 1, baseline: int | None = None) -> list[Challenge]:
    """For each row, whether another is shown to be better, on the questions that both have.

    The chance that any truly best row is beaten is at most ALPHA, however many share first place. No row is taken
    to be the best beforehand: each pays for its k - 1 possible rivals (Bonferroni), and then for being one of the
    rows that may still be best (Holm, 1979). Between two rows this is the plain two-sided paired test.

    `baseline` is the row that a pairwise judge set the others against: it wins what its rival loses.
    """

    def against(row: int, rival: int) -> Floats:
        scores: Floats = low + high - outcomes[rival] if row == baseline else outcomes[row]
        return scores

    count = len(outcomes)
    rivals = _clearest_rivals(outcomes)
    plain = [rival_p(against(row, rival), against(rival, row), low, high) for row, rival in enumerate(rivals)]
    found, p_value = {}, 0.0
    for beaten, row in enumerate(np.argsort(plain, kind="stable").tolist()):
        # Halved, because only one tail of each two-sided test counts against a row.
        correction = -(-max(count - beaten, 2) * max(count - 1, 1) // 2)
        p_value = max(p_value, min(1.0, correction * plain[row]))
        found[row] = Challenge(rivals[row], p_value, correction)
    return [found[row] for row in range(count)]


def rival_p(own: Floats, rival: Floats, low: float, high: float) -> float:
    """The paired test's p-value on the questions that both have; 1 unless the rival is ahead on them."""
    shared = ~np.isnan(own + rival)
    return gain_p(own[shared], rival[shared], low, high) if shared.any() else 1.0


def _clearest_rivals(outcomes: Floats) -> list[int]:
    """By McNemar's z for every pair at once. This only picks the test to make, so it need not be exact."""
    scored = (~np.isnan(outcomes)).astype(np.float64)
    span = float(np.nanmax(outcomes) - np.nanmin(outcomes)) or 1.0
    values = np.nan_to_num((outcomes - np.nanmin(outcomes)) / span)
    sums, squares = values @ scored.T, np.square(values) @ scored.T
    z = (sums.T - sums) / np.sqrt(squares + squares.T - 2 * values @ values.T + 1)
    rivals: list[int] = z.argmax(axis=1).tolist()
    return rivals


def matched_means(before: Floats, after: Floats) -> tuple[Floats, Floats]:
    """One pair of scores a question, from rows that match one to one. Only cells that both sides have count."""
    unmatched = np.isnan(before + after)
    kept = ~unmatched.all(axis=0)
    a, b = (question_means(np.where(unmatched, np.nan, side).T)[kept] for side in (before, after))
    return a.round(12), b.round(12)  # the same scores in another order may sum to a hair apart


def frontier(costs: Sequence[float], merits: Sequence[float]) -> list[int]:
    """The points that no other beats on one count while matching it on the other, cheapest first."""
    kept: list[int] = []
    for index in sorted(range(len(costs)), key=lambda index: (costs[index], -merits[index])):
        if (
            not kept
            or merits[index] > merits[kept[-1]]
            or (costs[index], merits[index]) == (costs[kept[-1]], merits[kept[-1]])
        ):
            kept.append(index)
    return kept

"""How far two raters agree. Every statistic is a function of a table of counts, and NaN where it is undefined.

A table's last two axes are the levels that the one and the other gave, in rising order. Any axes before them hold
resamples.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from tenbin.analysis.estimates import ALPHA, Estimate, Floats

Integers = NDArray[np.intp]
Statistic = Callable[[Floats], Floats]

RESAMPLES = 2000
_TABLE = (-2, -1)


@dataclass(frozen=True, eq=False)
class Pairs:
    """Pairs of levels, each with its weight and the number of the question that it is about."""

    first: Integers
    second: Integers
    weights: Floats
    questions: Integers
    shape: tuple[int, int]

    @cached_property
    def table(self) -> Floats:
        return self._count(self.weights)

    def estimate(self, statistic: Statistic) -> Estimate | None:
        """With a bootstrap interval. None where the statistic is undefined."""
        value = float(statistic(self.table))
        if np.isnan(value):
            return None
        low, high = np.nanquantile(statistic(self.resamples), [ALPHA / 2, 1 - ALPHA / 2])
        return Estimate(value, (min(float(low), value), max(float(high), value)))

    @cached_property
    def resamples(self) -> Floats:
        """Tables from questions drawn with replacement: answers to one question stand or fall together.

        Each corner also gets half an imagined pair (Jeffreys' prior), or a small sample without a single
        disagreement would look certain.
        """
        random = np.random.default_rng(0)
        names, questions = np.unique(self.questions, return_inverse=True)
        count = len(names)
        times = (np.bincount(random.integers(count, size=count), minlength=count) for _ in range(RESAMPLES))
        tables = np.array([self._count(self.weights * drawn[questions]) for drawn in times])
        tables[:, [0, 0, -1, -1], [0, -1, 0, -1]] += random.gamma(0.5, size=(RESAMPLES, 4))
        return tables

    def _count(self, weights: Floats) -> Floats:
        rows, columns = self.shape
        counts = np.bincount(self.first * columns + self.second, weights, rows * columns)
        return counts.reshape(self.shape).astype(np.float64)


def exact_share(table: Floats) -> Floats:
    return _ratio(np.trace(table, axis1=-2, axis2=-1), table.sum(_TABLE))


def within_one_share(table: Floats) -> Floats:
    return _ratio((table * (_steps(table) <= 1)).sum(_TABLE), table.sum(_TABLE))


def false_pass_rate(table: Floats) -> Floats:
    """Of what the first (a person) failed, the share that the second passed."""
    return _ratio(table[..., 0, 1], table[..., 0, :].sum(-1))


def false_fail_rate(table: Floats) -> Floats:
    return false_pass_rate(table[..., ::-1, ::-1])


def cohen_kappa(table: Floats) -> Floats:
    """Cohen (1968), with quadratic weights. With two levels, that is the unweighted kappa."""
    cost = _steps(table) ** 2
    return 1 - _ratio((table * cost).sum(_TABLE) * table.sum(_TABLE), (_margin_products(table) * cost).sum(_TABLE))


def spearman(table: Floats) -> Floats:
    """The correlation of the ranks, where ties share their mean rank."""
    rows, columns = table.sum(-1), table.sum(-2)
    first, second = _centred_ranks(rows), _centred_ranks(columns)
    spread = np.sqrt((rows * first**2).sum(-1) * (columns * second**2).sum(-1))
    return _ratio(np.einsum("...ij,...i,...j->...", table, first, second), spread)


def krippendorff_alpha(table: Floats) -> Floats:
    """Krippendorff's ordinal alpha (the nominal one with two levels), from a table of `coincidences`."""
    ranks = _centred_ranks(table.sum(-1))
    cost = (ranks[..., :, None] - ranks[..., None, :]) ** 2
    observed = (table * cost).sum(_TABLE) * (table.sum(_TABLE) - 1)
    return 1 - _ratio(observed, (_margin_products(table) * cost).sum(_TABLE))


def coincidences(units: Sequence[Sequence[int]], questions: Sequence[int], levels: int) -> Pairs:
    """Every ordered pair of the levels that different raters gave to one unit."""
    rows = [
        (first, second, 1 / (len(unit) - 1), question)
        for unit, question in zip(units, questions, strict=True)
        for i, first in enumerate(unit)
        for j, second in enumerate(unit)
        if i != j
    ]
    return pairs_of(rows, (levels, levels))


def pairs_of(rows: Sequence[tuple[float, ...]], shape: tuple[int, int]) -> Pairs:
    """From rows of (first level, second level, weight, question)."""
    first, second, weights, questions = np.array(rows, dtype=np.float64).reshape(-1, 4).T
    return Pairs(first.astype(np.intp), second.astype(np.intp), weights, questions.astype(np.intp), shape)


def row_gap(table: Floats) -> Floats:
    """The mean level in the second of two rows, less that in the first."""
    means = _ratio(table @ np.arange(table.shape[-1]), table.sum(-1))
    return means[..., 1] - means[..., 0]


def _steps(table: Floats) -> Floats:
    levels = np.arange(table.shape[-1], dtype=np.float64)
    return np.abs(levels[:, None] - levels)


def _margin_products(table: Floats) -> Floats:
    products: Floats = table.sum(-1)[..., :, None] * table.sum(-2)[..., None, :]
    return products


def _centred_ranks(counts: Floats) -> Floats:
    ranks: Floats = counts.cumsum(-1) - counts / 2 - counts.sum(-1, keepdims=True) / 2
    return ranks


def _ratio(top: Floats, bottom: Floats) -> Floats:
    ratio: Floats = top / np.where(bottom > 1e-9, bottom, np.nan)
    return ratio

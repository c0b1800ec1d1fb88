"""One variant's rate or mean, with its interval."""

import math
from dataclasses import dataclass

import numpy as np
import scipy
from numpy.typing import NDArray

ALPHA = 0.05

Floats = NDArray[np.float64]
Interval = tuple[float, float]

# With this many different values, scores are a continuum and not a handful of grades.
_CONTINUOUS = 20


@dataclass(frozen=True)
class Estimate:
    value: float
    ci: Interval


def question_means(scores: Floats) -> Floats:
    """The mean over the last axis (repeats) of what is not NaN; NaN where a question has no score at all."""
    counts = np.sum(~np.isnan(scores), axis=-1)
    means: Floats = np.nansum(scores, axis=-1) / np.where(counts, counts, np.nan)
    return means


def score_range(scores: Floats, low: float, high: float) -> Interval:
    """Where the score of a further question may fall.

    Grades may land anywhere on their scale, however alike those seen so far. A continuous score, such as a
    similarity, keeps to a small part of its scale, and the sample shows which.
    """
    least, most = float(scores.min()), float(scores.max())
    if len(np.unique(scores)) >= _CONTINUOUS:
        return least, most
    if math.isfinite(high - low):
        return min(low, least), max(high, most)
    margin = most - least or 1.0
    return max(low, least - margin), min(high, most + margin)


def lower_limit(successes: float, trials: float, alpha: float = ALPHA) -> float:
    """The low end of the Clopper-Pearson interval. The counts need not be whole."""
    return float(scipy.special.betaincinv(successes, trials - successes + 1, alpha / 2)) if successes > 0 else 0.0


def estimate_mean(scores: Floats, low: float = 0, high: float = 1, alpha: float = ALPHA) -> Estimate:
    """The mean of one score a question (no NaN), on a scale from `low` to `high`.

    For passes (0 or 1) the interval is Clopper-Pearson's. Other scores vary less than passes with the same mean
    would, so they count as more trials (the effective sample size of Korn and Graubard, 1998).
    """
    low, high = score_range(scores, low, high)
    shares = (scores - low) / (high - low)
    n, share = len(shares), float(shares.mean())
    # Three imagined scores at the far end, as many as a sample may well miss, keep ties from looking certain.
    far = 3 * max(share, 1 - share) ** 2
    trials = n * (n * share * (1 - share) + far) / (n * float(shares.var()) + far)
    # No sample rules out a few scores at either end: this much of the population may be unlike it.
    unseen = 1 - (alpha / 2) ** (1 / n)

    def reach(part: float) -> float:
        return (high - low) * max(part - lower_limit(part * trials, trials, alpha), part * unseen)

    mean = float(scores.mean())
    return Estimate(mean, (max(low, mean - reach(share)), min(high, mean + reach(1 - share))))

"""A judge's result, corrected by people's labels on a random sample of the questions.

The estimate is PPI++ (Angelopoulos, Duchi and Zrnic, 2023), in the form for labels that lie within the judged set:
the people's mean on the sample, plus lambda times what the judge says the sample is missing.
"""

import math
from dataclasses import dataclass

import numpy as np
import scipy

from tenbin.analysis.estimates import ALPHA, Estimate, Floats
from tenbin.analysis.power import POWER

FEWEST = 10  # labelled questions; fewer say next to nothing

# Where to look for the dual variable of the score bound, above the largest value. The bound is flat at its optimum.
_OFFSETS = np.concatenate([[0], np.geomspace(1e-5, 1e3, 400)])


@dataclass(frozen=True)
class Corrected(Estimate):
    weight: float  # lambda: 0 where the judge tells nothing, 1 where it is taken at its word
    variance: float  # of the labels
    unexplained: float  # the part of `variance` that the judge does not account for


def corrected_mean(labels: Floats, judged: Floats, judged_all: Floats, *, signed: bool = False) -> Corrected:
    """The mean that people would give. Values are passes (0 to 1) or, if `signed`, differences of two passes.

    `labels` and `judged` are about the sampled questions, and `judged_all` about all of them, the sample included.
    """
    n, total = len(labels), len(judged_all)
    spread = float(judged.var())
    slope = float(np.mean((labels - labels.mean()) * judged)) / spread if spread > 1e-12 else 0.0
    weight = min(max(slope, 0.0), 1.0)
    errors = labels - weight * judged
    value = float(errors.mean() + weight * judged_all.mean())
    floor = -1.0 if signed else 0.0
    # Student's quantile, and the divisor n - 2, pay for having fitted the mean and lambda to the same labels.
    quantile = float(scipy.special.stdtrit(n - 2, 1 - ALPHA / 2))

    def reach(sign: int, worst_error: float, worst_label: float) -> float:
        # Two independent parts: labelling only some of the questions, and asking only some of all possible ones.
        sampling = _score_reach(sign * errors, worst_error, quantile**2 / (n - 2)) * math.sqrt(1 - n / total)
        return math.hypot(sampling, _score_reach(sign * labels, worst_label, quantile**2 / total))

    value = min(max(value, floor), 1.0)
    low, high = value - reach(-1, 1 if signed else weight, -floor), value + reach(1, 1, 1)
    return Corrected(value, (max(low, floor), min(high, 1.0)), weight, float(labels.var()), float(errors.var()))


def labels_needed(seen: Corrected, total: int, gap: float) -> int | None:
    """The labelled questions with which a true `gap` would show 80% of the time.

    Where no number does that, all `total` if they would show it more often than not, and otherwise None.
    """
    critical = float(scipy.special.ndtri(1 - ALPHA / 2))
    allowed = (gap / (critical + float(scipy.special.ndtri(POWER)))) ** 2
    # Labels that never varied do not show that none will: a gap needs at least that share of questions to differ.
    variance = max(seen.variance, abs(gap) * (1 - abs(gap)))
    unexplained = max(seen.unexplained, abs(gap) * (1 - abs(gap)) / 2)
    if allowed <= variance / total:
        return total if (gap / critical) ** 2 > variance / total else None
    return math.ceil(unexplained / (allowed - (variance - unexplained) / total))


def _score_reach(values: Floats, worst: float, slack: float) -> float:
    """How far the true mean may lie above the sample's, if unseen values go up to `worst`.

    This is the greatest mean of any distribution that Pearson's chi-square test would accept (`slack` is the
    critical value over n), found through its dual. For passes it is Wilson's bound. Unlike the normal interval, it
    leaves room for errors of a kind that the sample happens not to hold.
    """
    levels, counts = np.unique(values, return_counts=True)
    duals = max(worst, levels[-1]) + _OFFSETS
    roots = np.sqrt(duals[:, None] - levels) @ (counts / len(values))
    return max(float(np.min(duals - roots**2 / (1 + slack)) - values.mean()), 0.0)

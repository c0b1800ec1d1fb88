"""The difference between two variants on the same questions: one test, and the interval that belongs to it."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import numpy as np
import scipy
from numpy.typing import NDArray

from tenbin.analysis.estimates import ALPHA, Floats, Interval, lower_limit, question_means, score_range

Verdict = Literal["a", "b", "undecided"]

_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(48)
_QUANTILES, _MASSES = (_NODES + 1) / 2, _WEIGHTS / 2


@dataclass(frozen=True)
class Difference:
    """B minus A, in the scores' own units."""

    n: int
    value: float
    ci: Interval
    p_value: float
    verdict: Verdict
    # How much the two disagree, which decides how many questions a gap needs:
    span: float  # the largest change that one question can make
    discordance: float  # the mean size of a change, as a share of `span`
    step: float  # the size of change that counts as one discordant pair, as a share of `span`


def paired_difference(
    a: Floats, b: Floats, low: float = 0, high: float = 1, *, higher_is_better: bool = True, alpha: float = ALPHA
) -> Difference:
    """Compare one score a question (no NaN) on a scale from `low` to `high`.

    For passes this is the exact McNemar test. Pass shares and graded scores change by less than a whole pair, so
    their changes are counted in steps, sized to give the counts the variance of the changes themselves.
    """
    n = len(a)
    up, down, step, span = _changes(a, b, low, high)
    p_value = mcnemar_p(up / step, down / step)
    least, most = mcnemar_interval(up / step, down / step, n / step, alpha)
    winner: Verdict = "b" if (up > down) == higher_is_better else "a"
    return Difference(
        n=n,
        value=float(np.mean(b - a)),
        ci=(least * span, most * span),
        p_value=p_value,
        verdict=winner if p_value < alpha else "undecided",
        span=span,
        discordance=(up + down) / n,
        step=step,
    )


def gain_p(a: Floats, b: Floats, low: float = 0, high: float = 1) -> float:
    """The p-value of `paired_difference`, without the cost of its interval; 1 unless B's scores are the higher."""
    up, down, step, _ = _changes(a, b, low, high)
    return mcnemar_p(up / step, down / step) if up > down else 1.0


def _changes(a: Floats, b: Floats, low: float, high: float) -> tuple[float, float, float, float]:
    """The sums of the changes up and down and the size of a step, as shares of the span; and the span."""
    low, high = score_range(np.concatenate([a, b]), low, high)
    span = high - low
    changes = (b - a) / span
    up, down = float(changes[changes > 0].sum()), abs(float(changes[changes < 0].sum()))
    # An imagined change across the whole scale, one each way, stands for the rare large ones that a sample misses.
    step = (float(np.square(changes).sum()) + 2) / (up + down + 2)
    return up, down, step, span


def extreme_cases(
    a: Floats, b: Floats, open_a: NDArray[np.bool_], open_b: NDArray[np.bool_], low: float, high: float
) -> list[tuple[Floats, Floats]]:
    """A's and B's score for each question if every open cell went so as to make B minus A least, then greatest.

    The arrays are [question, repeat]. A question that would still have no score on one side is left out.
    """
    seen = np.concatenate([a[~np.isnan(a)], b[~np.isnan(b)]])
    if not np.isfinite(high - low):
        low, high = score_range(seen, low, high)
    cases = []
    for fill_a, fill_b in ((high, low), (low, high)):
        means_a, means_b = question_means(np.where(open_a, fill_a, a)), question_means(np.where(open_b, fill_b, b))
        paired = ~np.isnan(means_a + means_b)
        cases.append((means_a[paired], means_b[paired]))
    return cases


def mcnemar_p(up: float, down: float) -> float:
    """The two-sided exact p-value, given the numbers of pairs that changed each way."""
    return min(1.0, 2 * _tail(max(up, down), min(up, down)))


def _tail(up: float, down: float) -> float:
    """The chance of at least `up` heads in `up + down` tosses of a fair coin."""
    return float(scipy.special.betainc(up, down + 1, 0.5)) if up > 0 else 1.0


def mcnemar_interval(up: float, down: float, n: float, alpha: float = ALPHA) -> Interval:
    """The melded interval for (up - down) / n of Fay and Lumbard (2021). It excludes 0 just when p < alpha."""
    return _low_end(up, down, n, alpha), -_low_end(down, up, n, alpha)


@lru_cache(maxsize=4096)
def _low_end(up: float, down: float, n: float, alpha: float) -> float:
    """The difference is T(2B - 1): T is the share of pairs that change, and B the share of those that go up.

    Each has a beta confidence distribution, taken at its least favourable; this is a quantile of the product.
    """
    changed, same = up + down, max(n - up - down, 0)
    if up == 0:
        return lower_limit(same, n, alpha) - 1
    sign = 1 if 2 * _tail(up, down) < alpha else -1
    if same < 1e-9 and sign < 0:
        return 2 * lower_limit(up, changed, alpha) - 1
    t_shape = (changed, same + 1) if sign > 0 else (changed + 1, same)
    b_shape = (up, down + 1)

    # Sum over the factor that moves the product less, so that what is summed is smooth.
    if same * (up - down) ** 2 < 4 * n * up * (down + 1):
        t = scipy.special.betaincinv(*t_shape, _QUANTILES)

        def chance_below(limit: float) -> float:
            return float(_MASSES @ scipy.special.betainc(*b_shape, np.clip((1 + limit / t) / 2, 0, 1)))
    else:
        lead = 2 * scipy.special.betaincinv(*b_shape, _QUANTILES) - 1

        def chance_below(limit: float) -> float:
            below = scipy.special.betainc(*t_shape, np.clip(limit / lead, 0, 1))
            return float(_MASSES @ np.where(lead > 0, below, 1 - below))

    # The test has settled which side of 0 the end lies on, so rounding cannot make the two disagree.
    least, most = sorted((0.0, float(sign)))
    for _ in range(26):
        middle = (least + most) / 2
        least, most = (middle, most) if chance_below(middle) < alpha / 2 else (least, middle)
    return (least + most) / 2

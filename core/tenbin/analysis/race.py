"""Finding the best of many variants without asking all of them every question."""

import numpy as np

from tenbin.analysis.estimates import Floats, question_means

FIRST_CHECKPOINT = 20
# Shared among the variants still in. Between two, that is a one-sided paired test at 5%.
_RISK = 0.1
_DRAWS = 10_000


def next_checkpoint(seen: int, total: int) -> int:
    """How many questions the variants still in should have seen when they are next compared."""
    return min(total, max(FIRST_CHECKPOINT, seen + max(10, seen // 5)))


def survivors(outcomes: Floats, total: int | None = None) -> list[int]:
    """The rows of `outcomes` [variant, question seen so far; higher is better, NaN unscored] that stay in.

    A variant leaves when it has almost no chance of finishing first on all `total` questions (by default, on an
    endless supply). Those that leave at one checkpoint hold less than a tenth of that chance between them.
    """
    counts = np.sum(~np.isnan(outcomes), axis=1)
    # A variant with few scores has shown too little to leave, or to push another out.
    judged = np.flatnonzero(counts >= FIRST_CHECKPOINT / 2)
    if len(judged) < 2 or outcomes.shape[1] == total:
        return list(range(len(outcomes)))
    chances = _chances_of_winning(outcomes[judged], total)
    leaving = set(judged[chances < _RISK / len(judged)].tolist())
    return [index for index in range(len(outcomes)) if index not in leaving]


def _chances_of_winning(outcomes: Floats, total: int | None) -> Floats:
    """Draws the final means from a normal distribution with the variants' covariance over the questions."""
    variants, seen = outcomes.shape
    counts = np.sum(~np.isnan(outcomes), axis=1)
    # Against each question's average, so that missing a hard question is no advantage.
    leads = outcomes - question_means(outcomes.T)
    means = question_means(leads)
    residuals = np.nan_to_num(leads - means[:, None]) / counts[:, None]
    # Half an imagined upset for each variant, so that a run of ties is not taken for certainty.
    span = float(np.nanmax(outcomes) - np.nanmin(outcomes)) or 1.0
    covariance = residuals @ residuals.T + np.diag((span / counts) ** 2 / 2)
    if total is not None:
        covariance *= 1 - seen / total
    # A fixed seed, so that a resumed race makes the same decisions.
    finals = np.random.default_rng(0).multivariate_normal(means, covariance, _DRAWS, method="cholesky")
    return np.bincount(finals.argmax(axis=1), minlength=variants) / _DRAWS

"""Ordering candidates by one score or by two."""

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float32]

# Rules turn on exact terms, numbers and names, which small embedding models blur, so BM25 has the larger say.
LEXICAL_WEIGHT = 0.6
_RRF_K = 60


def best(scores: Scores, count: int) -> NDArray[np.intp]:
    """The positions of the highest scores, best first. Of equal ones, the earlier comes first."""
    positions = np.arange(len(scores))
    if count < len(scores):
        lowest = np.partition(scores, -count)[-count]
        above = positions[scores > lowest]
        positions = np.concatenate([above, positions[scores == lowest][: count - len(above)]])
    return positions[np.argsort(-scores[positions], kind="stable")]


def fuse_scores(lexical: Scores, semantic: Scores) -> Scores:
    """A weighted sum of scores that are each scaled to the range 0 to 1."""
    return LEXICAL_WEIGHT * _scaled(lexical) + (1 - LEXICAL_WEIGHT) * _scaled(semantic)


def fuse_ranks(lexical: Scores, semantic: Scores) -> Scores:
    """Reciprocal rank fusion. A text that shares no term with the question has no lexical rank."""
    return np.asarray((lexical > 0) / (_RRF_K + _ranks(lexical)) + 1 / (_RRF_K + _ranks(semantic)), np.float32)


def _scaled(scores: Scores) -> Scores:
    return np.asarray((scores - scores.min()) / (np.ptp(scores) or 1), np.float32)


def _ranks(scores: Scores) -> NDArray[np.intp]:
    return np.searchsorted(np.sort(-scores), -scores) + 1

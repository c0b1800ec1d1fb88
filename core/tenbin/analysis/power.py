"""How many questions it takes to show a gap."""

import bisect
import math
from functools import lru_cache

import numpy as np
import scipy

from tenbin.analysis.estimates import ALPHA
from tenbin.analysis.paired import Difference, mcnemar_interval

GAP = 0.05
POWER = 0.8
_MOST_PAIRS = 10_000_000


def questions_needed(seen: Difference, gap: float = GAP) -> int:
    """The questions, in all, with which the test would find a true `gap` (in the scores' units) 80% of the time.

    The variants are taken to disagree as often as they were seen to, and at least as often as the gap implies.
    """
    share = min(gap / seen.span, 1)
    return math.ceil(_pairs_needed(max(seen.discordance, share), share) * seen.step)


@lru_cache(maxsize=1024)
def _pairs_needed(discordance: float, gap: float) -> int:
    # The normal approximation, and the same with room for the exact test's caution, bracket the answer.
    rough = (
        scipy.special.ndtri(1 - ALPHA / 2) * math.sqrt(discordance)
        + scipy.special.ndtri(POWER) * math.sqrt(discordance - gap**2)
    ) ** 2
    start = int(rough / gap**2 * 0.9)
    sizes = range(start, int(rough / gap**2 * 1.02 + 6 / gap))
    return start + bisect.bisect_left(sizes, POWER, key=lambda n: mcnemar_power(n, discordance, gap))


def mcnemar_power(n: int, discordance: float, gap: float) -> float:
    """The exact chance that `n` pairs name the better variant."""
    centre, spread = n * discordance, 5 * math.sqrt(n * discordance * (1 - discordance)) + 2
    edges = np.arange(max(0, int(centre - spread)), min(n, int(centre + spread)) + 1)
    changed, chances = edges[1:], np.diff(scipy.special.bdtr(edges, n, discordance))
    # The fewest wins that are significant: the normal approximation is never more than one away.
    wins = np.ceil((changed + 1 + scipy.special.ndtri(1 - ALPHA / 2) * np.sqrt(changed)) / 2).astype(np.int64) - 1
    for _ in range(2):
        wins += scipy.special.bdtrc(np.minimum(wins - 1, changed), changed, 0.5) >= ALPHA / 2
    return float(chances @ scipy.special.bdtrc(np.minimum(wins - 1, changed), changed, (1 + gap / discordance) / 2))


def questions_to_rule_out(seen: Difference, margin: float, lead: float = 0) -> int:
    """The questions, in all, with which the interval would rule out a drop of `margin` about 80% of the time.

    `lead` is B's true advantage, above -`margin`. Both are in the scores' units.
    """
    margin, lead = margin / seen.span, lead / seen.span
    discordance = max(seen.discordance, abs(lead))

    def suffices(pairs: int) -> bool:
        unlucky = lead - scipy.special.ndtri(POWER) * math.sqrt((discordance - lead**2) / pairs)
        changed = max(discordance, abs(unlucky))
        up, down = pairs * (changed + unlucky) / 2, pairs * (changed - unlucky) / 2
        return changed <= 1 and mcnemar_interval(up, down, pairs, ALPHA)[0] >= -margin

    return math.ceil((1 + bisect.bisect_left(range(1, _MOST_PAIRS), True, key=suffices)) * seen.step)

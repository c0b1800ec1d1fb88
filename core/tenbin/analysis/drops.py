"""Telling a real fall in a pass rate from chance, however often one looks."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np
import scipy
from numpy.typing import NDArray

from tenbin.analysis.estimates import ALPHA, Estimate, Floats

Integers = NDArray[np.int64]

FALSE_ALARMS_A_DAY = 1 / 150  # for a whole monitor that is watched without pause
BASELINE_HOURS = 28 * 24
# Each window's length in hours, and its share of the false alarms.
WINDOWS = {6: 0.1, 24: 0.15, 48: 0.7, 168: 0.05}


@dataclass(frozen=True)
class Tally:
    passed: int = 0
    failed: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.passed + other.passed, self.failed + other.failed)

    @property
    def judged(self) -> int:
        return self.passed + self.failed

    @property
    def rate(self) -> float:
        return self.passed / self.judged


@dataclass(frozen=True)
class Drop:
    first_hour: int
    last_hour: int
    before: Tally
    during: Tally


def find_drops(hours: Integers, passed: Integers, failed: Integers, series: int) -> Iterator[Drop]:
    """The falls in one of `series` pass rates that are watched together, from its counts in ascending `hours`.

    At every hour, each trailing window meets the 28 days before it. After a fall the watch starts afresh, so that
    a level which stays low is reported once, and a further fall again.
    """
    while len(hours) and (drop := _first_drop(hours, passed, failed, series)):
        yield drop
        later = hours > drop.last_hour
        hours, passed, failed = hours[later], passed[later], failed[later]


def _first_drop(hours: Integers, passed: Integers, failed: Integers, series: int) -> Drop | None:
    sums = np.pad(np.cumsum([passed, failed], axis=1), ((0, 0), (1, 0)))
    found = []
    for length in WINDOWS:
        starts = np.searchsorted(hours, hours - length, side="right")
        earliest = np.searchsorted(hours, hours - length - BASELINE_HOURS, side="right")
        before, during = sums[:, starts] - sums[:, earliest], sums[:, 1:] - sums[:, starts]
        for end in np.flatnonzero(fall_z(before, during) > threshold(length, series))[:1]:
            tallies = (Tally(*counts[:, end].tolist()) for counts in (before, during))
            found.append(Drop(int(hours[starts[end]]), int(hours[end]), *tallies))
    return min(found, key=lambda drop: drop.last_hour, default=None)


def fall_z(before: Integers, during: Integers) -> Floats:
    """How many standard deviations the second rate lies below the first; each is a row of passes and one of failures.

    This is the root of the likelihood-ratio statistic with a continuity correction. Unlike the usual z, it stays
    close to Fisher's exact test far out in the tail and where failures are rare.
    """
    table = np.array([before, during], dtype=float)
    expected = table.sum(axis=1, keepdims=True) * table.sum(axis=0) / np.maximum(table.sum(axis=(0, 1)), 1)
    excess = np.maximum(table[1, 1] - expected[1, 1] - 0.5, 0)
    corrected = expected + np.multiply.outer([[1, -1], [-1, 1]], excess)
    deviance = 2 * (scipy.special.xlogy(corrected, corrected) - scipy.special.xlogy(corrected, expected)).sum(
        axis=(0, 1)
    )
    z: Floats = np.sqrt(np.maximum(deviance, 0))
    return z


@cache
def threshold(window: int, series: int) -> float:
    """The z at which a window uses up its share of the false alarms.

    A moving sum that is watched without pause passes a high level z about z φ(z) times in each of its own lengths
    (Pickands, 1969). Looking at it only now and then can but lower that.
    """
    crossings = FALSE_ALARMS_A_DAY * WINDOWS[window] / series * window / 24
    return math.sqrt(-scipy.special.lambertw(-2 * math.pi * crossings**2, -1).real)


def rate_change(before: Tally, after: Tally) -> Estimate:
    """After minus before for independent samples, with Newcombe's (1998) hybrid score interval."""
    (low_before, high_before), (low_after, high_after) = _wilson(before), _wilson(after)
    change = after.rate - before.rate
    down = math.hypot(after.rate - low_after, high_before - before.rate)
    up = math.hypot(high_after - after.rate, before.rate - low_before)
    return Estimate(change, (change - down, change + up))


def _wilson(tally: Tally) -> tuple[float, float]:
    z = float(scipy.special.ndtri(1 - ALPHA / 2))
    centre, reach = tally.passed + z**2 / 2, z * math.sqrt(tally.rate * tally.failed + z**2 / 4)
    return (centre - reach) / (tally.judged + z**2), (centre + reach) / (tally.judged + z**2)

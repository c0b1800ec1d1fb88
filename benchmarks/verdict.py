"""False winners and the coverage of intervals, in seeded simulations.

    python benchmarks/verdict.py

Each figure is the worst over a grid of cases.
"""

import argparse
import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from tenbin.analysis import Floats, estimate_mean, paired_difference

SIZES = (20, 80, 500)


@dataclass(frozen=True)
class Case:
    draw: Callable[[np.random.Generator, int], tuple[Floats, Floats]]  # A's and B's scores on n questions
    mean_a: float
    gap: float
    low: float = 0
    high: float = 1


def table_case(chances: dict[tuple[float, float], float], low: float = 0, high: float = 1) -> Case:
    """From the chance of each pair of scores."""
    pairs, weights = np.array(list(chances), dtype=np.float64), np.array(list(chances.values()))
    mean_a, mean_b = weights @ pairs

    def draw(rng: np.random.Generator, n: int) -> tuple[Floats, Floats]:
        a, b = rng.choice(pairs, n, p=weights).T
        return a, b

    return Case(draw, mean_a, round(mean_b - mean_a, 12), low, high)


def passes() -> Iterator[Case]:
    """From no discordance to most, evenly split to wholly one-sided, on easy and middling questions."""
    for changed, for_b, easy in itertools.product((0, 0.02, 0.1, 0.3, 0.6), (0.5, 0.75, 1), (0.5, 0.95)):
        same = 1 - changed
        yield table_case(
            {(0, 1): changed * for_b, (1, 0): changed * (1 - for_b), (1, 1): same * easy, (0, 0): same * (1 - easy)}
        )


def repeats() -> Iterator[Case]:
    """Shares of three repeats. Each question has its own chance of passing, and B may fail some outright."""
    for shape, broken in itertools.product(((0.2, 0.2), (4, 1), (30, 1)), (0, 0.05, 0.15)):

        def draw(
            rng: np.random.Generator, n: int, shape: tuple[float, float] = shape, broken: float = broken
        ) -> tuple[Floats, Floats]:
            chance = rng.beta(*shape, n)
            return rng.binomial(3, chance) / 3, rng.binomial(3, chance * (rng.random(n) >= broken)) / 3

        mean = shape[0] / sum(shape)
        yield Case(draw, mean, -mean * broken)


def grades() -> Iterator[Case]:
    """Grades from 1 to 5, mostly tied. In some, frequent small gains hide rare large losses."""
    for rare in (0.02, 0.05, 0.1, 0.2):
        yield table_case({(4, 5): 4 * rare, (5, 1): rare, (5, 5): 1 - 5 * rare}, 1, 5)
        yield table_case({(1, 5): rare, (4, 4): 1 - rare}, 1, 5)
        yield table_case({(1, 5): rare, (4, 5): 0.3, (5, 4): 0.3, (4, 4): 0.4 - rare}, 1, 5)
    yield table_case(dict.fromkeys(itertools.product(range(1, 6), repeat=2), 1 / 25), 1, 5)


def continuous() -> Iterator[Case]:
    """Scores from 0 to 1: bunched near the top, skewed, and piled at both ends."""
    for shape, loss in itertools.product(((40, 5), (0.5, 4), (0.3, 0.3)), (0, 0.1)):

        def draw(
            rng: np.random.Generator, n: int, shape: tuple[float, float] = shape, loss: float = loss
        ) -> tuple[Floats, Floats]:
            return rng.beta(*shape, n), rng.beta(*shape, n) * (1 - loss)

        mean = shape[0] / sum(shape)
        yield Case(draw, mean, -mean * loss)


FAMILIES = {"passes": passes, "three repeats": repeats, "grades 1 to 5": grades, "continuous": continuous}


def simulate(case: Case, n: int, draws: int) -> tuple[float, float, float]:
    """How often there is a winner, the difference's interval covers the truth, and that of A's mean does."""
    rng = np.random.default_rng(n)
    results = []
    for _ in range(draws):
        a, b = case.draw(rng, n)
        difference = paired_difference(a, b, case.low, case.high)
        low, high = estimate_mean(a, case.low, case.high).ci
        covered = difference.ci[0] <= case.gap <= difference.ci[1]
        results.append((difference.verdict != "undecided", covered, low <= case.mean_a <= high))
    winners, gap_covered, mean_covered = np.mean(results, axis=0)
    return winners, gap_covered, mean_covered


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--draws", type=int, default=5000)
    draws = parser.parse_args().draws
    print("| Scores | Questions | False winners | Difference covered | One mean covered |\n|---|---|---|---|---|")
    for (name, family), n in itertools.product(FAMILIES.items(), SIZES):
        cases = list(family())
        winners, gaps, means = np.array([simulate(case, n, draws) for case in cases]).T
        false = winners[[case.gap == 0 for case in cases]].max()
        print(f"| {name} | {n} | {false:.1%} | {gaps.min():.1%} | {means.min():.1%} |", flush=True)


if __name__ == "__main__":
    main()

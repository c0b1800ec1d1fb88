"""Coverage and worth of the corrected interval, on nq301's human labels and GPT-4's recorded verdicts.

    python benchmarks/corrected.py DATA/nq301

Each trial draws as many answers as the data has, with replacement, and labels a random few of them. The truth is the
people's rate over the whole data. For the difference, A and B are two different answers to one question.
"""

import argparse
import itertools
from collections import defaultdict
from pathlib import Path

import numpy as np

from tenbin.analysis import estimate_mean, paired_difference
from tenbin.analysis.corrected import corrected_mean
from tenbin.ingest import read_table


def verdicts(path):
    rows = (row.cells for row in read_table(path).rows)
    return {(row["Question"], row["Model answer"]): row["Acceptable?"] == "Yes" for row in rows if row["Acceptable?"]}


def populations(folder):
    """Rows of (people, judge): for single answers, and for B minus A."""
    people, judge = verdicts(folder / "NQ301_human.tsv"), verdicts(folder / "NQ301_gpt-4.tsv")
    by_question = defaultdict(list)
    for key in people:
        if key in judge:
            by_question[key[0]].append(np.array([people[key], judge[key]], dtype=float))
    differences = [a - b for answers in by_question.values() for a, b in itertools.pairwise(answers)]
    return np.concatenate(list(by_question.values())), np.array(differences)


def trial(population, n, signed, random):
    run = population[random.integers(len(population), size=len(population))]
    labels, judged = run[:n].T
    corrected = corrected_mean(labels, judged, run[:, 1], signed=signed)
    alone = paired_difference(np.maximum(-labels, 0), np.maximum(labels, 0)) if signed else estimate_mean(labels)
    variance = corrected.unexplained * (1 / n - 1 / len(run)) + corrected.variance / len(run)
    normal = corrected.value + np.array([-1.96, 1.96]) * np.sqrt(variance)
    return [(corrected.value, *corrected.ci), (corrected.value, *normal), (alone.value, *alone.ci)]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--trials", type=int, default=10_000)
    options = parser.parse_args()
    print("| Quantity | Labels | Coverage | Plain normal interval | Worth, by error | Worth, by width |")
    print("|---|---|---|---|---|---|")
    for name, population in zip(("rate", "B − A"), populations(options.folder), strict=True):
        truth = population[:, 0].mean()
        for n in (30, 60, 100):
            random = np.random.default_rng(n)
            value, low, high = np.array([trial(population, n, name != "rate", random) for _ in range(options.trials)]).T
            covered = np.mean((low <= truth) & (truth <= high), axis=1)
            error, width = np.mean((value - truth) ** 2, axis=1), np.mean(high - low, axis=1)
            print(
                f"| {name} | {n} | {covered[0]:.1%} | {covered[1]:.1%} "
                f"| {error[2] / error[0]:.2f}× | {(width[2] / width[0]) ** 2:.2f}× |"
            )


if __name__ == "__main__":
    main()

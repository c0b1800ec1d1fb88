"""Replay the 12 systems of NQ301 as a race, in seeded question orders.

    python benchmarks/race.py DATA

DATA holds `nq301/`, from ehsk/OpenQA-eval: the systems' answers, and people's verdicts on them.
"""

import argparse
import csv
import json
import re
from pathlib import Path

import numpy as np

from tenbin.analysis import Floats
from tenbin.analysis.race import next_checkpoint, survivors

TOLERANCE = 0.025


def plain(answer: str) -> str:
    """The verdicts were given once for answers that differ only in case, punctuation and articles."""
    return " ".join(re.sub(r"\b(a|an|the)\b", " ", re.sub(r"[^\w\s]", "", answer.lower())).split())


def load_outcomes(folder: Path) -> Floats:
    """[system, question]: 1 for accepted, 0 for rejected, NaN where nobody judged that answer."""
    with (folder / "NQ301_human.tsv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    accepted = {(row["Question"], plain(row["Model answer"])): row["Acceptable?"] == "Yes" for row in rows}
    questions = sorted({question for question, _ in accepted})
    outcomes = []
    for path in sorted((folder / "model_outputs").glob("*.jsonl")):
        lines = map(json.loads, path.read_text(encoding="utf-8").splitlines())
        answers = {line["question"]: str(np.ravel(line["prediction"])[0]) for line in lines}
        outcomes.append([accepted.get((question, plain(answers.get(question, "")))) for question in questions])
    return np.array(outcomes, dtype=np.float64)


def simulated_sweep() -> Floats:
    """A second check: 12 evenly spaced variants on 300 questions of mixed difficulty."""
    rng = np.random.default_rng(0)
    ease = np.linspace(0.5, 2, 12)[:, None] + rng.normal(0, 2.5, 300)
    return (ease > rng.logistic(size=ease.shape)).astype(np.float64)


def replay(outcomes: Floats) -> tuple[int, int]:
    """The winner and the cells used. The last variant in still answers every question, as it does in a run."""
    racing, total = np.arange(len(outcomes)), outcomes.shape[1]
    seen = cells = 0
    while seen < total:
        until = next_checkpoint(seen, total)
        cells, seen = cells + len(racing) * (until - seen), until
        racing = racing[survivors(outcomes[racing, :seen], total)]
    return int(racing[np.nanmean(outcomes[racing], axis=1).argmax()]), cells


def report(name: str, outcomes: Floats, orders: int) -> None:
    rates = np.nanmean(outcomes, axis=1)
    shuffled = (np.random.default_rng(seed).permutation(outcomes, axis=1) for seed in range(orders))
    winners, cells = np.array([replay(order) for order in shuffled]).T
    near = np.mean(rates[winners] >= rates.max() - TOLERANCE)
    print(f"| {name} | {cells.mean() / outcomes.size:.1%} | {near:.1%} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--orders", type=int, default=1000)
    options = parser.parse_args()
    outcomes = load_outcomes(options.data / "nq301")
    print("| Systems | Cells used | Winner within 2.5 points of the best |\n|---|---|---|")
    report("NQ301, unjudged answers wrong", np.nan_to_num(outcomes), options.orders)
    report("NQ301, unjudged answers unscored", outcomes, options.orders)
    report("NQ301, only questions judged for all", outcomes[:, ~np.isnan(outcomes).any(axis=0)], options.orders)
    report("A simulated sweep", simulated_sweep(), options.orders)


if __name__ == "__main__":
    main()

"""Fit the builtin judge's weights, on the fitting parts only, and write them to its weights.json.

python -m benchmarks.builtin_judge.fit DATA --cache readings.jsonl
"""

import argparse
import json
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from benchmarks.builtin_judge import public_sets
from benchmarks.builtin_judge.readings import measure_once
from tenbin.metrics.builtin.correctness import Correctness
from tenbin.metrics.builtin.faithfulness import Faithfulness
from tenbin.metrics.builtin.fitted import WEIGHTS_FILE

Row = tuple[dict[str, float], float]


def regression(rows: list[Row], strength: float, *, failure_weight: float = 1) -> dict[str, float]:
    """Weights on the features' own scales. A grade between 0 and 1 counts partly as each."""
    values = np.array([list(features.values()) for features, _ in rows], float)
    labels = np.array([label for _, label in rows], float)
    scaler = StandardScaler().fit(values)
    scaled = scaler.transform(values)
    against = (1 - labels) * failure_weight
    model = LogisticRegression(C=strength, max_iter=5000, tol=1e-8)
    model.fit(np.vstack([scaled, scaled]), np.repeat([1, 0], len(rows)), sample_weight=np.r_[labels, against])
    slopes = model.coef_[0] / scaler.scale_
    weights = {"intercept": model.intercept_[0] - slopes @ scaler.mean_} | dict(zip(rows[0][0], slopes, strict=True))
    return {name: round(float(weight), 3) for name, weight in weights.items()}


def correctness(data: Path, cache: Path) -> dict[str, dict[str, float]]:
    """One regression for answers that have every term, and one, with the models, for the rest."""
    judged = [(Correctness(example.case), example.label) for example in public_sets.evouna(data)[0]]
    judged = [(case, label) for case, label in judged if case.open]
    readings = measure_once((probe for case, _ in judged for probe in case.meaning().values()), cache)
    return {
        "correctness": regression([(case.evidence.features, label) for case, label in judged], 0.1),
        "correctness_with_models": regression(
            [(case.features(readings), label) for case, label in judged if case.meaning()], 0.1
        ),
    }


def faithfulness(data: Path, cache: Path) -> dict[str, dict[str, float]]:
    """Unfaithful answers are rare in both sets, so each counts three times."""
    examples = public_sets.mtrag(data)[0] + public_sets.jhars(data)[0]
    judged = [(case, example.label) for example in examples if (case := Faithfulness(example.case)).open]
    readings = measure_once((probe for case, _ in judged for probe in case.probes()), cache)
    return {
        "faithfulness": regression([(case.features(readings), label) for case, label in judged], 0.02, failure_weight=3)
    }


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder of public data sets")
    parser.add_argument("--cache", type=Path, required=True, help="a file to keep the models' readings in")
    return parser


if __name__ == "__main__":
    options = arguments(__doc__).parse_args()
    fitted = correctness(options.data, options.cache) | faithfulness(options.data, options.cache)
    WEIGHTS_FILE.write_text(json.dumps(fitted, indent=2) + "\n", encoding="utf-8")

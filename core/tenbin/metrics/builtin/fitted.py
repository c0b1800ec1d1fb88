"""The logistic regressions that benchmarks/builtin_judge/fit.py writes to weights.json."""

import json
import math
from collections.abc import Mapping
from pathlib import Path

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
WEIGHTS: dict[str, dict[str, float]] = json.loads(WEIGHTS_FILE.read_bytes())


def probability(model: str, features: Mapping[str, float]) -> float:
    weights = WEIGHTS[model]
    return logistic(weights["intercept"] + sum(weights[name] * value for name, value in features.items()))


def logistic(logit: float) -> float:
    return (1 + math.tanh(logit / 2)) / 2

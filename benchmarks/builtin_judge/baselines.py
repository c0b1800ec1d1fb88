"""Plain lexical scorers, for the builtin judge to be set beside."""

import math
from collections import Counter
from collections.abc import Callable

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import cohen_kappa_score

from benchmarks.builtin_judge.public_sets import Example
from tenbin.metrics.base import Case
from tenbin.rag.tokenize import tokenize


def _tokens(text: str | None) -> list[str]:
    return [token for token in tokenize(text or "") if token not in ("a", "an", "the")]


def _features(case: Case) -> list[float]:
    """Exact match, contains, F1, recall and precision against the best reference; numbers found; length."""
    answer = _tokens(case.answer)
    rows = [[0.0] * 6]
    for reference in filter(None, map(_tokens, case.question.reference)):
        shared = (Counter(reference) & Counter(answer)).total()
        contains = f" {' '.join(reference)} " in f" {' '.join(answer)} "
        numbers = all(token in answer for token in reference if token[0].isdigit())
        f1 = 2 * shared / (len(reference) + len(answer))
        rows.append([reference == answer, contains, f1, shared / len(reference), shared / max(len(answer), 1), numbers])
    return [*np.max(rows, axis=0), math.log1p(len(answer))]


def correctness_baselines(fitting: list[Example]) -> dict[str, Callable[[list[Case]], np.ndarray]]:
    """Each gives pass or fail. The F1 threshold and the regression come from the judge's own fitting part."""

    def table(cases: list[Case]) -> np.ndarray:
        return np.array([_features(case) for case in cases])

    known, labels = table([example.case for example in fitting]), [example.label for example in fitting]
    threshold = max(np.arange(0.02, 0.8, 0.02), key=lambda edge: cohen_kappa_score(labels, known[:, 2] >= edge))
    regression = LogisticRegression(max_iter=1000).fit(known, labels)
    return {
        "exact match": lambda cases: table(cases)[:, 0] > 0,
        "contains": lambda cases: table(cases)[:, 1] > 0,
        "token F1": lambda cases: table(cases)[:, 2] >= threshold,
        "lexical features": lambda cases: regression.predict(table(cases)),
    }


def context_recall(text: str, case: Case) -> float:
    """The share of the text's tokens that the passages have."""
    known = {token for passage in case.contexts or () for token in _tokens(passage.text)}
    tokens = _tokens(text)
    return sum(token in known for token in tokens) / max(len(tokens), 1)

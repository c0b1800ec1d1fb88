"""Ranking metrics against gold sources, defined as in trec_eval with binary relevance."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from pydantic import Field

from tenbin.config import Config
from tenbin.metrics.base import Case, Metric
from tenbin.metrics.library.entry import Choice, Entry, not_applicable
from tenbin.rag.gold import count_sources
from tenbin.records import Score

UNKNOWN_GOLD = "Whether the passages are gold cannot be told: they name no source, or the documents lack the gold one."

# Of the ranks that hit (counted from 1), the number of gold items, and the number of ranks looked at.
Formula = Callable[[Sequence[int], int, int], float]


class Cutoff(Config):
    k: int | None = Field(None, ge=1)  # None: all that was retrieved


def _hit(ranks: Sequence[int], wanted: int, depth: int) -> float:
    return float(bool(ranks))


def _recall(ranks: Sequence[int], wanted: int, depth: int) -> float:
    return len(ranks) / wanted


def _precision(ranks: Sequence[int], wanted: int, depth: int) -> float:
    return len(ranks) / depth


def _reciprocal_rank(ranks: Sequence[int], wanted: int, depth: int) -> float:
    return 1 / ranks[0] if ranks else 0


def _ndcg(ranks: Sequence[int], wanted: int, depth: int) -> float:
    return _gain(ranks) / _gain(range(1, min(wanted, depth) + 1))


def _gain(ranks: Sequence[int]) -> float:
    return math.fsum(1 / math.log2(rank + 1) for rank in ranks)


def _ranking(case: Case) -> list[bool | None]:
    """Whether each retrieved item is gold. An item is a source or, where the gold is a quotation, a chunk."""
    items: dict[object, bool | None] = {}
    for position, passage in enumerate(case.contexts or ()):
        # Merging by source would let any chunk of the right document stand in for the quoted one.
        item = (passage.gold and "evidence") if case.question.evidence else passage.source
        items.setdefault(item or position, passage.gold)
    return list(items.values())


def _score(formula: Formula, k: int | None, case: Case) -> Score:
    ranking = _ranking(case)[:k]
    if None in ranking:
        return not_applicable(UNKNOWN_GOLD)
    ranks = [rank for rank, gold in enumerate(ranking, 1) if gold]
    wanted = 1 if case.question.evidence else max(count_sources(case.question.source), len(ranks))
    # Without k, a short list must not shorten the ideal one that nDCG compares it with.
    depth = k or max(len(ranking), wanted if formula is _ndcg else 1)
    return Score(value=formula(ranks, wanted, depth), details={"ranks": list(ranks), "gold": wanted})


def _make(formula: Formula, choice: Choice[Cutoff]) -> Metric:
    return choice.formula(partial(_score, formula, choice.options.k), ["question", "contexts"])


def _entry(summary: str, formula: Formula, pass_mark: float) -> Entry:
    return Entry(summary, "retrieval", ("contexts", "gold"), partial(_make, formula), pass_mark, options=Cutoff)


ENTRIES = {
    "hit": _entry("Is a gold source among the first k?", _hit, 1),
    "recall": _entry("The share of the gold sources that are among the first k.", _recall, 1),
    "precision": _entry("The share of the first k sources that are gold.", _precision, 0.5),
    "mrr": _entry("One over the rank of the first gold source.", _reciprocal_rank, 0.5),
    "ndcg": _entry("How near the ranking is to having every gold source first.", _ndcg, 0.5),
}

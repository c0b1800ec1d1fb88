"""A comparison corrected by the labels that people gave on a review's random draw."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np

from tenbin.analysis import Difference, Estimate, Floats, Verdict, paired_difference
from tenbin.analysis.corrected import FEWEST, Corrected, corrected_mean, labels_needed
from tenbin.records import MetricInfo
from tenbin.store import Store
from tenbin.store.labels import Review, list_reviews, review_labels
from tenbin.workflows.review.evidence import middle
from tenbin.workflows.review.items import passes
from tenbin.workflows.sides import SideResult


@dataclass(frozen=True)
class Correction:
    """Pass rates as people would give them, and B minus A."""

    n: int  # drawn questions that raters have reached
    gaps: int  # their answers that were skipped or are still open; the intervals allow for any label on these
    a: Estimate
    b: Estimate
    difference: Estimate
    verdict: Verdict
    more_labels: int | None  # that would settle an undecided one; None if labelling every question would not

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def correct(store: Store, info: MetricInfo, a: SideResult, b: SideResult) -> Correction | None:
    """None until enough drawn questions have labels. Labels from anywhere else never enter."""
    if info.pass_mark is None or a.side.run.id != b.side.run.id:
        return None
    reviews = [review for review in list_reviews(store, a.side.run.id) if {a.variant, b.variant} <= {*review.variants}]
    said, shown = _people_passes(store, info, reviews, (a.variant, b.variant))
    judged = np.column_stack([a.scores.passes, b.scores.passes])
    paired = ~np.isnan(a.scores.passes + b.scores.passes)
    rows = [row for row, position in enumerate(a.scores.positions.tolist()) if paired[row] and position in said]
    labels = np.array([said[a.scores.positions[row]] for row in rows]).reshape(-1, 2)
    if np.sum(~np.isnan(labels).any(axis=1)) < FEWEST:
        return None

    def estimate(signs: tuple[int, int]) -> Corrected:
        """Where a label is missing, the value takes the judge's verdict, and the interval the worst case."""
        best = np.greater(signs, 0).astype(float)
        likely, least, most = (
            corrected_mean(
                _filled(labels, fill) @ signs, judged[rows] @ signs, judged[paired] @ signs, signed=all(signs)
            )
            for fill in (judged[rows], 1 - best, best)
        )
        return replace(likely, ci=(min(least.ci[0], likely.ci[0]), max(most.ci[1], likely.ci[1])))

    difference = estimate((-1, 1))
    low, high = difference.ci
    verdict: Verdict = "undecided" if a.side.run.spec.experiment.race or low <= 0 <= high else "b" if low > 0 else "a"
    more, gaps = None, int(np.isnan(labels).sum())
    if verdict == "undecided" and (needed := labels_needed(difference, int(paired.sum()), difference.value)):
        each = np.mean([shown[a.scores.positions[row]] for row in rows])
        # The estimate rests on the normal curve, which may call enough what the interval does not.
        questions = max(needed - len(rows), 0 if gaps else min(FEWEST, int(paired.sum()) - len(rows)))
        more = int(np.ceil(questions * each + gaps)) or None
    rate_a, rate_b, gap = (Estimate(it.value, it.ci) for it in (estimate((1, 0)), estimate((0, 1)), difference))
    return Correction(len(rows), gaps, rate_a, rate_b, gap, verdict, more)


def preferences(store: Store, review: Review) -> dict[tuple[str, str, str], Difference]:
    """For each (metric, A, B) of a review: the share of questions on which people prefer B, less that for A."""
    values = _values(store, [review])[0]
    wins = defaultdict(list)
    for draw in review.draws:
        if len(draw.variants) == 2 and (given := values.get((review.id, draw.item))):
            pair = sorted(draw.variants, key=review.variants.index)
            lead = sum(value * weight for value, weight in middle(given)) * (1 if pair[0] == draw.variants[0] else -1)
            wins[review.tasks[draw.task].metric, pair[0], pair[1]].append((max(-lead, 0), max(lead, 0)))
    return {pair: paired_difference(*np.array(rows, dtype=float).T) for pair, rows in wins.items()}


def _values(store: Store, reviews: Sequence[Review]) -> tuple[dict[tuple[str | None, str], list[int]], set[object]]:
    """The labels on each (review, item), and every (review, item) that someone has labelled or skipped."""
    labels = review_labels(store, *(review.id for review in reviews)) if reviews else []
    values = defaultdict(list)
    for label in labels:
        if label.value is not None:
            values[label.review, label.item].append(label.value)
    return values, {(label.review, label.item) for label in labels}


def _people_passes(
    store: Store, info: MetricInfo, reviews: Sequence[Review], variants: tuple[str, str]
) -> tuple[dict[int, list[float]], dict[int, int]]:
    """For each drawn question that raters have reached: A's and B's pass (NaN where open), and its number of items."""
    values, touched = _values(store, reviews)
    votes: dict[int, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    items, reached = defaultdict(set), set()
    for review in reviews:
        for draw in review.draws:
            task, key = review.tasks[draw.task], (review.id, draw.item)
            if task.metric != info.name or task.criterion or task.scale == "preference":
                continue
            if key in touched:
                reached.add(draw.position)
            if draw.variants[0] in variants:
                items[draw.position].add(key)
                given = [int(bool(passes(info, task, value))) for value in values.get(key, ())]
                votes[draw.position][variants.index(draw.variants[0])].extend(given)
    said = {
        position: [sum(vote * weight for vote, weight in middle(side)) if side else np.nan for side in votes[position]]
        for position in reached & items.keys()
    }
    return said, {position: min(len(keys), 2) for position, keys in items.items()}


def _filled(labels: Floats, fill: Floats) -> Floats:
    return np.where(np.isnan(labels), fill, labels)

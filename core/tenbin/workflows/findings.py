"""What a checklist, G-Eval or pairwise judge adds to a comparison, read from the details of its scores."""

from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np

from tenbin.analysis import Estimate, Floats, paired_difference, question_means
from tenbin.records import MetricInfo
from tenbin.store import Store
from tenbin.store.judges import score_details
from tenbin.workflows.sides import Side, SideScores, win_rate


@dataclass(frozen=True)
class CriterionComparison:
    name: str
    a: float  # the share of answers that meet it
    b: float
    difference: Estimate  # B minus A
    p_value: float  # of this criterion alone: not adjusted for there being several


@dataclass(frozen=True)
class Duel:
    """One variant against the baseline of a pairwise metric, counted in questions."""

    variant: str
    baseline: str
    wins: int
    ties: int
    losses: int
    win_rate: Estimate  # a tie counts half, so 0.5 is even
    consistency: float | None  # the share of judged pairs with one verdict in both orders; None if none was judged


@dataclass(frozen=True, eq=False)
class Findings:
    """Each array is [side, question, ...], with the rows of the comparison, and NaN where there is no value."""

    metric: MetricInfo
    variants: tuple[str, str]
    values: Floats
    details: Floats  # by repeat, then: whether each criterion is met, or it is weighted, or both orders agree

    def where(self, chosen: Any) -> "Findings":
        return replace(self, values=self.values[:, chosen], details=self.details[:, chosen])

    @property
    def criteria(self) -> list[CriterionComparison]:
        """Empty unless the metric is a checklist."""
        comparisons = []
        for index, name in enumerate(self.metric.criteria):
            a, b = question_means(self._paired(self.details)[..., index])
            test = paired_difference(a, b)
            difference = Estimate(test.value, test.ci)
            comparisons.append(CriterionComparison(name, float(a.mean()), float(b.mean()), difference, test.p_value))
        return comparisons

    @property
    def unweighted(self) -> int:
        """The G-Eval scores that are the judge's stated grade, for want of log-probabilities."""
        return int(np.sum(self._paired(self.details) == 0)) if self.metric.kind == "geval" else 0

    @property
    def duels(self) -> list[Duel]:
        """Of each side but the baseline. Empty unless the metric is pairwise."""
        baseline, duels = self.metric.baseline, []
        for variant, values, agreed in zip(self.variants, *map(self._paired, (self.values, self.details)), strict=True):
            if baseline in (None, variant):
                continue
            judged = agreed[~np.isnan(agreed)]
            wins, ties, losses = (int(np.sum(np.sign(values.round(12) - 0.5) == sign)) for sign in (1, 0, -1))
            consistency = float(judged.mean()) if len(judged) else None
            duels.append(Duel(variant, str(baseline), wins, ties, losses, win_rate(values), consistency))
        return duels

    def to_dict(self) -> dict[str, Any]:
        by_kind: dict[str, dict[str, Any]] = {
            "checklist": {"criteria": list(map(asdict, self.criteria))},
            "geval": {"unweighted": self.unweighted},
            "pairwise": {"pairwise": list(map(asdict, self.duels))},
        }
        return by_kind[str(self.metric.kind)]

    def _paired(self, array: Floats) -> Floats:
        return array[:, ~np.isnan(self.values.sum(axis=0))]


def load_findings(
    store: Store, metric: MetricInfo, sides: tuple[Side, Side], scores: tuple[SideScores, SideScores]
) -> Findings | None:
    """None for a metric that leaves nothing but its score."""
    paths = {"checklist": "$.criteria[*].met", "geval": "$.weighted", "pairwise": "$.consistency"}
    if metric.kind not in paths:
        return None
    repeats, width = max(side.run.spec.repeats for side in sides), len(metric.criteria) or 1
    details = []
    for side, its_scores in zip(sides, scores, strict=True):
        grid = np.full((side.run.spec.size, repeats, width), np.nan)
        for position, repeat, found in score_details(store, side.run.id, metric.name, side.variant, paths[metric.kind]):
            grid[position, repeat] = found
        details.append(grid[its_scores.positions])
    values = np.stack([each.values for each in scores])
    return Findings(metric, (sides[0].variant, sides[1].variant), values, np.stack(details))

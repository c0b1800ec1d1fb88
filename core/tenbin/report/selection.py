"""Which of a comparison's questions to show, and in what order. A row is an index into `Comparison.changes`."""

import json
import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from tenbin.analysis import Floats
from tenbin.report.names import score_text
from tenbin.store import Store
from tenbin.store.browse import column_groups, positions_matching
from tenbin.workflows.compare import Comparison, SideScores
from tenbin.workflows.sides import Mask, Positions

_BINS = 10


def outcomes(comparison: Comparison) -> dict[str, Mask]:
    """Every row is in one of these. They stand in reading order."""
    changes = comparison.changes
    return {"worse": changes < 0, "better": changes > 0, "unpaired": np.isnan(changes), "same": changes == 0}


def subsets(comparison: Comparison) -> dict[str, Mask]:
    """The outcomes, and the other sets of rows that make sense for this metric."""
    found = outcomes(comparison)
    a, b, paired = comparison.a.scores, comparison.b.scores, ~found["unpaired"]
    if comparison.info.pass_mark is not None:
        fails_a, fails_b = paired & (a.passes < 1), paired & (b.passes < 1)
        found |= {"fails_a": fails_a, "fails_b": fails_b, "fails_both": fails_a & fails_b}
    if comparison.a.by_repeat or comparison.b.by_repeat:
        repeats = [side.repeat_values if comparison.info.pass_mark is None else side.repeat_passes for side in (a, b)]
        wavers_a, wavers_b = (np.fmax.reduce(side, axis=1) > np.fmin.reduce(side, axis=1) for side in repeats)
        found["unstable"] = paired & (wavers_a | wavers_b)
    return found


def reading_order(comparison: Comparison) -> Positions:
    """Regressions first, the largest at the top; then gains, rows left out, and ties with the worst scores first."""
    a, b = comparison.a.scores.values, comparison.b.scores.values
    merit = a + b if comparison.info.higher_is_better else -(a + b)
    outcome = np.argmax(list(outcomes(comparison).values()), axis=0)
    return np.lexsort((merit, -np.abs(b - a), -np.abs(comparison.changes), outcome))


@dataclass(frozen=True, eq=False)
class Bins:
    """A metric's scale in steps: one for each grade of a short scale, else ten equal ranges."""

    edges: Floats
    graded: bool

    @classmethod
    def of(cls, comparison: Comparison) -> "Bins":
        info = comparison.info
        values = np.concatenate([side.scores.repeat_values.ravel() for side in (comparison.a, comparison.b)])
        values = values[~np.isnan(values)]
        low = min(values.min(), info.low) if math.isfinite(info.low) else values.min()
        high = max(values.max(), info.high) if math.isfinite(info.high) else max(values.max(), low + 1)
        if high - low <= _BINS and not (np.append(values, [low, high]) % 1).any():
            return cls(np.arange(low - 0.5, high + 1), graded=True)
        return cls(np.linspace(low, high, _BINS + 1).round(12), graded=False)

    @property
    def centres(self) -> Floats:
        return (self.edges[:-1] + self.edges[1:]) / 2

    @property
    def labels(self) -> list[str]:
        if self.graded:
            return [score_text(centre) for centre in self.centres]
        return [f"{score_text(low)}–{score_text(high)}" for low, high in pairwise(self.edges)]

    def place(self, comparison: Comparison, scores: SideScores) -> Positions:
        """The step of each answer, by [row, repeat]; -1 for one that is not in the comparison."""
        counted = ~np.isnan(scores.repeat_values + comparison.changes[:, None])
        return np.where(counted, np.digitize(scores.repeat_values, self.edges[1:-1]), -1)


def group_rows(store: Store, comparison: Comparison, column: str) -> dict[str, Positions]:
    """The rows with each value of a column of B's dataset, the largest group first."""
    run, positions = comparison.b.side.run, comparison.b.scores.positions
    row_at = np.full(run.spec.size, -1)
    row_at[positions] = np.arange(len(positions))
    members: dict[str, list[int]] = defaultdict(list)
    for value, found in column_groups(store, run, column):
        members[_label(json.loads(value))] += found
    groups = {label: rows[rows >= 0] for label, found in members.items() if (rows := row_at[found]).max() >= 0}
    return dict(sorted(groups.items(), key=lambda group: (-len(group[1]), group[0])))


def parts(comparison: Comparison, groups: Mapping[str, Positions]) -> dict[str, Comparison]:
    """The comparison within each group that has a question scored on both sides."""
    return {label: part for label, rows in groups.items() if (part := comparison.where(rows))}


def matches(store: Store, comparison: Comparison, word: str) -> Mask:
    """The rows that hold the word on either side."""
    found = np.zeros(len(comparison.changes), dtype=bool)
    for group in comparison.by_run:
        positions = positions_matching(store, group[0].side.run, [result.variant for result in group], word)
        found |= np.isin(group[0].scores.positions, positions)
    return found


def _label(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(_label, value))
    return "" if value is None else value.strip() if isinstance(value, str) else json.dumps(value, ensure_ascii=False)

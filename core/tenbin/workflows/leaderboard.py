"""All the variants of a run, ranked, and which of them may be the best."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np

from tenbin.analysis import ALPHA, Estimate, Floats, extreme_cases
from tenbin.analysis.ranking import Challenge, adjusted_means, challenges, rival_p
from tenbin.config import BUILTIN
from tenbin.metrics.pairwise import TIE
from tenbin.records import MetricInfo
from tenbin.store import Run, Store, find_run
from tenbin.store.judges import score_details
from tenbin.workflows.effects import Effect, sweep_effects
from tenbin.workflows.sides import (
    Side,
    SideResult,
    SideScores,
    direction,
    face_to_face,
    level_scale,
    load_scores,
    open_rows,
    summarize,
)

# best:           every other ranked variant is shown to be behind
# contender:      not distinguishable from the best
# behind:         another variant is shown to be better
# finalist:       still in a race, which tests nothing
# alone:          the only ranked variant
# partial:        dropped by a race, or scored on under half as many questions as another variant
# unscored:       no score yet
# not_applicable: the metric applies to none of its answers
Standing = Literal["best", "contender", "behind", "finalist", "alone", "partial", "unscored", "not_applicable"]

# race, incomplete, builtin_judge, self_judged, unweighted, indirect: as for a comparison
# could_overturn: the rows without a score could bring back a variant that is behind
# uneven:         the ranked variants were scored on different questions
Caveat = Literal[
    "race", "incomplete", "could_overturn", "uneven", "builtin_judge", "self_judged", "unweighted", "indirect"
]


@dataclass(frozen=True, eq=False)
class Entry:
    side: Side
    scores: SideScores
    info: MetricInfo
    n: int  # the questions that it has a score for
    standing: Standing
    rank: int | None = None  # shared by ties; None for the last three standings
    adjusted: float | None = None  # what the rank goes by: `level`, allowing for which questions it has
    beaten_by: str | None = None
    p_value: float | None = None  # of its not being the best, corrected

    def __repr__(self) -> str:
        return f"Entry({self.variant!r}, rank={self.rank}, standing={self.standing!r}, level={self.level})"

    @property
    def variant(self) -> str:
        return self.side.variant

    @cached_property
    def result(self) -> SideResult | None:
        """Over its own scored questions; None without any. Made on demand, as a page shows few of 500 variants."""
        if not self.n:
            return None
        result = summarize(self.side, self.scores, ~np.isnan(self.scores.values), self.info)
        # A pairwise baseline is even with itself by definition, which is no estimate.
        return replace(result, mean=Estimate(TIE, (TIE, TIE))) if self.variant == self.info.baseline else result

    @cached_property
    def mean(self) -> float:
        """Its mean score. It must have a score."""
        values = self.scores.values
        return float(values[~np.isnan(values)].mean())

    @property
    def outcomes(self) -> Floats:
        """What it is ranked on, for each question."""
        return self.scores.values if self.info.pass_mark is None else self.scores.passes

    @property
    def level(self) -> Estimate | None:
        """The pass rate, or the mean for a metric with no pass mark."""
        return self.result.level if self.result else None

    def to_dict(self) -> dict[str, Any]:
        own = ("variant", "rank", "standing", "n", "adjusted", "beaten_by", "p_value")
        summary = ("rate", "mean", "target_met", "cost", "latency", "unscored", "pending", "not_applicable")
        figures = {name: self.result and getattr(self.result, name) for name in summary}
        return {name: getattr(self, name) for name in own} | {
            name: asdict(value) if isinstance(value, Estimate) else value for name, value in figures.items()
        }


@dataclass(frozen=True, eq=False)
class Leaderboard:
    run: Run
    info: MetricInfo
    entries: tuple[Entry, ...]  # every variant: the ranked ones, best first, and then the rest
    caveats: tuple[Caveat, ...]  # the gravest first
    unweighted: int  # G-Eval scores that are the judge's stated grade

    def __repr__(self) -> str:
        return f"Leaderboard(metric={self.info.name!r}, top={self.top(3)}, caveats={self.caveats})"

    @property
    def planned(self) -> bool:
        return not self.run.spec.experiment.race

    @property
    def target(self) -> float | None:
        """The mean score that the experiment calls good enough."""
        return self.run.spec.experiment.target.get(self.info.name)

    @property
    def ranked(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.rank]

    @property
    def contenders(self) -> list[str]:
        """The ranked variants that no other is shown to beat."""
        return [entry.variant for entry in self.ranked if entry.standing != "behind"]

    def top(self, count: int) -> list[str]:
        """The first variants that have scores. Partial ones come only after all the ranked ones."""
        return [entry.variant for entry in self.entries if entry.n][:count]

    @cached_property
    def effects(self) -> tuple[Effect, ...]:
        """Empty without a sweep."""
        by_name = {entry.variant: entry.outcomes for entry in self.entries}
        outcomes = np.array([by_name[name] for name in self.run.spec.variants])
        return sweep_effects(
            self.run.spec.experiment, outcomes, level_scale(self.info), higher_is_better=direction(self.info) > 0
        )

    def to_dict(self) -> dict[str, Any]:
        return {
            "run": self.run.id,
            "metric": self.info.name,
            "judge": self.info.judge,
            "ranked_by": "mean" if self.info.pass_mark is None else "pass_rate",
            **{name: getattr(self, name) for name in ("planned", "target", "caveats", "contenders")},
            "variants": [entry.to_dict() for entry in self.entries],
            "effects": [asdict(effect) for effect in self.effects],
        }


def leaderboard(
    experiment: str, *, metric: str | None = None, run: str | None = None, store: Store | None = None
) -> Leaderboard:
    """Rank the variants of an experiment's run (by default the latest) on a metric (by default the first)."""
    store = store or Store()
    return rank_run(store, find_run(store, experiment, run), metric)


def rank_run(store: Store, run: Run, metric: str | None = None) -> Leaderboard:
    info = run.spec.metric(metric)
    scores = load_scores(store, run, info.name, set(run.spec.variants))
    entries = [_unranked(Side(run, name), each, info) for name, each in scores.items()]
    staying = [entry for entry in entries if entry.n and not entry.side.dropped]
    most = max((entry.n for entry in staying), default=0)
    whole = [entry for entry in staying if 2 * entry.n >= most]
    ranked, could_overturn = _rank(whole, info) if whole else ([], False)
    placed = set(whole)
    partial = [entry for entry in entries if entry.n and entry not in placed]
    partial.sort(key=lambda it: (-run.dropped.get(it.variant, it.n), -direction(info) * np.nanmean(it.outcomes)))
    empty = [entry for entry in entries if not entry.n]
    weighted = (score_details(store, run.id, info.name, name, "$.weighted") for name in scores if info.kind == "geval")
    unweighted = sum(not found for rows in weighted for _, _, found in rows)
    holds: dict[Caveat, object] = {
        "race": run.spec.experiment.race,
        "incomplete": not run.complete,
        "could_overturn": could_overturn,
        "uneven": len({np.isnan(entry.scores.values).tobytes() for entry in whole}) > 1,
        "builtin_judge": info.judge == BUILTIN,
        "self_judged": any(entry.side.judged_by_itself(info) for entry in entries if entry.n),
        "unweighted": unweighted,
        "indirect": info.baseline and sum(entry.variant != info.baseline for entry in ranked) > 1,
    }
    caveats = tuple(name for name in holds if holds[name])
    return Leaderboard(run, info, (*ranked, *partial, *empty), caveats, unweighted)


def _unranked(side: Side, scores: SideScores, info: MetricInfo) -> Entry:
    if n := int(np.count_nonzero(~np.isnan(scores.values))):
        return Entry(side, scores, info, n, "partial")
    return Entry(side, scores, info, 0, "unscored" if open_rows(side, scores).any() else "not_applicable")


def _rank(field: Sequence[Entry], info: MetricInfo) -> tuple[list[Entry], bool]:
    """The entries, best first, and whether the rows without a score could bring one back from behind."""
    sign = direction(info)
    low, high = sorted(sign * end for end in level_scale(info))
    outcomes = sign * np.array([entry.outcomes for entry in field])
    adjusted = adjusted_means(outcomes)
    merits = adjusted.round(9)
    ranks = (merits[:, None] < merits).sum(axis=1) + 1
    raced = field[0].side.run.spec.experiment.race
    baseline = next((row for row, entry in enumerate(field) if entry.variant == info.baseline), None)
    tests = {} if raced or len(field) == 1 else dict(enumerate(challenges(outcomes, low, high, baseline)))
    # On different questions, A may beat B, B beat C and C beat A. First place stays in, so that some variant does.
    beaten = {row: test for row, test in tests.items() if test.succeeds and ranks[row] > 1}
    unbeaten: Standing = "best" if len(beaten) == len(field) - 1 else "contender"
    if not tests:
        unbeaten = "finalist" if raced else "alone"
    entries = [
        replace(
            entry,
            standing="behind" if row in beaten else unbeaten,
            rank=int(ranks[row]),
            adjusted=float(sign * adjusted[row]),
            beaten_by=field[beaten[row].rival].variant if row in beaten else None,
            p_value=tests[row].p_value if tests else None,
        )
        for row, entry in enumerate(field)
    ]
    means = [entry.mean if info.higher_is_better else -entry.mean for entry in entries]
    order = sorted(range(len(field)), key=lambda row: (ranks[row], -means[row]))
    fragile = any(_could_return(field[row], field[test.rival], test, info) for row, test in beaten.items())
    return [entries[row] for row in order], fragile


def _could_return(own: Entry, rival: Entry, test: Challenge, info: MetricInfo) -> bool:
    """Whether the test would fail if every open row went for this variant and against its rival."""
    if own.side.run.complete:
        return False
    sign = direction(info)
    low, high = sorted(sign * end for end in level_scale(info))
    scores = face_to_face(info, own.side, rival.side, own.scores, rival.scores)
    a, b = (sign * (it.repeat_values if info.pass_mark is None else it.repeat_passes) for it in scores)
    kindest, _ = extreme_cases(a, b, open_rows(own.side, scores[0]), open_rows(rival.side, scores[1]), low, high)
    return test.correction * rival_p(*kindest, low, high) >= ALPHA

"""What a tuning has found, read from its stored runs."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from tenbin.analysis import question_means, questions_needed
from tenbin.store import Run, Status, Store, list_runs, score_grid
from tenbin.store.tunings import Proposal, Tuning, cost_of_tuning
from tenbin.workflows.compare import Comparison, Side, compare_sides

Verdict = Literal["better", "not_better", "unfinished"]


@dataclass(frozen=True)
class Standing:
    level: float  # the pass rate, or the mean for a metric with no pass mark
    is_rate: bool
    questions: int
    dropped: bool


@dataclass(frozen=True, repr=False)
class Outcome:
    tuning: Tuning
    standings: dict[str, Standing]  # in the race, by variant
    comparison: Comparison | None  # the original (A) and the winner (B) on the untouched part
    closest: Comparison | None  # where the original won the race: it and the proposal that lasted longest
    cut_short: bool  # the race did not reach its end
    cost: float | None

    def __repr__(self) -> str:
        return f"Outcome(verdict={self.verdict!r}, prompt={self.prompt!r}, comparison={self.comparison!r})"

    @property
    def verdict(self) -> Verdict:
        if self.tuning.state != "finished":
            return "unfinished"
        shown = self.comparison and self.comparison.verdict == "b" and not self.comparison.could_overturn
        return "better" if shown else "not_better"

    @property
    def better(self) -> bool:
        return self.verdict == "better"

    @property
    def prompt(self) -> str | None:
        """The better prompt; None unless one was found."""
        return self._adopted.prompt if self._adopted else None

    @property
    def system(self) -> str | None:
        return self._adopted.system if self._adopted else None

    @property
    def questions_needed(self) -> int | None:
        """Untouched questions that would show a true gap of 5 points with 80% power. A dataset needs twice as many."""
        seen = self.comparison or self.closest
        return questions_needed(seen.test, seen.gap) if seen and self.verdict == "not_better" else None

    @property
    def _adopted(self) -> Proposal | None:
        return next(it for it in self.tuning.racers if it.name == self.tuning.winner) if self.better else None

    def to_dict(self) -> dict[str, Any]:
        own = {name: getattr(self, name) for name in ("verdict", "system", "prompt", "questions_needed", "cost")}
        comparison = {"comparison": self.comparison and self.comparison.to_dict()}
        return own | self.tuning.model_dump(mode="json", exclude={"updated"}) | comparison


def read_outcome(store: Store, tuning: Tuning) -> Outcome | None:
    """None if one of its runs has been deleted."""
    runs = {run.id: run for run in list_runs(store)}
    if any(run_id and run_id not in runs for run_id in (tuning.race, tuning.confirmation)):
        return None
    standings = _standings(store, runs[tuning.race]) if tuning.race else {}
    comparison = closest = None
    if tuning.state == "finished" and tuning.confirmation:
        run = runs[tuning.confirmation]
        comparison = compare_sides(store, Side(run, tuning.variant), Side(run, tuning.tuned))
    elif tuning.state == "finished" and tuning.race and (rivals := [it for it in standings if it != tuning.variant]):
        run, best = runs[tuning.race], max(rivals, key=lambda name: standings[name].questions)
        closest = compare_sides(store, Side(run, tuning.variant), Side(run, best))
    cut_short = tuning.race is not None and runs[tuning.race].state != "finished"
    return Outcome(tuning, standings, comparison, closest, cut_short, cost_of_tuning(store, tuning))


def race_leader(store: Store, race: Run, fewest: int) -> str | None:
    """The best of those still in, on the questions that all of them have tried; None if those are too few.

    Here an unscored answer counts as the worst, or a prompt could lead by breaking the questions that it would fail.
    """
    grid = score_grid(store, race)
    metric, staying = grid.metric, [index for index, name in enumerate(grid.variants) if name not in race.dropped]
    status = grid.status[staying]
    shared = (status != Status.PENDING).all(axis=(0, 2)) & (status == Status.SCORED).any(axis=(0, 2))
    if shared.sum() < fewest:
        return None
    direction, worst = (1, metric.low) if metric.higher_is_better else (-1, metric.high)
    means = direction * np.nan_to_num(grid.values[:, shared], nan=worst).mean(axis=(1, 2))
    levels = means if metric.pass_mark is None else np.nan_to_num(grid.passed[:, shared]).mean(axis=(1, 2))
    # The original comes first, and keeps its place in a tie.
    return grid.variants[max(staying, key=lambda index: (round(levels[index], 9), index == 0, means[index]))]


def _standings(store: Store, race: Run) -> dict[str, Standing]:
    grid = score_grid(store, race)
    by_question = question_means(grid.values if grid.metric.pass_mark is None else grid.passed)
    return {
        name: Standing(float(np.nanmean(row)), grid.metric.pass_mark is not None, count, name in race.dropped)
        for name, row in zip(grid.variants, by_question, strict=True)
        if (count := int(np.sum(~np.isnan(row))))
    }

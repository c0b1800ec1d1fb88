"""How far a judge agrees with people, and people with each other."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from tenbin.analysis import Estimate
from tenbin.analysis import agreement as statistics
from tenbin.analysis.agreement import Pairs, pairs_of
from tenbin.errors import InputError, unknown_name
from tenbin.records import MetricInfo
from tenbin.store import Store, find_run
from tenbin.store.labels import LEVELS, Scale, Task
from tenbin.workflows.review.evidence import Labelled, gather, middle
from tenbin.workflows.review.items import Verdict, passes, reviewable_metric

_FIGURES = "accuracy kappa exact within_one pass_kappa spearman false_pass_rate false_fail_rate alpha length_bias"
_MOST_RANKS = 500  # beyond this, neighbouring scores share a rank, which bounds the size of the resampled tables


@dataclass(frozen=True, eq=False)
class Agreement:
    """A judge against the raters' median. Each figure is None where it is undefined, and is worked out on first use."""

    info: MetricInfo
    task: Task
    judge: str
    cases: Sequence[Labelled]

    def __repr__(self) -> str:
        return f"Agreement(judge={self.judge!r}, n={self.n}, accuracy={self.accuracy}, kappa={self.kappa})"

    @cached_property
    def counted(self) -> list[tuple[Labelled, Verdict]]:
        return [(case, case.verdict) for case in self.cases if case.verdict and not case.example]

    @property
    def n(self) -> int:
        return len(self.counted)

    @property
    def questions(self) -> int:
        return len({case.found.item.question for case, _ in self.counted})

    @property
    def examples(self) -> int:
        return sum(case.example for case in self.cases)

    @property
    def unscored(self) -> int:
        return len(self.cases) - self.n - self.examples

    @property
    def levels(self) -> tuple[int, ...]:
        return LEVELS[self.task.scale]

    @property
    def recorded_judges(self) -> list[str]:
        return sorted({name for case in self.cases for name in case.recorded})

    @cached_property
    def by_rater(self) -> "dict[str, Agreement]":
        own: dict[str, list[Labelled]] = {}
        for case, _ in self.counted:
            for label in case.labels:
                own.setdefault(label.rater, []).append(replace(case, labels=[label]))
        return {rater: replace(self, cases=own[rater]) for rater in sorted(own)}

    def with_recorded_judge(self, name: str) -> "Agreement":
        if name not in self.recorded_judges:
            raise unknown_name("judge", name, [self.judge, *self.recorded_judges])
        return replace(self, judge=name, cases=[case.by_recorded_judge(self.info, name) for case in self.cases])

    @cached_property
    def grades(self) -> Pairs:
        """Rows are the people's levels, and columns the judge's."""
        rows = [
            (self.levels.index(said), self.levels.index(verdict.level), *rest) for said, verdict, *rest in self._rows
        ]
        return pairs_of(rows, (len(self.levels), len(self.levels)))

    @cached_property
    def outcomes(self) -> Pairs:
        """The same for fail and pass. A preference has only its three levels."""
        if self.task.scale != "1-5":
            return self.grades
        rows = [
            (int(bool(passes(self.info, self.task, said))), int(bool(verdict.passed)), weight, question)
            for said, verdict, weight, question in self._rows
        ]
        return pairs_of(rows, (2, 2))

    @property
    def differences(self) -> dict[int, float]:
        """The share of items at each value of judge minus people."""
        reach = len(self.levels)
        return {step: float(np.trace(self.grades.table, step)) / self.n for step in range(1 - reach, reach)}

    @cached_property
    def accuracy(self) -> Estimate | None:
        """How often the two agree on pass or fail, or on the preference."""
        return self.outcomes.estimate(statistics.exact_share)

    @cached_property
    def kappa(self) -> Estimate | None:
        return self.grades.estimate(statistics.cohen_kappa)

    @cached_property
    def pass_kappa(self) -> Estimate | None:
        return self.outcomes.estimate(statistics.cohen_kappa)

    @cached_property
    def exact(self) -> Estimate | None:
        return self.grades.estimate(statistics.exact_share)

    @cached_property
    def within_one(self) -> Estimate | None:
        return self.grades.estimate(statistics.within_one_share) if self.task.scale == "1-5" else None

    @cached_property
    def spearman(self) -> Estimate | None:
        """On the judge's own score, which may be finer than the raters' scale."""
        scores = sorted({verdict.value for _, verdict in self.counted})
        ranks = min(len(scores), _MOST_RANKS)
        rank = {score: index * ranks // len(scores) for index, score in enumerate(scores)}
        rows = [(self.levels.index(said), rank[verdict.value], *rest) for said, verdict, *rest in self._rows]
        return pairs_of(rows, (len(self.levels), max(ranks, 1))).estimate(statistics.spearman)

    @property
    def false_passes(self) -> float | None:
        return None if self.task.scale == "preference" else float(self.outcomes.table[0, 1])

    @property
    def false_fails(self) -> float | None:
        return None if self.task.scale == "preference" else float(self.outcomes.table[1, 0])

    @cached_property
    def false_pass_rate(self) -> Estimate | None:
        return None if self.task.scale == "preference" else self.outcomes.estimate(statistics.false_pass_rate)

    @cached_property
    def false_fail_rate(self) -> Estimate | None:
        return None if self.task.scale == "preference" else self.outcomes.estimate(statistics.false_fail_rate)

    @property
    def shared(self) -> int:
        """The items that two or more raters labelled, on which `alpha` rests."""
        return sum(len(case.labels) > 1 for case in self.cases)

    @cached_property
    def alpha(self) -> Estimate | None:
        units = [[self.levels.index(value) for value in case.values] for case in self.cases]
        pairs = statistics.coincidences(units, list(map(self._question, self.cases)), len(self.levels))
        return pairs.estimate(statistics.krippendorff_alpha)

    @cached_property
    def length_bias(self) -> Estimate | None:
        """Judge minus people on the longer half of the answers, less the same on the shorter half, in levels.

        For a preference, the halves are the pairs whose second answer is the longer, and the rest.
        """
        lengths = [_length(case) for case, _ in self.counted]
        cut = 0 if self.task.scale == "preference" or not lengths else _halving_point(lengths)
        reach = len(self.levels) - 1
        rows = [
            (int(length > cut), verdict.level - said + reach, weight, self._question(case))
            for (case, verdict), length in zip(self.counted, lengths, strict=True)
            for said, weight in middle(case.values)
        ]
        return pairs_of(rows, (2, 2 * reach + 1)).estimate(statistics.row_gap)

    @cached_property
    def disagreements(self) -> list[Labelled]:
        """The largest first. Among equals, those that more raters stand behind."""
        gaps = [
            (sum(abs(verdict.level - said) * weight for said, weight in middle(case.values)), case)
            for case, verdict in self.counted
        ]
        gaps.sort(key=lambda pair: (-pair[0], len(set(pair[1].values)), -len(pair[1].labels)))
        return [case for gap, case in gaps if gap]

    def figures(self, *names: str) -> dict[str, Any]:
        return {name: (figure := getattr(self, name)) and asdict(figure) for name in names}

    def to_dict(self) -> dict[str, Any]:
        counts = ("judge", "n", "questions", "examples", "unscored", "false_passes", "false_fails", "levels")
        return (
            self.task.model_dump()
            | {name: getattr(self, name) for name in counts}
            | self.figures(*_FIGURES.split())
            | {"confusion": self.grades.table.tolist()}
            | {
                "raters": {
                    rater: {"n": own.n, "differences": own.differences} | own.figures("exact", "within_one", "kappa")
                    for rater, own in self.by_rater.items()
                }
            }
        )

    @cached_property
    def _rows(self) -> list[tuple[int, Verdict, float, int]]:
        return [
            (said, verdict, weight, self._question(case))
            for case, verdict in self.counted
            for said, weight in middle(case.values)
        ]

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {text: index for index, text in enumerate(sorted({case.found.item.question for case in self.cases}))}

    def _question(self, case: Labelled) -> int:
        return self._numbers[case.found.item.question]


def agreement(
    experiment: str,
    *,
    metric: str | None = None,
    judge: str | None = None,
    scale: Scale | None = None,
    criterion: str | None = None,
    run: str | None = None,
    store: Store | None = None,
) -> Agreement:
    """A run's judge, or the recorded `judge`, against people. By default, on the scale with the most labels."""
    store = store or Store()
    found = find_run(store, experiment, run)
    info = reviewable_metric(found, metric)
    for task, cases in gather(store, found, info).items():
        if scale in (None, task.scale) and criterion in (None, task.criterion):
            own = Agreement(info, task, str(info.judge), cases)
            return (
                own.with_recorded_judge(judge)
                if judge and (judge != own.judge or judge in own.recorded_judges)
                else own
            )
    raise InputError(
        "Nobody has given such labels for {metric} on the answers of run {run}. "
        "Start with `tenbin review create` or `tenbin labels import`.",
        metric=info.name,
        run=found.id,
    )


def _length(case: Labelled) -> int:
    item = case.found.item
    lengths = [len(texts.get("answer", texts.get("contexts", ""))) for texts in item.sides or [item.texts]]
    return lengths[1] - lengths[0] if item.sides else lengths[0]


def _halving_point(lengths: Sequence[int]) -> float:
    """The median, unless so many share the greatest length that nothing would lie above it."""
    return min(float(np.median(lengths)), max(lengths) - 0.5)

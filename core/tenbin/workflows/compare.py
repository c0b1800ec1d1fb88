"""Is B better than A? Any two variants, of one run or of two."""

from dataclasses import asdict, dataclass, replace
from typing import Any, Literal

import numpy as np

from tenbin.analysis import GAP, Difference, Floats, Interval, Verdict, paired_difference, questions_needed
from tenbin.config import BUILTIN
from tenbin.errors import InputError
from tenbin.records import MetricInfo
from tenbin.store import Store, find_run
from tenbin.store.tunings import TUNED, tunings_of
from tenbin.workflows.findings import Findings, load_findings
from tenbin.workflows.review.check import HumanCheck, human_check
from tenbin.workflows.sides import (
    Mask,
    Positions,
    Side,
    SideResult,
    SideScores,
    direction,
    extreme_tests,
    face_to_face,
    load_scores,
    open_rows,
    shared_positions,
    summarize,
)

__all__ = ["Caveat", "Comparison", "Side", "SideResult", "SideScores", "compare", "compare_sides"]

# race:           the variants were picked by a race, so nothing here is a planned test
# incomplete:     a side's run has not tried every row
# could_overturn: the rows without a score could change the verdict
# retested:       B is a tuned prompt, and earlier tunings had tried others on the same questions
# unshared:       the two runs have questions that the other lacks
# builtin_judge:  the scores come from the no-key judge
# self_judged:    the judge is the model that wrote a side's answers
# unweighted:     G-Eval scores lack the log-probabilities that weight them
# indirect:       a pairwise judge set each side against the baseline, and not against the other
Caveat = Literal[
    "race",
    "incomplete",
    "could_overturn",
    "retested",
    "unshared",
    "builtin_judge",
    "self_judged",
    "unweighted",
    "indirect",
]


@dataclass(frozen=True, eq=False)
class Comparison:
    """`difference` is B minus A: in the pass rate, or in the mean for a metric with no pass mark."""

    metric: str
    n: int  # questions that both sides have scored
    difference: float
    ci: Interval
    p_value: float
    verdict: Verdict  # always undecided after a race
    info: MetricInfo
    a: SideResult
    b: SideResult
    test: Difference  # the one that decides
    mean_difference: Difference
    extremes: tuple[Difference, Difference]  # `test` if every open row went against B, and for B
    changes: Floats  # for each row of `a.scores` and `b.scores`: above 0 where B is better, NaN where unpaired
    unshared: int  # questions that only one of the two runs has
    findings: Findings | None  # of a checklist, G-Eval or pairwise judge
    store: Store | None = None  # None for a part of a comparison

    def __repr__(self) -> str:
        shown = ("metric", "n", "difference", "ci", "p_value", "verdict", "caveats")
        return f"Comparison({', '.join(f'{name}={getattr(self, name)!r}' for name in shown)})"

    @property
    def better(self) -> int:
        return int(np.sum(self.changes > 0))

    @property
    def same(self) -> int:
        return int(np.sum(self.changes == 0))

    @property
    def worse(self) -> int:
        return int(np.sum(self.changes < 0))

    @property
    def judge(self) -> str | None:
        return self.info.judge

    @property
    def by_run(self) -> list[list[SideResult]]:
        """The sides, together where they share a run, so that it is read once."""
        return [[self.a, self.b]] if self.a.side.run.id == self.b.side.run.id else [[self.a], [self.b]]

    @property
    def planned(self) -> bool:
        """False after a race: picking the best of many flatters it, so its p-value proves nothing."""
        return not _raced(self.a.side, self.b.side)

    @property
    def gap(self) -> float:
        """What `questions_needed` is about: 5 points of the pass rate, or 5% of the range of the scores."""
        return GAP * self.test.span

    @property
    def questions_needed(self) -> int | None:
        """How many questions in all would show a true `gap` with 80% power. None once there is a winner."""
        return questions_needed(self.test, self.gap) if self.verdict == "undecided" else None

    @property
    def could_overturn(self) -> bool:
        return self.planned and any(case.verdict != self.verdict for case in self.extremes)

    @property
    def self_judged(self) -> list[SideResult]:
        return [result for result in (self.a, self.b) if result.side.judged_by_itself(self.info)]

    @property
    def human_check(self) -> HumanCheck | None:
        """What people's labels say now; they may come in long after the run. None for a formula, and for a part."""
        return human_check(self.store, self.info, self.a, self.b) if self.store and self.judge else None

    @property
    def earlier_uses(self) -> int:
        """Where B won a tuning's race: how many other winners had been tried on these questions."""
        if not (self.store and self.b.variant.endswith(TUNED)):
            return 0
        run = self.b.side.run.id
        return next((it.earlier_uses for it in tunings_of(self.store, run) if it.confirmation == run), 0)

    @property
    def caveats(self) -> tuple[Caveat, ...]:
        """The gravest first."""
        holds: dict[Caveat, object] = {
            "race": not self.planned,
            "incomplete": any(result.side.run.state != "finished" for result in (self.a, self.b)),
            "could_overturn": self.could_overturn,
            "retested": self.earlier_uses,
            "unshared": self.unshared,
            "builtin_judge": self.judge == BUILTIN,
            "self_judged": self.self_judged,
            "unweighted": self.findings and self.findings.unweighted,
            "indirect": self.info.baseline not in (None, self.a.variant, self.b.variant),
        }
        return tuple(caveat for caveat, applies in holds.items() if applies)

    def where(self, chosen: Mask | Positions) -> "Comparison | None":
        """The same comparison on some of the rows of `changes`. None if none of those is scored on both sides."""
        if np.isnan(self.changes[chosen]).all():
            return None
        scores_a, scores_b = self.a.scores.where(chosen), self.b.scores.where(chosen)
        findings = self.findings and self.findings.where(chosen)
        return _compare(self.info, self.a.side, self.b.side, scores_a, scores_b, unshared=0, findings=findings)

    def to_dict(self) -> dict[str, Any]:
        """The figures as JSON values, without the per-question arrays."""
        plain = ("metric", "n", "difference", "ci", "p_value", "verdict", "planned", "caveats", "judge")
        counts = ("better", "same", "worse", "unshared", "questions_needed", "could_overturn")
        return {name: getattr(self, name) for name in plain + counts} | {
            "decided_by": "mean" if self.info.pass_mark is None else "pass_rate",
            "mean_difference": {"value": self.mean_difference.value, "ci": self.mean_difference.ci},
            "a": _side_dict(self.a),
            "b": _side_dict(self.b),
            **(self.findings.to_dict() if self.findings else {}),
            **(check.to_dict() if (check := self.human_check) else {"judge_check": None, "corrected": None}),
        }


def compare(
    experiment: str, a: str, b: str, *, metric: str | None = None, run: str | None = None, store: Store | None = None
) -> Comparison:
    """Compare two variants of an experiment's run (by default the latest) on a metric (by default the first)."""
    store = store or Store()
    found = find_run(store, experiment, run)
    return compare_sides(store, Side(found, a), Side(found, b), metric)


def compare_sides(store: Store, a: Side, b: Side, metric: str | None = None) -> Comparison:
    info = a.run.spec.metric(metric)
    if info.version != b.run.spec.metric(info.name).version:
        raise InputError(
            "Runs {a} and {b} scored {metric} with different judges or rubrics, so their scores cannot be compared. "
            "Run both variants with the same judge.",
            a=a.run.id,
            b=b.run.id,
            metric=info.name,
        )
    if info.baseline is not None and a.run.id != b.run.id:
        raise InputError(
            "{metric} is pairwise, so its scores hold only within one run. Put both variants in one experiment.",
            metric=info.name,
        )
    positions_a, positions_b = shared_positions(store, a.run, b.run)
    if not len(positions_a):
        raise InputError(
            "Runs {a} and {b} share no question with the same wording and reference. Run both on one dataset.",
            a=a.run.id,
            b=b.run.id,
        )
    of_a = load_scores(store, a.run, info.name, {a.variant, b.variant})
    of_b = of_a if a.run.id == b.run.id else load_scores(store, b.run, info.name, {b.variant})
    scores_a, scores_b = of_a[a.variant].where(positions_a), of_b[b.variant].where(positions_b)
    scores_a, scores_b = face_to_face(info, a, b, scores_a, scores_b)
    if np.isnan(scores_a.values + scores_b.values).all():
        raise _nothing_paired(info, a, b, scores_a, scores_b)
    unshared = a.run.spec.size + b.run.spec.size - 2 * len(positions_a)
    findings = load_findings(store, info, (a, b), (scores_a, scores_b))
    return replace(_compare(info, a, b, scores_a, scores_b, unshared, findings), store=store)


def _compare(
    info: MetricInfo,
    a: Side,
    b: Side,
    scores_a: SideScores,
    scores_b: SideScores,
    unshared: int,
    findings: Findings | None,
) -> Comparison:
    paired = ~np.isnan(scores_a.values + scores_b.values)
    means = paired_difference(
        scores_a.values[paired], scores_b.values[paired], info.low, info.high, higher_is_better=info.higher_is_better
    )
    if info.pass_mark is None:
        test = means
        outcomes = (scores_a.repeat_values, scores_b.repeat_values)
        changes = direction(info) * (scores_b.values - scores_a.values)
    else:
        test = paired_difference(scores_a.passes[paired], scores_b.passes[paired])
        outcomes = (scores_a.repeat_passes, scores_b.repeat_passes)
        changes = scores_b.passes - scores_a.passes
    return Comparison(
        metric=info.name,
        n=test.n,
        difference=test.value,
        ci=test.ci,
        p_value=test.p_value,
        verdict="undecided" if _raced(a, b) else test.verdict,
        info=info,
        a=summarize(a, scores_a, paired, info),
        b=summarize(b, scores_b, paired, info),
        test=test,
        mean_difference=means,
        extremes=extreme_tests(info, outcomes, (open_rows(a, scores_a), open_rows(b, scores_b))),
        changes=changes.round(12),  # the same scores in another order may sum to a hair apart
        unshared=unshared,
        findings=findings,
    )


def _raced(a: Side, b: Side) -> bool:
    return a.run.spec.experiment.race or b.run.spec.experiment.race


def _nothing_paired(info: MetricInfo, a: Side, b: Side, scores_a: SideScores, scores_b: SideScores) -> InputError:
    for side, scores in ((a, scores_a), (b, scores_b)):
        if np.isnan(scores.values).all() and not open_rows(side, scores).any():
            return InputError(
                "{metric} does not apply to '{variant}' on any question. Choose another metric.",
                metric=info.name,
                variant=side.variant,
            )
    return InputError(
        "No question is scored on {metric} for both '{a}' and '{b}'. "
        "`tenbin export` shows the cause for each row, and running the experiment again retries them.",
        metric=info.name,
        a=a.variant,
        b=b.variant,
    )


def _side_dict(result: SideResult) -> dict[str, Any]:
    plain = ("by_repeat", "unstable", "unscored", "pending", "not_applicable", "target", "target_met")
    return {
        "variant": result.variant,
        "run": result.side.run.id,
        "partial": result.side.dropped,
        "rate": result.rate and asdict(result.rate),
        "mean": asdict(result.mean),
    } | {name: getattr(result, name) for name in (*plain, "cost", "latency")}

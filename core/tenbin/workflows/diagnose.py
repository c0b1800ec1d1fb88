"""Where answers go wrong: in finding the evidence, or in using it."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import NDArray

from tenbin.errors import InputError, unknown_name
from tenbin.records import MetricInfo
from tenbin.store import Run, Status, Store, find_run, score_grid
from tenbin.store.browse import column_groups, questions_at
from tenbin.workflows.sides import Mask, Positions

RETRIEVAL, ANSWER = "retrieval_correctness", "answer_correctness"
GRADES = range(1, 6)

# sound:       the evidence was found and the answer is right
# misread:     found, but answered wrongly
# unsupported: right without the evidence
# not_found:   neither
Quadrant = Literal["sound", "misread", "unsupported", "not_found"]
# The answers that are off the map. The first two are to unanswerable questions, where declining is right.
Apart = Literal["declined", "not_declined", "unscored", "pending", "not_applicable"]
Kind = Quadrant | Apart
QUADRANTS: tuple[Quadrant, ...] = get_args(Quadrant)
APART: tuple[Apart, ...] = get_args(Apart)
KINDS: tuple[Kind, ...] = (*QUADRANTS, *APART)

# What is known about a question that every variant fails.
Clue = Literal["found", "never_found", "unanswerable", "none"]


@dataclass(frozen=True, eq=False)
class VariantDiagnosis:
    """Counts are of answers, one for each question and repeat. Every answer is of exactly one kind."""

    variant: str
    partial: bool  # a race dropped it; what it was never asked is of no kind
    # By [question, repeat]:
    kinds: NDArray[np.int8]  # an index into KINDS
    cells: NDArray[np.int8]  # its place on the map, counted row by row; -1 off the map

    @property
    def counts(self) -> dict[Kind, int]:
        return {kind: int(np.sum(self.kinds == index)) for index, kind in enumerate(KINDS)}

    @property
    def grid(self) -> list[list[int]]:
        """Counts by [retrieval score - 1][answer score - 1]."""
        counts = np.bincount(self.cells[self.cells >= 0], minlength=len(GRADES) ** 2)
        grid: list[list[int]] = counts.reshape(len(GRADES), -1).tolist()
        return grid

    @property
    def mapped(self) -> int:
        return int(np.sum(self.cells >= 0))

    def of_kind(self, kind: Kind) -> Positions:
        """The questions with such an answer."""
        return np.flatnonzero((self.kinds == KINDS.index(kind)).any(axis=1))

    def in_cell(self, retrieval: int, answer: int) -> Positions:
        return np.flatnonzero((self.cells == (retrieval - 1) * len(GRADES) + answer - 1).any(axis=1))

    def to_dict(self) -> dict[str, Any]:
        counts = self.counts
        return {
            "variant": self.variant,
            "partial": self.partial,
            "grid": self.grid,
            "quadrants": {kind: counts[kind] for kind in QUADRANTS},
            "apart": {kind: counts[kind] for kind in APART},
        }


@dataclass(frozen=True)
class Suspect:
    """A question that two or more variants have a score for, and that none passes in any repeat."""

    position: int  # in the dataset
    failed_by: int  # variants
    clue: Clue


@dataclass(frozen=True, eq=False)
class Diagnosis:
    run: Run
    retrieval: MetricInfo
    answer: MetricInfo
    variants: dict[str, VariantDiagnosis]
    suspects: tuple[Suspect, ...]  # possible faults of the dataset, the likeliest first

    def __repr__(self) -> str:
        return f"Diagnosis(run={self.run.id!r}, variants={len(self.variants)}, suspects={len(self.suspects)})"

    def of(self, names: Sequence[str] = ()) -> list[VariantDiagnosis]:
        """These variants; by default all."""
        for name in names:
            if name not in self.variants:
                raise unknown_name("variant", name, self.variants)
        return [self.variants[name] for name in names or self.variants]

    def to_dict(self, store: Store, names: Sequence[str] = ()) -> dict[str, Any]:
        questions = questions_at(store, self.run, [suspect.position for suspect in self.suspects])
        return {
            "run": self.run.id,
            "judge": self.answer.judge,
            "pass_marks": {info.name: info.pass_mark for info in (self.retrieval, self.answer)},
            "variants": [variant.to_dict() for variant in self.of(names)],
            "suspects": [
                questions[suspect.position].model_dump(include={"id", "question"}) | asdict(suspect)
                for suspect in self.suspects
            ],
        }


def diagnose(experiment: str, *, run: str | None = None, store: Store | None = None) -> Diagnosis:
    """Set retrieval against answer correctness for each variant of an experiment's run (by default the latest)."""
    store = store or Store()
    return diagnose_run(store, find_run(store, experiment, run))


def missing_metrics(run: Run) -> list[str]:
    """Which of the two metrics the run lacks, as grades from 1 to 5 with a pass mark."""
    graded = {
        info.name
        for info in run.spec.metrics
        if (info.low, info.high) == (GRADES[0], GRADES[-1]) and info.pass_mark is not None and info.higher_is_better
    }
    return [name for name in (ANSWER, RETRIEVAL) if name not in graded]


def diagnose_run(store: Store, run: Run) -> Diagnosis:
    if missing := missing_metrics(run):
        raise InputError(
            "A diagnosis needs two metrics, and run {run} lacks {missing}. List both answer_correctness and "
            "retrieval_correctness under judge.metrics and run again. They need reference answers, and a variant "
            "that answers from documents or passages.",
            run=run.id,
            missing=", ".join(missing),
        )
    retrieval, answer = score_grid(store, run, RETRIEVAL), score_grid(store, run, ANSWER)
    unanswerable = np.zeros(run.spec.size, np.bool_)
    unanswerable[dict(column_groups(store, run, "answerable")).get("false", [])] = True
    found, right = retrieval.passed == 1, answer.passed == 1
    judged = answer.status == Status.SCORED

    def either(status: Status) -> Mask:
        holds: Mask = (retrieval.status == status) | (answer.status == status)
        return holds

    # The first that holds decides.
    rules: dict[Kind, Mask] = {
        "declined": unanswerable[:, None] & right,
        "not_declined": unanswerable[:, None] & judged,
        "unscored": either(Status.UNSCORED),
        "pending": either(Status.PENDING),
        "not_applicable": either(Status.NOT_APPLICABLE),
        "sound": found & right,
        "misread": found,
        "unsupported": right,
    }
    kinds = np.select(list(rules.values()), list(map(KINDS.index, rules)), KINDS.index("not_found")).astype(np.int8)
    # Rounded down, so that a score between two grades stays on its own side of the pass mark.
    places = (np.floor(retrieval.values) - 1) * len(GRADES) + np.floor(answer.values) - 1
    cells = np.where(kinds < len(QUADRANTS), places, -1).astype(np.int8)
    variants = {}
    for row, name in enumerate(answer.variants):
        if name in run.dropped:
            kinds[row][kinds[row] == KINDS.index("pending")] = -1
        variants[name] = VariantDiagnosis(name, name in run.dropped, kinds[row], cells[row])
    clues: dict[Clue, Mask] = {
        "found": found.any(axis=(0, 2)),
        "unanswerable": unanswerable,
        "never_found": np.any(retrieval.status == Status.SCORED, axis=(0, 2)),
        "none": np.ones_like(unanswerable),
    }
    return Diagnosis(run, retrieval.metric, answer.metric, variants, _suspects(judged, right, clues))


def _suspects(judged: Mask, right: Mask, clues: dict[Clue, Mask]) -> tuple[Suspect, ...]:
    tried = np.sum(judged.any(axis=2), axis=0)
    positions = np.flatnonzero((tried >= 2) & ~right.any(axis=(0, 2)))
    names, first = list(clues), np.argmax(list(clues.values()), axis=0)
    order = positions[np.lexsort((-tried[positions], first[positions]))]
    return tuple(Suspect(position, int(tried[position]), names[first[position]]) for position in order.tolist())

"""What a rater is asked about a metric, what they are shown, and what the judge said of the same thing."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import cast

from tenbin.config.rubric import Shown
from tenbin.digest import digest
from tenbin.errors import InputError, unknown_name
from tenbin.metrics.base import Case, case_for
from tenbin.metrics.briefing import shown_texts
from tenbin.records import MetricInfo, Score
from tenbin.store import Run, Store, load_cells
from tenbin.store.browse import questions_at
from tenbin.store.labelled import Scored
from tenbin.store.labels import Item, Scale, Task
from tenbin.text import language_of
from tenbin.workflows.review.rubrics import criterion_score

_OF_THE_VARIANT = ("contexts", "answer")


@dataclass(frozen=True)
class Verdict:
    """A judge's word on an item."""

    level: int  # on the task's scale
    passed: bool | None  # None for a preference
    value: float  # as the judge gave it, which may be finer than `level`
    reason: str


@dataclass(frozen=True)
class Found:
    """An item, with the answer that it shows, or the two."""

    item: Item
    answers: tuple[Scored, ...]

    def verdict(self, info: MetricInfo) -> Verdict | None:
        return verdict_of(info, self.item.task, [answer.score for answer in self.answers])


def reviewable(run: Run) -> list[MetricInfo]:
    """The metrics that a judge applies, and a person therefore can."""
    return [info for info in run.spec.metrics if info.judge and "shows" in info.definition]


def reviewable_metric(run: Run, name: str | None) -> MetricInfo:
    """By default, the first."""
    metrics = reviewable(run)
    info = metrics[0] if name is None and metrics else run.spec.metric(name)
    if info not in metrics:
        raise InputError(
            "{metric} has no rubric that a person could apply. Use a judged metric, such as answer_correctness.",
            metric=info.name,
        )
    return info


def scales_of(info: MetricInfo) -> list[Scale]:
    """Those on which people can be set beside this metric's judge, the most natural first."""
    if info.pass_mark is None:
        return ["preference"]
    return ["1-5", "yes-no", "preference"] if (info.low, info.high) == (1, 5) else ["yes-no", "preference"]


def task_of(info: MetricInfo, scale: Scale | None = None, criterion: str | None = None) -> Task:
    if criterion is not None and criterion not in info.criteria:
        raise unknown_name(info.name, criterion, info.criteria)
    scales: list[Scale] = ["yes-no"] if criterion else scales_of(info)
    if scale and scale not in scales:
        raise InputError(
            "{metric} cannot be labelled on the scale {scale}. Use one of: {scales}.",
            metric=info.name,
            scale=scale,
            scales=", ".join(scales),
        )
    return Task(metric=info.name, scale=scale or scales[0], criterion=criterion)


def all_tasks(info: MetricInfo) -> list[Task]:
    whole = [task_of(info, scale) for scale in scales_of(info)]
    return whole + [task_of(info, criterion=name) for name in info.criteria]


def passes(info: MetricInfo, task: Task, level: int) -> bool | None:
    """Whether a label is a pass. None for a preference."""
    return {"1-5": info.passes(level), "yes-no": bool(level), "preference": None}[task.scale]


def load_scored(
    store: Store, run: Run, info: MetricInfo, positions: Sequence[int], variants: Sequence[str] | None = None
) -> list[Scored]:
    questions = questions_at(store, run, positions)
    return [
        Scored((run.id, cell.position, cell.repeat), cell.variant, questions[cell.position], cell.answer, score)
        for cell in load_cells(store, run, variants, positions)
        if (score := cell.scores.get(info.name))
    ]


def find_items(info: MetricInfo, task: Task, answers: Iterable[Scored]) -> Iterator[Found]:
    """An item for each answer that the metric applies to or, for a preference, for each two that differ."""
    shown = [(answer, texts) for answer in answers if (texts := _shown(info, answer))]
    if task.scale != "preference":
        yield from (Found(_item(task, answer, texts), (answer,)) for answer, texts in shown)
        return
    rivals = defaultdict(list)
    for answer, texts in shown:
        rivals[answer.place].append((answer, texts))
    for group in rivals.values():
        for pair in itertools.combinations(group, 2):
            if info.baseline and info.baseline not in (answer.variant for answer, _ in pair):
                continue
            # By hash: in the order of the texts, one variant's way of starting would always put it first.
            (first, one), (second, other) = sorted(pair, key=lambda side: digest(sorted(side[1].items())))
            if one != other:
                shared = {name: text for name, text in one.items() if name != "answer" and other[name] == text}
                sides = [{name: texts[name] for name in texts if name not in shared} for texts in (one, other)]
                yield Found(_item(task, first, shared, sides), (first, second))


def case_of(info: MetricInfo, scored: Scored) -> Case:
    return case_for(info, scored.question, scored.answer)


def verdict_of(info: MetricInfo, task: Task, scores: Sequence[Score]) -> Verdict | None:
    """None where the judge gave none. Its preference is for the answer that it scored higher."""
    if task.criterion:
        scores = [criterion_score(score, task.criterion) for score in scores]
    values = [score.value for score in scores if score.status == "scored" and score.value is not None]
    if len(values) < len(scores):
        return None
    # Of a pairwise judge's two scores, only the challenger's has a reason.
    reasons = [score.reason for score in scores if score.details or not info.baseline]
    reason = "\n".join(dict.fromkeys(filter(None, reasons)))
    if task.scale == "preference":
        lead = (values[1] - values[0]) * (1 if info.higher_is_better else -1)
        return Verdict((lead > 0) - (lead < 0), None, lead, reason)
    passed = bool(values[0] if task.criterion else info.passes(values[0]))
    return Verdict(int(values[0] + 0.5) if task.scale == "1-5" else int(passed), passed, values[0], reason)


def _shown(info: MetricInfo, scored: Scored) -> dict[str, str] | None:
    case = case_of(info, scored)
    missing = any(part in info.needs and getattr(case, part) is None for part in _OF_THE_VARIANT)
    if missing or scored.score.status == "not_applicable":
        return None
    return shown_texts(case, cast(list[Shown], info.definition["shows"]), language_of(case.question.question))


def _item(task: Task, scored: Scored, texts: dict[str, str], sides: Sequence[dict[str, str]] = ()) -> Item:
    question = scored.question.question
    return Item(task=task, texts=texts, sides=tuple(sides), question=question, language=language_of(question))

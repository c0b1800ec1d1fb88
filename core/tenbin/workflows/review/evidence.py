"""The labelled answers of an experiment, each with what people and the judge said."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from tenbin.records import MetricInfo
from tenbin.store import Run, Store
from tenbin.store.labelled import labelled_answers
from tenbin.store.labels import Label, Task, labelled_tasks, metric_labels
from tenbin.workflows.review.items import Found, Verdict, all_tasks, find_items, passes
from tenbin.workflows.review.rubrics import example_test


@dataclass(frozen=True)
class Labelled:
    found: Found
    labels: list[Label]  # people's, one a rater
    verdict: Verdict | None
    example: bool  # the judge's rubric quotes it, so agreeing on it proves nothing
    recorded: dict[str, Label] = field(default_factory=dict)  # other judges' verdicts, by their names

    @property
    def values(self) -> list[int]:
        return [label.value for label in self.labels if label.value is not None]

    def by_recorded_judge(self, info: MetricInfo, name: str) -> "Labelled":
        label, verdict = self.recorded.get(name), None
        if label and label.value is not None:
            verdict = Verdict(label.value, passes(info, self.found.item.task, label.value), label.value, label.comment)
        return replace(self, verdict=verdict, example=False)


def middle(values: Sequence[int]) -> Iterator[tuple[int, float]]:
    """What the raters say together: their median, with weight 1. An even split gives both sides, with half each."""
    ordered = sorted(values)
    both = {ordered[(len(ordered) - 1) // 2], ordered[len(ordered) // 2]}
    return ((value, 1 / len(both)) for value in sorted(both))


def gather(store: Store, run: Run, info: MetricInfo) -> dict[Task, list[Labelled]]:
    """For each task that people have labelled, the most labelled first. An item that recurs stands once."""
    people, judges = defaultdict(list), defaultdict[str, dict[str, Label]](dict)
    for label in metric_labels(store, info.name):
        if label.by_judge:
            judges[label.item][label.rater] = label
        else:
            people[label.item].append(label)
    if not people:
        return {}
    answers = labelled_answers(store, run, info)
    asked, is_example = labelled_tasks(store, info.name), example_test(info)
    gathered: dict[Task, dict[str, Labelled]] = defaultdict(dict)
    for task in (task for task in all_tasks(info) if task in asked):
        for found in find_items(info, task, answers):
            key = found.item.key
            if key in people and (key not in gathered[task] or gathered[task][key].verdict is None):
                example = is_example(found.item)
                gathered[task][key] = Labelled(found, people[key], found.verdict(info), example, judges[key])
    ranked = sorted(gathered, key=lambda task: (task.criterion is not None, -len(gathered[task])))
    return {task: list(gathered[task].values()) for task in ranked}

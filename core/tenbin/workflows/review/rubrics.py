"""What a review reads from a metric's definition."""

from collections.abc import Callable, Iterator
from typing import cast

from pydantic import JsonValue

from tenbin.metrics import criterion_results, guideline
from tenbin.metrics.briefing import fence
from tenbin.records import MetricInfo, Score
from tenbin.store.labels import Item, Task
from tenbin.text import Language

_ASKS = {
    "en": {"yes-no": "Say yes if it passes: a score of {mark:g} or {side}.", "more": "more", "less": "less"},
    "ja": {"yes-no": "合格（{mark:g}点{side}）に当たれば「はい」を選んでください。", "more": "以上", "less": "以下"},
}
_PREFER = {
    "en": "Which of the two is better by this standard?",
    "ja": "次の基準で、どちらが優れているかを選んでください。",
}


def criteria_of(info: MetricInfo) -> dict[str, str]:
    """A checklist's questions by their names. Empty for any other metric."""
    return cast(dict[str, str], info.definition["criteria"]) if info.definition.get("type") == "checklist" else {}


def criterion_score(score: Score, criterion: str) -> Score:
    for result in criterion_results(score):
        if result.name == criterion:
            return Score(value=result.met, reason=result.reason)
    return Score(status="unscored")


def task_guideline(info: MetricInfo, task: Task, language: Language) -> str:
    """It never holds the rubric's examples: they may be other raters' labels on the very items to come."""
    whole = guideline(info, language)
    if task.criterion:
        return f"{criteria_of(info)[task.criterion]}\n\n---\n{whole}"
    if task.scale == "preference" and not info.baseline:
        return f"{_PREFER[language]}\n\n{whole}"
    if task.scale != "yes-no" or (info.low, info.high) == (0, 1):
        return whole
    words = _ASKS[language]
    return f"{whole}\n\n" + words["yes-no"].format(
        mark=info.pass_mark, side=words["more" if info.higher_is_better else "less"]
    )


def example_test(info: MetricInfo) -> Callable[[Item], bool]:
    """Whether the judge's instructions quote an item, however it got there: by a click or by hand."""
    told = "\n".join(_texts(info.definition))
    order = ["history", *cast(list[str], info.definition["shows"])]

    def is_example(item: Item) -> bool:
        cases = [item.texts | side for side in item.sides or [{}]]
        return any(fence({name: texts[name] for name in order if name in texts}) in told for texts in cases)

    return is_example


def _texts(value: JsonValue) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _texts(inner)

"""What a review reads from a metric's definition."""

from collections.abc import Callable, Iterator
from typing import cast

from pydantic import JsonValue

from tenbin.metrics import criterion_results, guideline
from tenbin.metrics.briefing import fence, unspaced
from tenbin.records import MetricInfo, Score
from tenbin.store.labels import Item, Task
from tenbin.text import Language

_ASKS = {  # by whether a higher score is better
    "en": {
        True: "Say yes where the standard below gives {:g} or more.",
        False: "Say yes where the standard below gives {:g} or less.",
    },
    "ja": {
        True: "次の基準で{:g}点以上なら「はい」を選んでください。",
        False: "次の基準で{:g}点以下なら「はい」を選んでください。",
    },
}
_PREFER = {
    "en": "Which of the two is better by this standard?",
    "ja": "次の基準で、どちらが優れているかを選んでください。",
}


def criterion_score(score: Score, criterion: str) -> Score:
    for result in criterion_results(score):
        if result.name == criterion:
            return Score(value=result.met, reason=result.reason)
    return Score(status="unscored")


def task_guideline(info: MetricInfo, task: Task, language: Language) -> str:
    """The first line says what is asked. There are no examples: they may be others' labels on the items to come."""
    whole = guideline(info, language)
    if task.criterion:
        return f"{cast(dict[str, str], info.definition['criteria'])[task.criterion].strip()}\n\n---\n{whole}"
    if task.scale == "preference" and not info.baseline:
        return f"{_PREFER[language]}\n\n{whole}"
    if task.scale == "yes-no" and info.definition.get("scale") != "yes-no":
        return f"{_ASKS[language][info.higher_is_better].format(info.pass_mark)}\n\n{whole}"
    return whole


def example_test(info: MetricInfo) -> Callable[[Item], bool]:
    """Whether the judge's instructions quote an item. One typed by hand may be spaced otherwise, or omit a text."""
    examples = [unspaced(part) for text in _texts(info.definition) for part in text.split('\n{"reason"')[:-1]]

    def quoted(texts: dict[str, str]) -> bool:
        fenced = {name: unspaced(fence({name: text})) for name, text in texts.items()}
        judged = fenced.get("answer") or fenced["contexts"]
        return any(
            judged in example and all(fenced[name] in example for name in fenced if f"</{name}>" in example)
            for example in examples
        )

    return lambda item: bool(examples) and any(quoted(item.texts | side) for side in item.sides or [{}])


def _texts(value: JsonValue) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _texts(inner)

"""A model applying a rubric: one call, the reason before the score."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from tenbin.config import Judge, parse_yaml
from tenbin.config.rubric import Rubric
from tenbin.metrics.base import Case
from tenbin.metrics.briefing import WORDS, fence, shown_texts
from tenbin.models.address import check_chat_model
from tenbin.models.chat import Reply, Request, Unreadable
from tenbin.models.gateway import Gateway
from tenbin.models.replies import object_schema, read_object
from tenbin.records import MetricInfo, Need, Score
from tenbin.text import Language, language_of

LOW, HIGH, PASS_MARK = 1, 5, 4
_SCHEMA = object_schema(
    "verdict", reason={"type": "string"}, score={"type": "integer", "enum": list(range(LOW, HIGH + 1))}
)


@cache
def shipped_rubric(name: str) -> dict[Language, Rubric]:
    languages: tuple[Language, ...] = ("en", "ja")
    paths = {language: Path(__file__).parent / "rubrics" / language / f"{name}.yaml" for language in languages}
    return {language: Rubric.check(parse_yaml(path.read_text("utf-8"), path), path) for language, path in paths.items()}


class RubricMetric:
    def __init__(self, name: str, needs: tuple[Need, ...], rubrics: Mapping[Language, Rubric], judge: Judge) -> None:
        check_chat_model(judge.model)
        self._rubrics = rubrics
        self._sampling = judge.model_dump(include={"model", "temperature", "seed", "max_tokens"})
        self._instructions = {language: _instructions(rubric, language) for language, rubric in rubrics.items()}
        self.models = (judge.model,)
        definition = {"shows": list(rubrics["en"].shows), "instructions": self._instructions, **self._sampling}
        self.info = MetricInfo(
            name=name, needs=needs, low=LOW, high=HIGH, pass_mark=PASS_MARK, judge=judge.model, definition=definition
        )

    async def score(self, case: Case, gateway: Gateway) -> Score:
        language = language_of(case.question.question)
        messages = (
            {"role": "system", "content": self._instructions[language]},
            {"role": "user", "content": fence(shown_texts(case, self._rubrics[language].shows, language))},
        )
        request = Request(messages=messages, json_schema=_SCHEMA, **self._sampling)
        return await gateway.chat(request, _read_verdict, self.info.name)


def _instructions(rubric: Rubric, language: Language) -> str:
    words = WORDS[language]
    parts = [words["role"], rubric.criteria.strip()]
    if rubric.levels:
        parts.append("\n".join([words["levels"], *(f"{level}: {text}" for level, text in rubric.levels.items())]))
    if rubric.examples:
        parts.append(words["examples"])
    for example in rubric.examples:
        texts = {name: text for name in rubric.shows if (text := getattr(example, name)) is not None}
        verdict = json.dumps({"reason": example.reason, "score": example.score}, ensure_ascii=False)
        parts.append(f"{fence(texts)}\n{verdict}")
    return "\n\n".join([*parts, words["format"].format(low=LOW, high=HIGH)])


def _read_verdict(reply: Reply) -> Score:
    verdict = read_object(reply, "score")
    # Without Structured Outputs a model may write 4 as "4" or 4.0.
    levels = {spelling: level for level in range(LOW, HIGH + 1) for spelling in (f"{level}", f"{level}.0")}
    if (level := levels.get(str(verdict["score"]).strip())) is None:
        raise Unreadable(
            "The score {score} is not a whole number from {low} to {high}.",
            score=str(verdict["score"])[:40],
            low=LOW,
            high=HIGH,
        )
    return Score(value=level, reason=str(verdict.get("reason") or ""))

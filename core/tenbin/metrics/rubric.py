"""A model applying a rubric: one call, the reason before the score."""

import re
from collections.abc import Mapping
from functools import cache, partial
from pathlib import Path

from tenbin.config import Judge, parse_yaml, render, template_names
from tenbin.config.rubric import PLACEHOLDERS, SCALES, Rubric
from tenbin.metrics.asking import (
    described,
    grade_format,
    grade_schema,
    judge_request,
    read_grade,
    read_verdict,
    require_language_model,
)
from tenbin.metrics.base import Case
from tenbin.metrics.briefing import WORDS, fence, paragraphs, shown_texts, worked_examples
from tenbin.models.chat import Reply
from tenbin.models.gateway import Gateway
from tenbin.records import MetricInfo, Need, Score
from tenbin.text import LANGUAGES, Language, fold, language_of

RUBRICS = Path(__file__).parent / "rubrics"
_TAG = re.compile(r"</([^\s<>]+)\s*>")
# A prompt that already puts a text in the tag of its name gets no second one.
_OWN_FENCE = re.compile(r"<(\w+)>\s*(\{\{\s*\1\s*\}\})\s*</\1>")


def shipped_rubrics() -> list[str]:
    return sorted(path.stem for path in (RUBRICS / "en").glob("*.yaml"))


@cache
def shipped_rubric(name: str) -> dict[Language, Rubric]:
    paths = {language: RUBRICS / language / f"{name}.yaml" for language in LANGUAGES}
    return {language: Rubric.check(parse_yaml(path.read_text("utf-8"), path), path) for language, path in paths.items()}


def rubric_guideline(rubric: Rubric, language: Language) -> str:
    return paragraphs(rubric.criteria or rubric.prompt, _levels(rubric, language))


def guideline(info: MetricInfo, language: Language) -> str:
    """What to tell people who grade in a judge's place: no examples, and no format of a reply."""
    if isinstance(own := info.definition.get("guideline"), dict):
        return str(own[language])
    # The builtin judge reads no rubric, but stands in for one.
    return rubric_guideline(shipped_rubric(str(info.definition.get("use", info.name)))[language], language)


class RubricMetric:
    def __init__(self, name: str, needs: tuple[Need, ...], rubrics: Mapping[Language, Rubric], judge: Judge) -> None:
        require_language_model(name, judge.model)
        self._rubrics = rubrics
        self._judge = judge
        self._scale = rubrics["en"].scale
        self._schema = grade_schema(self._scale)
        self._instructions = {language: _instructions(rubric, language) for language, rubric in rubrics.items()}
        self.models = (judge.model,)
        guideline = {language: rubric_guideline(rubric, language) for language, rubric in rubrics.items()}
        self.info = MetricInfo(
            name=name,
            needs=needs,
            **SCALES[self._scale]._asdict(),
            judge=judge.model,
            definition=described(
                "rubric", rubrics["en"].shows, guideline, judge, scale=self._scale, instructions=self._instructions
            ),
        )

    async def score(self, case: Case, gateway: Gateway) -> Score:
        language = language_of(case.question.question)
        rubric = self._rubrics[language]
        texts = shown_texts(case, rubric.shows, language)
        fenced = fence(texts)
        material = _fill(rubric.prompt, texts) if rubric.prompt else fenced
        request = judge_request(self._judge, self._instructions[language], material, self._schema)
        return await gateway.chat(request, partial(self._read, fenced), self.info.name)

    def _read(self, judged: str, reply: Reply) -> Score:
        grade, reason = read_grade(read_verdict(reply, "score", judged), self._scale)
        return Score(value=grade, reason=reason)


def _instructions(rubric: Rubric, language: Language) -> str:
    return paragraphs(
        WORDS[language]["own_prompt" if rubric.prompt else "role"],
        rubric.criteria,
        _levels(rubric, language),
        worked_examples(rubric.examples, rubric.shows, language),
        grade_format(rubric.scale, language),
    )


def _levels(rubric: Rubric, language: Language) -> str:
    lines = [f"{level}: {text}" for level, text in rubric.levels.items()]
    return "\n".join([WORDS[language]["levels"], *lines]) if lines else ""


def _fill(prompt: str, texts: Mapping[str, str]) -> str:
    """The team's own prompt with each text fenced, so that none can close the prompt's tags either."""
    tags = _TAG.findall(prompt)

    def fenced(placeholder: str) -> str:
        name = PLACEHOLDERS[fold(placeholder)]
        return fence({name: texts.get(name, "")}, tags)

    unplaced = "history" in texts and "history" not in map(fold, template_names(prompt))
    return paragraphs(fenced("history") if unplaced else None, render(_OWN_FENCE.sub(r"\2", prompt), fenced))

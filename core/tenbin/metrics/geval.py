"""G-Eval (Liu et al., 2023): the judge follows written steps, and its score is weighted by its own probabilities."""

import bisect
import itertools
import math
import re
from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from tenbin.config import Judge
from tenbin.config.judges import GEvalJudge
from tenbin.config.rubric import SCALES
from tenbin.metrics.asking import (
    described,
    grade_format,
    grade_schema,
    judge_request,
    read_grade,
    read_verdict,
    require_language_model,
)
from tenbin.metrics.base import Case, needs_of
from tenbin.metrics.briefing import WORDS, fence, paragraphs, shown_texts, worked_examples
from tenbin.models.chat import Reply, Token, Unreadable
from tenbin.models.gateway import Gateway
from tenbin.models.replies import object_schema, read_object
from tenbin.records import MetricInfo, Score
from tenbin.text import LANGUAGES, Language, fold, language_of

PASS_MARK = 3.5  # nearer 4 than 3: a weighted 4 is hardly ever exactly 4

_WORDS = {
    "en": {
        "write": "A judge will be shown {shows}, and will give a score from 1 (worst) to 5 (best) by the criteria in "
        "the user's message. Write three to five short steps that the judge should follow, in English. "
        'Reply with one JSON object: {{"steps": ["...", "..."]}}.',
        "steps": "Follow these steps, then give a score from 1 (worst) to 5 (best):",
    },
    "ja": {
        "write": "評価者は {shows} を読み、ユーザーのメッセージにある基準に従って"
        "1（最低）から5（最高）の点数を付けます。評価者がたどるべき手順を3〜5個、日本語で簡潔に書いてください。"
        'JSONオブジェクトを一つだけ返してください: {{"steps": ["...", "..."]}}。',
        "steps": "次の手順に従い、1（最低）から5（最高）の点数を付けてください:",
    },
}
_STEPS_SCHEMA = object_schema("steps", steps={"type": "array", "items": {"type": "string"}})
_SCHEMA = grade_schema("1-5")
# Inside the reason a quotation mark is escaped, so this finds only the key itself.
_SCORE_VALUE = re.compile(r'"score"\s*:\s*"?\s*(\d)')
_SCORE_TOKEN = re.compile(r'[\s":]*([1-5])[\s",}]*')


async def write_steps(geval: GEvalJudge, author: Judge, gateway: Gateway) -> tuple[str, ...]:
    instructions = _WORDS[language_of(geval.criteria)]["write"].format(shows=", ".join(geval.shows))
    request = judge_request(author, instructions, geval.criteria, _STEPS_SCHEMA, max_tokens=None)
    return await gateway.chat(request, _read_steps, f"{geval.name} steps")


class GEvalMetric:
    """`author` writes the steps where the definition has none. A run has that done before it is stored."""

    def __init__(self, geval: GEvalJudge, judge: Judge, author: Judge) -> None:
        require_language_model(geval.name, judge.model)
        self._geval = geval
        self._judge = judge
        self._author = author
        self.models = (judge.model,)
        guideline = {language: _guideline(geval, geval.steps, language) for language in LANGUAGES}
        instructions = {language: _instructions(geval, geval.steps, language) for language in LANGUAGES}
        facts = geval.model_dump(mode="json", include={"steps", "top_logprobs"})
        self.info = MetricInfo(
            name=geval.name,
            needs=needs_of(geval.shows),
            **SCALES["1-5"]._asdict() | {"pass_mark": PASS_MARK},
            judge=judge.model,
            definition=described("geval", geval.shows, guideline, judge, instructions=instructions, **facts),
        )

    async def score(self, case: Case, gateway: Gateway) -> Score:
        geval, language = self._geval, language_of(case.question.question)
        steps = geval.steps or await write_steps(geval, self._author, gateway)
        material = fence(shown_texts(case, geval.shows, language))
        request = judge_request(
            self._judge, _instructions(geval, steps, language), material, _SCHEMA, top_logprobs=geval.top_logprobs
        )
        return await gateway.chat(request, partial(_read_score, material), geval.name)


def score_probabilities(tokens: Sequence[Token], stated: int) -> dict[int, float]:
    """The chance of each score at the token that holds the stated one. Empty where the tokens do not show that."""
    found = list(_SCORE_VALUE.finditer("".join(token.text for token in tokens)))
    if not found or int(found[-1][1]) != stated:
        return {}
    ends = list(itertools.accumulate(len(token.text) for token in tokens))
    alternatives = tokens[bisect.bisect_right(ends, found[-1].start(1))].alternatives
    masses: dict[int, float] = defaultdict(float)
    for text, logprob in alternatives:
        if grade := _SCORE_TOKEN.fullmatch(fold(text)):
            masses[int(grade[1])] += math.exp(min(logprob, 0))
    total = math.fsum(masses.values())
    # A server that lists only the chosen token says nothing of the other scores.
    if len(alternatives) < 2 or not total > 0:
        return {}
    return {grade: masses[grade] / total for grade in sorted(masses)}


def _read_score(material: str, reply: Reply) -> Score:
    stated, reason = read_grade(read_verdict(reply, "score", material), "1-5")
    chances = score_probabilities(reply.tokens or (), stated)
    return Score(
        value=round(math.fsum(grade * chance for grade, chance in chances.items()), 9) if chances else stated,
        reason=reason,
        details={
            "weighted": bool(chances),
            "stated": stated,
            "probabilities": {str(grade): round(chance, 6) for grade, chance in chances.items()},
        },
    )


def _read_steps(reply: Reply) -> tuple[str, ...]:
    steps = read_object(reply, "steps")["steps"]
    if not (steps and isinstance(steps, list) and all(isinstance(step, str) and step.strip() for step in steps)):
        raise Unreadable("The reply is not the JSON that was asked for: {text}", text=reply.text[:200])
    return tuple(step.strip() for step in steps)


def _guideline(geval: GEvalJudge, steps: Sequence[str], language: Language) -> str:
    numbered = (f"{number}. {step}" for number, step in enumerate(steps, 1))
    return paragraphs(geval.criteria, "\n".join([_WORDS[language]["steps"], *numbered]) if steps else None)


def _instructions(geval: GEvalJudge, steps: Sequence[str], language: Language) -> str:
    return paragraphs(
        WORDS[language]["role"],
        _guideline(geval, steps, language),
        worked_examples(geval.examples, geval.shows, language),
        grade_format("1-5", language),
    )

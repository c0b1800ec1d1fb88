"""QAG and SelfCheckGPT: a judge checks items one by one against a text, and the score is counted in code."""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from typing import Any, Literal

from pydantic import Field, JsonValue

from tenbin.config import Config, parse_yaml
from tenbin.config.rubric import Shown
from tenbin.metrics.asking import judge_request, read_verdict
from tenbin.metrics.base import Case, Metric, all_of
from tenbin.metrics.briefing import WORDS, fence, paragraphs, shown_texts
from tenbin.metrics.library.entry import NO_CLAIM, Choice, Entry, not_applicable
from tenbin.metrics.rubric import RUBRICS
from tenbin.models.chat import Reply, Unreadable
from tenbin.models.gateway import Gateway
from tenbin.models.replies import object_schema, read_object
from tenbin.rag.sentences import split_sentences
from tenbin.records import Need, Score
from tenbin.text import Language, fold, language_of

NO_FACT = "The source has no fact that the answer should cover."

_VERDICTS = ("yes", "no", "unknown")
_SPELLINGS = {"true": "yes", "はい": "yes", "false": "no", "いいえ": "no", "不明": "unknown"}
_QUESTIONS = object_schema("questions", questions={"type": "array", "items": {"type": "string"}})
_DRAW_FORMAT: dict[Language, str] = {
    "en": 'Reply with one JSON object: {{"questions": [at most {count} questions, in English]}}.',
    "ja": 'JSONオブジェクトを一つだけ返してください: {{"questions": [日本語の質問を{count}個まで]}}。',
}
_CHECK_FORMAT: dict[Language, str] = {
    "en": 'Reply with one JSON object that has a key for each item\'s number: {"1": "yes", "2": "unknown"}.',
    "ja": '各項目の番号をキーとするJSONオブジェクトを一つだけ返してください: {"1": "yes", "2": "unknown"}。',
}


class Claims(Config):
    questions: int = Field(20, ge=1, le=100)


class Coverage(Config):
    questions: int = Field(5, ge=1, le=100)
    source: Literal["contexts", "reference", "question"] = "contexts"


class Samples(Config):
    samples: int = Field(5, ge=1, le=50)
    sample_temperature: float = Field(1, gt=0, le=2)


@cache
def _wordings() -> Any:
    path = RUBRICS / "checks.yaml"
    return parse_yaml(path.read_text("utf-8"), path)


def _instructions(step: str, formats: Mapping[Language, str]) -> dict[Language, str]:
    return {
        language: paragraphs(WORDS[language]["role"], text, formats[language])
        for language, text in _wordings()["instructions"][step].items()
    }


async def _check(
    choice: Choice[Any], gateway: Gateway, instructions: str, texts: Mapping[str, str], items: Sequence[str]
) -> list[str]:
    """The verdict of `texts["text"]` on each item."""
    numbers = [str(number) for number in range(1, len(items) + 1)]
    listed = "\n".join(f"{number}. {' '.join(item.split())}" for number, item in zip(numbers, items, strict=True))
    # A key for each item, since a model miscounts a list.
    verdict: JsonValue = {"type": "string", "enum": list(_VERDICTS)}
    schema = object_schema("verdicts", **dict.fromkeys(numbers, verdict))
    material = fence({**texts, "items": listed})
    request = judge_request(choice.judge, instructions, material, schema)
    return await gateway.chat(request, partial(_read_verdicts, numbers, material), choice.name)


def _read_verdicts(numbers: Sequence[str], material: str, reply: Reply) -> list[str]:
    found = read_verdict(reply, numbers[0], material)
    words = [fold(str(found.get(number))).strip(" .。") for number in numbers]
    verdicts = [_SPELLINGS.get(word, word) for word in words]
    if not set(verdicts) <= set(_VERDICTS):
        raise Unreadable("The reply does not give yes, no or unknown for each of {count} items.", count=len(numbers))
    return verdicts


def _read_questions(reply: Reply) -> list[str]:
    questions = read_object(reply, "questions")["questions"]
    if not isinstance(questions, list) or not all(isinstance(question, str) for question in questions):
        raise Unreadable("The reply is not the JSON that was asked for: {text}", text=reply.text[:200])
    return list(dict.fromkeys(filter(None, map(str.strip, questions))))


def _qag(choice: Choice[Any], drawn_from: Shown, answered_from: Shown, nothing_drawn: str) -> Metric:
    """Questions are drawn from one text and answered from the other, by a judge who never sees both."""
    count = choice.options.questions
    draw = _instructions(choice.name, {language: text.format(count=count) for language, text in _DRAW_FORMAT.items()})
    check = _instructions("closed_questions", _CHECK_FORMAT)

    async def score(case: Case, gateway: Gateway) -> Score:
        language = language_of(case.question.question)
        source = shown_texts(case, ("question", drawn_from), language)
        if not source[drawn_from].strip():
            return not_applicable(nothing_drawn)
        request = judge_request(choice.judge, draw[language], fence(source), _QUESTIONS)
        if not (questions := await gateway.chat(request, _read_questions, choice.name)):
            return not_applicable(nothing_drawn)
        text = shown_texts(case, [answered_from], language)[answered_from]
        checks = list(
            zip(questions, await _check(choice, gateway, check[language], {"text": text}, questions), strict=True)
        )
        missed = [f"✗ {question}" for question, verdict in checks if verdict != "yes"]
        return Score(
            value=(len(checks) - len(missed)) / len(checks),
            reason="\n".join(missed),
            details={"questions": [{"text": question, "verdict": verdict} for question, verdict in checks]},
        )

    shows = [name for name in ("question", "reference", "contexts") if name in ("question", drawn_from, answered_from)]
    guideline = _wordings()["guidelines"][choice.name]
    return choice.judged_metric(score, [*shows, "answer"], guideline, instructions={"draw": draw, "check": check})


def _make_faithfulness(choice: Choice[Claims]) -> Metric:
    return _qag(choice, "answer", "contexts", NO_CLAIM)


def _make_coverage(choice: Choice[Coverage]) -> Metric:
    source = choice.options.source
    needs: tuple[Need, ...] = ("answer", "answerable" if source == "question" else source)
    return _qag(choice.changed(needs=needs), source, "answer", NO_FACT)


def _make_selfcheck(choice: Choice[Samples]) -> Metric:
    """The prompt variant of Manakul et al. 2023, with all the sentences checked in one call for each sample."""
    options = choice.options
    check = _instructions("closed_questions", _CHECK_FORMAT)

    async def verdicts(number: int, case: Case, sentences: list[str], gateway: Gateway) -> list[str]:
        assert case.request  # a need of this metric
        seed = case.request.seed
        # Repeats count up from 0, so a negative number is a sample that no answer shares.
        changes = {"temperature": options.sample_temperature, "sample": -number}
        request = case.request.model_copy(update=changes | {"seed": None if seed is None else seed + 100_003 * number})
        sample = await gateway.chat(request, _read_sample, choice.name)
        language = language_of(case.question.question)
        texts = shown_texts(case, ["question"], language) | {"text": sample}
        return await _check(choice, gateway, check[language], texts, sentences)

    async def score(case: Case, gateway: Gateway) -> Score:
        if not (sentences := split_sentences(case.answer or "")):
            return not_applicable(NO_CLAIM)
        by_sample = await all_of(verdicts(number, case, sentences, gateway) for number in range(1, options.samples + 1))
        doubts = [sum(verdict != "yes" for verdict in column) for column in zip(*by_sample, strict=True)]
        checks = [(text, doubt / options.samples) for text, doubt in zip(sentences, doubts, strict=True)]
        return Score(
            value=sum(doubts) / (len(sentences) * options.samples),
            reason="\n".join(f"✗ {text}" for text, share in checks if share > 0.5),
            details={"sentences": [{"text": text, "unsupported": share} for text, share in checks]},
        )

    return choice.judged_metric(
        score, ["question", "answer"], _wordings()["guidelines"][choice.name], instructions=check
    )


def _read_sample(reply: Reply) -> str:
    if not (text := reply.text or reply.refusal):
        raise Unreadable("The reply was empty.")
    return text


ENTRIES = {
    "qag_faithfulness": Entry(
        "The share of closed questions drawn from the answer that the passages confirm.",
        "llm",
        ("answer", "contexts"),
        _make_faithfulness,
        pass_mark=1,
        cost="Two judge calls a row.",
        options=Claims,
    ),
    "qag_coverage": Entry(
        "The share of closed questions drawn from the source that the answer or summary confirms.",
        "llm",
        ("answer", "contexts"),
        _make_coverage,
        pass_mark=0.6,
        cost="One judge call a row, and one for each source.",
        options=Coverage,
    ),
    "selfcheckgpt": Entry(
        "How much of the answer the same model fails to repeat when it is asked again.",
        "llm",
        ("answer", "model"),
        _make_selfcheck,
        pass_mark=0.3,
        higher_is_better=False,
        cost="For each sample (5 a row), one call to the variant's model and one to the judge.",
        options=Samples,
    ),
}

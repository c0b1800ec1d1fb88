"""What the judges that are language models share: the request, the reading of a grade, and their description."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import JsonValue

from tenbin.config import BUILTIN, Judge
from tenbin.config.rubric import SCALES, YES_NO, ScaleName
from tenbin.errors import InputError
from tenbin.metrics.briefing import WORDS, unspaced
from tenbin.models.address import check_chat_model
from tenbin.models.chat import Reply, Request, Unreadable
from tenbin.models.replies import object_schema, read_object
from tenbin.text import Language, fold


def require_language_model(name: str, model: str) -> None:
    if model == BUILTIN:
        raise InputError(
            "The metric '{name}' needs a language model, and the judge is `builtin`. "
            "Set `judge.model`, or this metric's own `model`, to one such as openai:gpt-4o-mini.",
            name=name,
        )
    check_chat_model(model)


def sampling(judge: Judge) -> dict[str, Any]:
    return judge.model_dump(include={"model", "temperature", "seed", "max_tokens"})


def judge_request(judge: Judge, instructions: str, material: str, schema: dict[str, JsonValue], **more: Any) -> Request:
    messages = ({"role": "system", "content": instructions}, {"role": "user", "content": material})
    return Request(messages=messages, json_schema=schema, **sampling(judge) | more)


def described(
    kind: str, shows: Sequence[str], guideline: Mapping[Language, str], judge: Judge, **facts: Any
) -> dict[str, Any]:
    """A MetricInfo's `definition`. `facts` is whatever else decides the score."""
    return {"type": kind, "shows": list(shows), "guideline": dict(guideline), **facts, **sampling(judge)}


def grade_schema(scale: ScaleName) -> dict[str, JsonValue]:
    low, high, _ = SCALES[scale]
    return object_schema(
        "verdict", reason={"type": "string"}, score={"type": "integer", "enum": list(range(low, high + 1))}
    )


def grade_format(scale: ScaleName, language: Language) -> str:
    low, high, _ = SCALES[scale]
    return WORDS[language]["yes-no" if scale == "yes-no" else "format"].format(low=low, high=high)


def read_verdict(reply: Reply, key: str, material: str) -> dict[str, Any]:
    """The judge's own JSON object: not one that it quotes, amid prose, from the `material` that it judges."""
    verdict, text = read_object(reply, key), reply.text.strip()
    amid_prose = not (text.startswith("{") and text.endswith("}"))
    if amid_prose and unspaced(json.dumps(verdict, ensure_ascii=False)) in unspaced(material):
        raise Unreadable("The reply only quotes a verdict from the text under judgement: {text}", text=text[:200])
    return verdict


def read_grade(verdict: object, scale: ScaleName) -> tuple[int, str]:
    """The score and the reason in a judge's JSON object."""
    low, high, _ = SCALES[scale]
    fields = verdict if isinstance(verdict, dict) else {}
    # Without Structured Outputs a model may write 4 as "4" or 4.0, and 1 as true.
    grades = {str(grade): grade for grade in range(low, high + 1)} | (YES_NO if scale == "yes-no" else {})
    if (grade := grades.get(fold(str(fields.get("score"))).strip().removesuffix(".0"))) is None:
        raise Unreadable(
            "The score {score} is not a whole number from {low} to {high}.",
            score=str(fields.get("score"))[:40],
            low=low,
            high=high,
        )
    return grade, str(fields.get("reason") or "")

"""Applying metrics to one answer, so that each ends scored, not applicable, or unscored with its cause."""

import asyncio
from collections.abc import Mapping, Sequence

from tenbin.config import Variant
from tenbin.errors import ModelError
from tenbin.metrics.base import Metric, case_for, unmet_need
from tenbin.models.gateway import Gateway
from tenbin.rag.prompt import answer_request
from tenbin.records import Answer, Need, Question, Score

NOT_APPLICABLE: dict[Need, str] = {
    "answer": "The variant gives no answer.",
    "contexts": "The variant has no passages.",
    "answerable": "The question is unanswerable.",
    "reference": "The question is unanswerable or has no reference answer.",
    "expectation": "The question has no reference answer.",
    "gold": "The question is unanswerable or has no gold source.",
    "model": "The variant has no model that can be asked again.",
}


async def score_answer(
    metrics: Sequence[Metric],
    question: Question,
    answer: Answer,
    gateway: Gateway,
    *,
    answers: bool,
    retrieves: bool,
    variant: Variant | None = None,
    baselines: Mapping[str, Answer] | None = None,
) -> dict[str, Score]:
    """`answers` and `retrieves` say what the variant should have given, which tells a failure from an absence.

    `baselines` has, by variant, the answers that pairwise metrics set this one against.
    """
    has_passages = retrieves and (answer.contexts is not None or answer.error is not None)
    has_model = variant is not None and variant.reads_prompt

    async def one(metric: Metric) -> Score:
        needs = metric.info.needs
        if need := unmet_need(metric.info, question, answer=answers, contexts=has_passages, model=has_model):
            return Score(status="not_applicable", reason=NOT_APPLICABLE[need])
        if ("answer" in needs and answer.text is None) or ("contexts" in needs and answer.contexts is None):
            return Score(status="unscored", reason=answer.error or "")
        case = case_for(metric.info, question, answer)
        if variant and "model" in needs:
            case = case.model_copy(update={"request": answer_request(variant, question, answer.contexts)})
        if metric.info.baseline is not None and (rival := (baselines or {}).get(metric.info.baseline)):
            if rival.text is None:
                return Score(status="unscored", reason=f"{metric.info.baseline}: {rival.error}")
            case = case.model_copy(update={"baseline": case_for(metric.info, question, rival)})
        try:
            return await metric.score(case, gateway)
        except ModelError as error:
            return Score(status="unscored", reason=str(error))

    scores = await asyncio.gather(*map(one, metrics))
    return {metric.info.name: score for metric, score in zip(metrics, scores, strict=True)}

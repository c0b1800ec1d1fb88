"""Metrics whose score is a local model's own output: entailment, likelihood, or a learned rating."""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import Literal, Self

from pydantic import model_validator

from tenbin.config import Config, invalid
from tenbin.errors import InputError
from tenbin.metrics.base import Case, Metric
from tenbin.metrics.library.entry import LOCAL_MODEL, NO_CLAIM, Choice, Entry, best_reference, not_applicable
from tenbin.metrics.library.local import LocalModel, local_metric
from tenbin.models.chat import Request
from tenbin.models.encoders import relevance
from tenbin.models.entailment import entailment
from tenbin.models.local_chat import mean_log_probability
from tenbin.rag.prompt import format_history, format_passages
from tenbin.rag.sentences import split_sentences
from tenbin.records import Score
from tenbin.text import language_of

_INSTRUCTIONS = {"en": "Answer the question.", "ja": "質問に答えてください。"}


class Inference(Config):
    scorer: LocalModel = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"


class Likelihood(Config):
    scorer: LocalModel = "Qwen/Qwen2.5-0.5B-Instruct"
    instruction: str | None = None  # names the quality to be measured
    source: Literal["question", "contexts"] = "question"


class Rating(Config):
    scorer: LocalModel = "Elron/bleurt-base-512"
    low: float = -2
    high: float = 1.5

    @model_validator(mode="after")
    def _is_a_scale(self) -> Self:
        if self.low >= self.high:
            raise invalid(InputError("`low` must be less than `high`."))
        return self


def _entailed(model: str, premises: Sequence[str], claims: Sequence[str]) -> Score:
    """The mean over the claims of the best support for each, as in SummaC-ZS (Laban et al. 2022)."""
    chances = [round(chance, 4) for chance in entailment(model, [text for text in premises if text.strip()], claims)]
    checks = [{"text": claim, "entailment": chance} for claim, chance in zip(claims, chances, strict=True)]
    doubted = [f"✗ {claim}" for claim, chance in zip(claims, chances, strict=True) if chance < 0.5]
    return Score(value=fmean(chances), reason="\n".join(doubted), details={"sentences": checks})


def _make_nli(choice: Choice[Inference]) -> Metric:
    def score(case: Case) -> Score:
        if not (claims := split_sentences(case.answer or "")):
            return not_applicable(NO_CLAIM)
        return _entailed(choice.options.scorer, [passage.text for passage in case.contexts or ()], claims)

    return local_metric(choice, choice.options.scorer, ["contexts", "answer"], score)


def _make_nli_reference(choice: Choice[Inference]) -> Metric:
    def score(case: Case) -> Score:
        scores = (
            _entailed(choice.options.scorer, [case.answer or ""], split_sentences(reference) or [reference])
            for reference in case.question.reference
        )
        return max(scores, key=lambda each: each.value or 0)

    return local_metric(choice, choice.options.scorer, ["reference", "answer"], score)


def _make_gptscore(choice: Choice[Likelihood]) -> Metric:
    """The likelihood of the answer after an instruction (Fu et al. 2023), as a probability for each token."""
    options = choice.options
    model = f"local:{options.scorer.removeprefix('local:')}"

    def score(case: Case) -> Score:
        if not case.answer:
            return Score(value=0, reason="The answer is empty.")
        asked = case.question
        instruction = options.instruction or _INSTRUCTIONS[language_of(asked.question)]
        parts = [instruction, format_passages(case.contexts or ()), format_history(asked.history), asked.question]
        request = Request(model=model, messages=({"role": "user", "content": "\n\n".join(filter(None, parts))},))
        mean = mean_log_probability(request, case.answer)
        return Score(value=math.exp(mean), details={"mean_log_probability": mean})

    contexts = ["contexts"] if options.source == "contexts" else []
    choice = choice.changed(needs=("answer", *contexts))
    return local_metric(choice, model, ["question", *contexts, "answer"], score)


def _make_bleurt(choice: Choice[Rating]) -> Metric:
    options = choice.options

    def score(case: Case) -> Score:
        pairs = [(reference, case.answer or "") for reference in case.question.reference]
        best = best_reference(case, (round(rating, 4) for rating in relevance(options.scorer, pairs).tolist()))
        value = min(max(best.value or 0, options.low), options.high)
        return Score(value=value, details=best.details | {"rating": best.value})

    choice = choice.changed(low=options.low, high=options.high)
    return local_metric(choice, options.scorer, ["reference", "answer"], score)


ENTRIES = {
    "nli": Entry(
        "Do the passages entail each sentence of the answer?",
        "model",
        ("answer", "contexts"),
        _make_nli,
        pass_mark=0.7,
        cost=LOCAL_MODEL,
        options=Inference,
    ),
    "nli_reference": Entry(
        "Does the answer entail each sentence of the reference?",
        "model",
        ("answer", "reference"),
        _make_nli_reference,
        pass_mark=0.7,
        cost=LOCAL_MODEL,
        options=Inference,
    ),
    "gptscore": Entry(
        "How likely a language model is to write the answer.",
        "model",
        ("answer",),
        _make_gptscore,
        pass_mark=None,
        cost=LOCAL_MODEL,
        options=Likelihood,
    ),
    "bleurt": Entry(
        "The rating of a model trained to compare a text with its reference.",
        "model",
        ("answer", "reference"),
        _make_bleurt,
        pass_mark=None,
        low=-2,
        high=1.5,
        cost=LOCAL_MODEL,
        options=Rating,
    ),
}

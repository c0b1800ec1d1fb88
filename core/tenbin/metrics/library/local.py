"""What the metrics that run a local model share."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any

from pydantic import AfterValidator, Field, TypeAdapter

from tenbin.config import invalid
from tenbin.digest import digest
from tenbin.errors import InputError, ModelError, RunStopped
from tenbin.metrics.base import Case, Metric
from tenbin.metrics.library.entry import Choice
from tenbin.metrics.library.words import one_width
from tenbin.models.address import is_remote
from tenbin.models.batching import Work
from tenbin.models.gateway import Gateway
from tenbin.models.hub import model_identity
from tenbin.records import Passage, Question, Score

_SCORE = TypeAdapter(Score)
_VERSION = 1  # of the formulas, whose results are cached


def _refuse_remote(model: str) -> str:
    if is_remote(model):
        raise invalid(InputError("This metric runs its model here. Give a Hugging Face name or a folder."))
    return model


LocalModel = Annotated[str, Field(min_length=1), AfterValidator(_refuse_remote)]


def local_metric(
    choice: Choice[Any], model: str, shows: list[str], score: Callable[[Case], Score], **facts: Any
) -> Metric:
    """`score` runs on the models' thread, once for each distinct case, with width variants folded."""

    def score_each(cases: Sequence[Case]) -> list[Score | ModelError]:
        return [_attempt(score, case) for case in cases]

    async def scorer(case: Case, gateway: Gateway) -> Score:
        return await gateway.compute(work, as_shown(case, shows), _SCORE)

    metric = choice.metric(scorer, shows, models=(model,), weights=model_identity(model), version=_VERSION, **facts)
    work = Work(digest(choice.name, metric.info.definition), score_each, size=8)
    return metric


def as_shown(case: Case, shows: list[str]) -> Case:
    """Only what decides the score, so that nothing else is in the cache key."""
    asked = case.question
    question = Question(
        id="",
        question=one_width(asked.question) if "question" in shows else "",
        history=asked.history if "question" in shows else (),
        reference=tuple(one_width(text).strip() for text in asked.reference if "reference" in shows),
    )
    contexts = tuple(Passage(text=one_width(passage.text)) for passage in case.contexts or ())
    return Case(question=question, answer=one_width(case.answer or "").strip(), contexts=contexts)


def _attempt(score: Callable[[Case], Score], case: Case) -> Score | ModelError:
    """One text that is too long must not fail its neighbours in the batch."""
    try:
        return score(case)
    except RunStopped:
        raise
    except ModelError as error:
        return error

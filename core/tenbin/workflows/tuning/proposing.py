"""Asking a model for better prompts, given the failures of the tuning part."""

import asyncio
import random
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from pydantic import JsonValue

from tenbin.config.paths import without_paths
from tenbin.config.rubric import Shown
from tenbin.errors import ModelError
from tenbin.metrics.base import Case
from tenbin.metrics.briefing import fence, paragraphs, shown_texts
from tenbin.models.chat import Reply, Request, Unreadable
from tenbin.models.gateway import Gateway
from tenbin.models.replies import object_schema, read_object
from tenbin.rag.prompt import as_text
from tenbin.store.tunings import Proposal
from tenbin.text import Language, language_of
from tenbin.workflows.tuning.order import Failure, Order
from tenbin.workflows.tuning.screening import screen, telling_references, variables

_FAILURES_SHOWN = 8
_LONGEST_TEXT = 2000  # characters
_SHOWS: tuple[Shown, ...] = ("question", "reference", "contexts", "answer")
_TAGS = ("system_prompt", "prompt", "variables", "metric", "failure", "score", "reason")
_FIELDS = ("idea", "system", "prompt")
_TEXT: JsonValue = {"type": "string"}
_SCHEMA = object_schema("proposal", **dict.fromkeys(_FIELDS, _TEXT))


async def propose(gateway: Gateway, order: Order) -> list[Proposal]:
    """One call for each proposal, with its own failures and approach. Those that may not race carry the cause."""
    original = Proposal(name=order.tuning.variant, system=order.original.system, prompt=order.template)
    samples = [_sample(order, index) for index in range(order.tuning.count)]
    replies = await asyncio.gather(*(_ask(gateway, order, original, *numbered) for numbered in enumerate(samples)))
    gateway.stop.check()
    proposals: list[Proposal] = []
    for proposal, shown in zip(replies, samples, strict=True):
        references = telling_references([failure.question for failure in shown], order.learning)
        proposals.append(proposal if proposal.dropped else screen(proposal, [original, *proposals], references))
    return proposals


def _sample(order: Order, index: int) -> list[Failure]:
    draw = random.Random(f"{order.tuning.seed} {index}")
    return draw.sample(order.failures, min(_FAILURES_SHOWN, len(order.failures)))


async def _ask(gateway: Gateway, order: Order, original: Proposal, index: int, shown: Sequence[Failure]) -> Proposal:
    name = order.proposal_name(index)
    try:
        idea, system, prompt = await gateway.chat(_request(order, original, index, shown), _read, "propose")
    except ModelError as error:
        return Proposal(name=name, dropped="failed", detail=without_paths(str(error)))
    if "&lt;" not in f"{original.system}{original.prompt}":  # the fence escaped the original's own tags
        system, prompt = system.replace("&lt;", "<"), prompt.replace("&lt;", "<")
    return Proposal(name=name, idea=idea, system=system or None, prompt=prompt)


def _request(order: Order, original: Proposal, index: int, shown: Sequence[Failure]) -> Request:
    language = language_of(" ".join(failure.question.question for failure in order.failures))
    words, metric = _words(language), order.metric
    scale = {"low": metric.low, "high": metric.high, "pass_mark": metric.pass_mark}
    described: JsonValue = {"name": metric.name, **scale, "higher_is_better": metric.higher_is_better}
    task = {
        "system_prompt": original.system or "",
        "prompt": original.prompt,
        "variables": " ".join(variables(original).values()),
        "metric": f"{as_text(described)}\n{_clipped(as_text(metric.definition))}",
    }
    approach = words["approaches"][index % len(words["approaches"])]
    cases = (_fenced(failure, metric.name, language) for failure in shown)
    return Request(
        model=order.tuning.model,
        messages=(
            {"role": "system", "content": paragraphs(words["task"], approach, words["format"])},
            {"role": "user", "content": paragraphs(fence(task, _TAGS), *cases)},
        ),
        temperature=1,
        seed=order.tuning.seed * 100 + index,
        json_schema=_SCHEMA,
    )


def _fenced(failure: Failure, metric: str, language: Language) -> str:
    answer, score = failure.cell.answer, failure.cell.scores[metric]
    case = Case(question=failure.question, answer=answer.text, contexts=answer.contexts)
    texts = shown_texts(case, _SHOWS, language) | {"score": f"{score.value:g}", "reason": score.reason}
    return f"<failure>\n{fence({tag: _clipped(text) for tag, text in texts.items() if text}, _TAGS)}\n</failure>"


def _clipped(text: str) -> str:
    return text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}…"


def _read(reply: Reply) -> list[str]:
    fields = read_object(reply, "prompt")
    texts = [fields.get(name) or "" for name in _FIELDS]
    if not all(isinstance(text, str) for text in texts) or not texts[-1].strip():
        raise Unreadable("The reply is not the JSON that was asked for: {text}", text=reply.text[:200])
    return [text.strip() for text in texts]


@cache
def _words(language: Language) -> dict[str, Any]:
    return dict(yaml.safe_load((Path(__file__).parent / "prompts" / f"{language}.yaml").read_bytes()))

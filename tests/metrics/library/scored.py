"""Scoring cases with a catalogue metric, through a real gateway."""

import asyncio

from tenbin.config import Judge, load_settings
from tenbin.metrics import score_answer
from tenbin.metrics.catalogue import build
from tenbin.models.gateway import Gateway
from tenbin.records import Answer, Passage, Question
from tenbin.store import Store
from tenbin.sync import run_sync
from tests.experiments import MODEL


def scores(name, answers, *, contexts=None, options=None, question="What is the rule?", **fields):
    metric = build(name, Judge(model=MODEL), options or {})
    asked = Question(id="1", question=question, **fields)
    passages = None if contexts is None else [Passage(text=text) for text in contexts]

    async def each(text, gateway):
        answer = Answer(text=text, contexts=passages)
        return (await score_answer([metric], asked, answer, gateway, answers=True, retrieves=True))[name]

    async def together():
        async with Gateway(Store(), load_settings(), "test") as gateway:
            return await asyncio.gather(*(each(text, gateway) for text in answers))

    return run_sync(together())


def score(name, answer, **keys):
    return scores(name, [answer], **keys)[0]


def values(name, answers, **keys):
    return [each.value for each in scores(name, answers, **keys)]


def formula(name, case, **options):
    """For a metric that needs no gateway."""
    return run_sync(build(name, Judge(), options).score(case, None))

"""Runs of a team's own judges over recorded answers."""

import json

import tenbin
from tenbin.store import Store, load_cells
from tests.experiments import MODEL, write_experiment


def write_judged(metrics, a=("poor",), b=("good",), *, judge=None, row=None, **keys):
    """An experiment whose variants A and B gave these answers."""
    questions = [
        {"question": f"Question {index}?", "a": first, "b": second} | (row or {})
        for index, (first, second) in enumerate(zip(a, b, strict=True))
    ]
    keys = {"variants": {"A": {"answers": "a"}, "B": {"answers": "b"}}, "defaults": None} | keys
    return write_experiment(questions=questions, judge={"model": MODEL, "metrics": metrics} | (judge or {}), **keys)


def judged(*arguments, **keys):
    return tenbin.run(write_judged(*arguments, **keys))


def scores_of(run, variant, metric=None):
    return [cell.scores[run.spec.metric(metric).name] for cell in load_cells(Store(), run, [variant])]


def instructions(seen):
    return seen.body["messages"][0]["content"]


def prefers_good(seen):
    first, second = ("good" in seen.part(tag) for tag in ("answer_1", "answer_2"))
    return json.dumps({"reason": "One is good.", "winner": 0 if first == second else 1 if first else 2})

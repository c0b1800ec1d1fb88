"""A store from each release must open whole in every later version.

At a release, `python -m tests.store.test_released` adds its store to `released/`. Never change one that is there.
"""

import contextlib
import gzip
import json
import os
import tempfile
from importlib.metadata import version
from pathlib import Path

import pytest
from pydantic_core import to_jsonable_python

import tenbin
from tenbin.store import Store, list_runs, load_cells, load_corpus, load_questions
from tenbin.store.judges import list_judges
from tenbin.store.labels import label_history, list_reviews
from tenbin.store.monitors import due, list_alerts, list_monitors, load_exchanges
from tenbin.store.notes import add_note, list_decisions, list_notes, record_decision
from tenbin.store.tunings import tunings_of
from tenbin.workflows.judges import save_judge, starter
from tests.endpoint import Endpoint, failure
from tests.experiments import MODEL, rows, write_experiment
from tests.tuning import GOOD, first_run

RELEASED = Path(__file__).parent / "released"


def contents(store):
    """All that users put in or got out, through the readers that the product uses."""
    runs = sorted(list_runs(store), key=lambda run: run.started)
    monitors = list_monitors(store)
    comparison = tenbin.compare("handbook", "A", "B", store=store)
    return to_jsonable_python(
        {
            "runs": runs,
            "questions": [load_questions(store, run.spec.dataset) for run in runs],
            "documents": [load_corpus(store, corpus) for run in runs for corpus in run.spec.corpora.values()],
            "cells": [load_cells(store, run) for run in runs],
            "comparison": [comparison.n, comparison.difference, comparison.verdict],
            "notes": list_notes(store, *(run.id for run in runs)),
            "decisions": list_decisions(store, (runs[0].id, "A"), (runs[0].id, "B")),
            "judges": list_judges(store),
            "reviews": list_reviews(store),
            "labels": label_history(store),
            "tunings": [tunings_of(store, run.id) for run in runs],
            "monitors": monitors,
            "alerts": [list_alerts(store, monitor.name) for monitor in monitors],
            "records": [load_exchanges(store, it.name, sorted(due(store, it.name, ["another"]))) for it in monitors],
        }
    )


def assert_holds(now, then, place=""):
    """A later version may add fields."""
    if isinstance(then, dict):
        for key in then:
            assert_holds(now[key], then[key], f"{place}.{key}")
    elif isinstance(then, list):
        assert len(now) == len(then), place
        for index, pair in enumerate(zip(now, then, strict=True)):
            assert_holds(*pair, f"{place}[{index}]")
    else:
        assert now == (pytest.approx(then, abs=1e-9) if isinstance(then, float) else then), place


@pytest.mark.parametrize("release", sorted(RELEASED.iterdir()), ids=lambda folder: folder.name)
def test_a_released_store_opens_whole_and_takes_new_runs(store, endpoint, release):
    store.home.mkdir()
    store.path.write_bytes(gzip.decompress((release / "tenbin.duckdb.gz").read_bytes()))
    assert_holds(contents(store), json.loads(gzip.decompress((release / "contents.json.gz").read_bytes())))
    assert tenbin.run(write_experiment(2)).complete


def fill(store, endpoint):
    Path("docs").mkdir()
    Path("docs/規程.md").write_text("# 規程\n\n## 第1条\n\nRule 0 is value-0. 休暇は20日とする。", "utf-8")
    questions = [
        *rows(3),
        {"question": "休暇は何日？", "reference": ["20日", "二十日"], "source": "規程", "known": "20日"},
    ]
    defaults = {"model": MODEL, "embedding": "openai:text-embedding-3-small"}
    endpoint.script = lambda seen: failure(400, code="content_filter") if "unsure-1" in json.dumps(seen.body) else None
    keys = {"name": "handbook", "documents": "docs", "defaults": defaults, "judge": {"model": MODEL}, "repeats": 2}
    run = tenbin.run(write_experiment(questions=questions, **keys))
    add_note(store, run.id, 3, "模範解答を確認する")
    record_decision(store, (run.id, "A"), (run.id, "B"), "b", "Adopt B.")
    save_judge(store, starter("support_reply", "ja"))
    tenbin.create_review("handbook", size=3, seed=0)
    Path("labels.csv").write_text("id,variant,rater,label\n1,A,model-labelled,5\n4,B,model-labelled,4\n")
    tenbin.import_labels("labels.csv", "handbook")
    record = {"time": "2027-01-02T09:00:00+09:00", "question": "Q?", "answer": "A.", "contexts": ["A."]}
    Path("log.jsonl").write_text(json.dumps(record) + "\n")
    tenbin.monitor("log.jsonl", name="live", judge=MODEL, timezone="Asia/Tokyo")
    first_run(endpoint, GOOD)
    tenbin.tune("rules", "A", proposals=1)


if __name__ == "__main__":
    release = RELEASED / version("tenbin")
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder), Endpoint() as server:
        os.environ.update(OPENAI_BASE_URL=server.url, OPENAI_API_KEY="none", TENBIN_HOME=f"{folder}/home")
        fill(Store(), server)
        release.mkdir()
        (release / "contents.json.gz").write_bytes(gzip.compress(json.dumps(contents(Store())).encode()))
        (release / "tenbin.duckdb.gz").write_bytes(gzip.compress(Store().path.read_bytes()))

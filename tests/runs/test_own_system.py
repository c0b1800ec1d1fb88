import re
from pathlib import Path

import pytest
import yaml
from aiohttp import web

import tenbin
from tenbin.store import load_cells
from tests.endpoint import Endpoint, failure
from tests.experiments import MODEL, write_experiment

MANUAL = (Path(__file__).parents[2] / "docs" / "own-system.md").read_text("utf-8")
FUNCTION, FUNCTION_YAML, HTTP_YAML = re.findall(r"```\w+\n(.*?)```", MANUAL, re.S)
QUESTIONS = [{"question": 'Leave "${RAG_TOKEN}" & {{reference}}?', "reference": "20 days", "source": "leave"}]
TOKEN = "token-0123456789"


def experiment(variants, **keys):
    return write_experiment(**{"questions": QUESTIONS, "judge": {"model": MODEL}} | keys, variants=variants)


def own_function(source, **keys):
    Path("my_rag.py").write_text(source)
    return experiment({"mine": {"python": "my_rag.py:answer"}}, **keys)


@pytest.fixture
def system(monkeypatch):
    with Endpoint() as server:
        hits = [{"content": "Staff get 20 days.", "file": "leave.md"}]
        server.script = lambda seen: web.json_response({"data": {"answer": "20 days", "hits": hits}})
        monkeypatch.setenv("RAG_URL", server.origin)
        monkeypatch.setenv("RAG_TOKEN", TOKEN)
        yield server


@pytest.mark.parametrize("example", [FUNCTION_YAML, HTTP_YAML], ids=["python", "http"])
def test_the_manuals_examples_are_answered_and_judged(endpoint, system, store, example):
    Path("my_rag.py").write_text(FUNCTION)
    (cell,) = load_cells(store, tenbin.run(experiment(yaml.safe_load(example)["variants"])))
    assert [(passage.source, passage.gold) for passage in cell.answer.contexts] == [("leave.md", True)]
    assert [score.value for score in cell.scores.values()] == [5, 5, 5]


def test_a_question_stays_text_and_every_new_run_asks_again(endpoint, system):
    variants = yaml.safe_load(HTTP_YAML)["variants"]
    variants["production"]["http"]["url"] += "?q={{question}}"
    file = experiment(variants)
    assert tenbin.estimate(file).total.calls == 3
    assert not system.requests
    tenbin.run(file)
    assert tenbin.run(file).calls == 0
    first, _ = system.requests
    assert first.body == {"query": QUESTIONS[0]["question"], "messages": []}
    assert first.headers["authorization"] == f"Bearer {TOKEN}"
    assert "&" not in first.path
    assert TOKEN not in first.path


def test_a_resumed_run_keeps_the_replies_that_it_has(endpoint, system, cli):
    file = experiment(yaml.safe_load(HTTP_YAML)["variants"])
    endpoint.script = lambda seen: "No verdict."
    assert not tenbin.run(file).complete
    endpoint.script = lambda seen: None
    resumed = cli("run", file)
    assert (resumed.exit_code, len(system.requests)) == (0, 1)
    assert "earlier replies were kept" in resumed.stderr


@pytest.mark.parametrize("data", [{"answer": {"error": "busy"}, "hits": []}, {"answer": "x", "hits": [{"id": 1}]}])
def test_a_resumed_run_asks_again_for_a_reply_that_could_not_be_used(endpoint, system, data):
    variants = yaml.safe_load(HTTP_YAML)["variants"]
    variants["production"]["http"]["contexts"] = "data.hits"
    system.script = lambda seen: web.json_response({"data": data})
    first = tenbin.run(file := experiment(variants))
    system.script = lambda seen: web.json_response({"data": {"answer": "20 days", "hits": []}})
    second = tenbin.run(file)
    assert (first.complete, second.complete, second.id) == (False, True, first.id)


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (lambda seen: failure(422, seen.headers["authorization"]), "Bearer [RAG_TOKEN]"),
        (lambda seen: web.json_response({"data": {"text": "x"}}), "nothing at 'data.answer'"),
        (lambda seen: web.Response(text="<html>"), "cannot be read"),
    ],
)
def test_a_bad_reply_leaves_its_row_unscored_after_passing_faults_are_retried(endpoint, system, store, reply, cause):
    system.script = lambda seen: failure(503) if seen.attempt == 1 else reply(seen)
    (cell,) = load_cells(store, tenbin.run(experiment(yaml.safe_load(HTTP_YAML)["variants"])))
    assert cause in cell.answer.error
    assert {score.status for score in cell.scores.values()} == {"unscored"}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"headers": {"X-API-Key": "hunter2"}}, "looks like a credential"),
        ({"headers": {"X-API-Key": "${UNSET_KEY}"}}, "UNSET_KEY"),
        ({"body": {"q": "{{question}}", "hint": "{{reference}}"}}, "show the model the answer"),
        ({"body": {"q": "fixed"}}, "never uses"),
        ({"url": "http://{{question}}/"}, "url"),
        ({"answer": "$.data["}, "not a JMESPath"),
    ],
)
def test_a_wrong_set_up_is_refused(endpoint, system, cli, change, message):
    variants = yaml.safe_load(HTTP_YAML)["variants"]
    variants["production"]["http"] |= change
    result = cli("run", experiment(variants))
    assert (result.exit_code, system.requests) == (2, [])
    assert message in result.stderr
    assert "hunter2" not in result.output


def test_an_async_function_gets_the_columns_that_it_names_but_never_the_reference(endpoint, store):
    source = "async def answer(q, known, reference=None):\n    return f'{known} {reference}'"
    (cell,) = load_cells(store, tenbin.run(own_function(source, questions=None, count=1)))
    assert cell.answer.text == "is value-0. None"
    assert [score.status for score in cell.scores.values()] == ["scored", "not_applicable", "not_applicable"]


def test_an_edited_function_is_read_anew(endpoint, store):
    for number in "12":
        run = tenbin.run(own_function(f"def answer(question): return '{number}'"))
        assert load_cells(store, run)[0].answer.text == number


def test_an_exception_costs_one_row_and_a_broken_file_stops_the_run(endpoint, store):
    source = "def answer(question):\n    return str(1 / int(question[-2]))"
    failed, fine = load_cells(store, tenbin.run(own_function(source, questions=None, count=2)))
    assert "ZeroDivisionError" in failed.answer.error
    assert fine.answer.text == "1.0"
    with pytest.raises(tenbin.InputError, match=r"Cannot load my_rag\.py:answer"):
        tenbin.run(own_function("import absent_module"))


def test_an_edited_function_is_not_resumed_with_its_old_answers(endpoint, store):
    source = "def answer(question):\n    assert question == 'One?'\n    return '{}'"
    questions = [{"question": text, "reference": "new"} for text in ("One?", "Two?")]
    first = tenbin.run(own_function(source.format("old"), questions=questions))
    assert tenbin.run("experiment.yaml").id == first.id
    second = tenbin.run(own_function(source.format("new"), questions=questions))
    assert [cell.answer.text for cell in load_cells(store, second)] == ["new", None]


def test_half_a_character_from_a_system_is_stored_as_unknown(endpoint, system, store):
    system.script = lambda seen: web.json_response({"data": {"answer": "20 \ud83d", "hits": []}})
    (cell,) = load_cells(store, tenbin.run(experiment(yaml.safe_load(HTTP_YAML)["variants"])))
    assert cell.answer.text == "20 �"


def test_a_function_that_times_out_is_waited_for_and_not_called_beside_itself(endpoint, store):
    Path("my_rag.py").write_text(
        "import time\n"
        "def answer(question):\n"
        "    print('in', file=open('calls', 'a'), flush=True)\n"
        "    time.sleep(0.8)\n"
        "    return '20 days'\n"
    )
    system = {"function": "my_rag.py:answer", "timeout": 0.1, "max_concurrency": 1}
    (cell,) = load_cells(store, tenbin.run(experiment({"mine": {"python": system}})))
    assert (cell.answer.text, Path("calls").read_text()) == ("20 days", "in\n")
    assert cell.answer.usage.latency >= 0.8


def test_only_a_credential_is_blanked_in_a_reply(endpoint, system, store, monkeypatch):
    monkeypatch.setenv("RAG_INDEX", "staff-handbook")
    system.script = lambda seen: web.Response(text=f"See staff-handbook. {TOKEN}")
    http = {"url": "${RAG_URL}/${RAG_INDEX}?key=${RAG_TOKEN}", "body": {"q": "{{question}}"}}
    (cell,) = load_cells(store, tenbin.run(experiment({"mine": {"http": http}})))
    assert cell.answer.text == "See staff-handbook. [RAG_TOKEN]"

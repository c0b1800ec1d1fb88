"""Whatever the endpoint does, every score ends right, or unscored with its cause."""

import os
from pathlib import Path

import pytest
from aiohttp import web

import tenbin
from tenbin.errors import ModelError, RunStopped, SetupError
from tenbin.models.failures import Transient, classify
from tenbin.models.wire import Change, changes_demanded
from tenbin.store import list_runs, load_cells
from tests.endpoint import DROP, HANG, Endpoint, completion, failure, verdict
from tests.experiments import MODEL, write_experiment


def outcomes(store, run):
    scores = [cell.scores["answer_correctness"] for cell in load_cells(store, run, ["A"])]
    return [score.value or score.reason for score in scores]


@pytest.mark.parametrize(
    "fault",
    [
        lambda: failure(429),
        lambda: failure(500),
        lambda: web.Response(status=502, text="<html>Bad gateway</html>"),
        lambda: web.Response(text="<html>Sign in</html>"),
        lambda: web.json_response({"choices": []}),
        lambda: completion("val", "error"),
        lambda: web.Response(headers={"X-Garbled": "x" * 10_000}),
        lambda: HANG,
        lambda: DROP,
    ],
    ids=["429", "500", "502 page", "200 page", "no choice", "broken off", "garbled", "time-out", "dropped"],
)
def test_passing_faults_are_retried(endpoint, store, fault):
    Path("tenbin.toml").write_text("[endpoints.openai]\ntimeout = 0.5")
    endpoint.script = lambda seen: fault() if seen.attempt == 1 and "unsure" in seen.text else None
    assert outcomes(store, tenbin.run(write_experiment(2))) == [5, 1]


def test_a_row_that_always_fails_is_unscored_alone(endpoint, store):
    Path("tenbin.toml").write_text("[endpoints.openai]\nretries = 1")
    endpoint.script = lambda seen: failure(500, "Out of memory.") if "unsure" in seen.text else None
    right, failed = outcomes(store, tenbin.run(write_experiment(2)))
    assert right == 5
    assert "HTTP 500: Out of memory. (tried 2 times)" in failed


def test_a_server_that_is_down_stops_the_run(cli, monkeypatch):
    with Endpoint() as closed:
        monkeypatch.setenv("OPENAI_BASE_URL", closed.url)
    Path("tenbin.toml").write_text("[endpoints.openai]\nretries = 1")
    result = cli("run", write_experiment(500))
    assert result.exit_code == 1
    assert result.stderr.count("The server is not available") == 1


@pytest.mark.parametrize(
    ("fault", "message", "exit_code"),
    [
        (lambda: failure(401, "Incorrect API key provided: sk-te***ef"), "Check OPENAI_API_KEY", 2),
        (lambda: web.json_response([{"error": {"message": "API key not valid."}}], status=400), "was refused", 2),
        (lambda: failure(404, "The model does not exist", code="model_not_found"), "does not know the model", 2),
        (lambda: failure(429, "You exceeded your current quota", code="insufficient_quota"), "quota", 1),
        (lambda: failure(200, "Insufficient credits", code=402), "quota", 1),
    ],
)
def test_a_fault_that_every_call_would_meet_stops_the_run_at_once(endpoint, cli, store, fault, message, exit_code):
    endpoint.script = lambda seen: fault()
    result = cli("run", write_experiment(100))
    assert result.exit_code == exit_code
    assert result.output.count(message) == 1
    assert len(endpoint.requests) <= 32
    assert list_runs(store)[0].state == "stopped"


@pytest.mark.parametrize(
    ("status", "body", "kind", "words"),
    [
        (429, '"quotaId": "GenerateRequestsPerDayPerProjectPerModel-FreeTier"', RunStopped, "quota"),
        (429, '"quotaId": "GenerateRequestsPerMinutePerProjectPerModel-FreeTier"', Transient, "429"),
        (429, '"code": "billing_not_active"', RunStopped, "quota"),
        (400, "You have reached your specified API usage limits.", RunStopped, "quota"),
        (400, "API key expired.", SetupError, "key"),
        (400, "The chatCompletion operation does not work with the specified model, ada.", SetupError, "model"),
        (429, "Request too large for gpt-4o on tokens per min (TPM): Limit 30000", ModelError, "too long"),
        (429, "Too many tokens, please wait before trying again.", Transient, "429"),
        (403, "gpt-4o requires moderation on OpenAI. Your input was flagged.", ModelError, "content filter"),
    ],
)
def test_providers_own_errors_are_understood(status, body, kind, words):
    error = classify("m", "KEY", status, {}, body, "")
    assert type(error) is kind
    assert words in str(error)


def test_a_model_with_no_system_role_is_recognised_on_gemini():
    body = {"messages": [{"role": "system"}]}
    assert changes_demanded(body, "Developer instruction is not enabled for models/gemma-3") == {Change.NO_SYSTEM}


@pytest.mark.parametrize(
    ("refused", "complaint", "note"),
    [
        ("temperature", "Unsupported value: 'temperature' does not support 0 with this model.", "temperature dropped"),
        ("seed", 'Invalid JSON payload received. Unknown name "seed": Cannot find field.', "seed dropped"),
        ("max_tokens", "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.", "max_completion"),
        ("response_format", "'response_format' of type 'json_schema' is not supported.", "response_format dropped"),
    ],
)
def test_an_unsupported_parameter_is_learnt_once_and_recorded(endpoint, store, refused, complaint, note):
    endpoint.script = lambda seen: failure(400, complaint) if refused in seen.body else None
    file = write_experiment(100, defaults={"model": MODEL, "seed": 1, "max_tokens": 50})
    run = tenbin.run(file, concurrency=4)
    assert outcomes(store, run) == [5, 1] * 50
    assert len(endpoint.requests) - len(endpoint.answered) <= 8
    assert any(note in adaptation for adaptation in run.adaptations)
    assert tenbin.run(file).adaptations == run.adaptations


@pytest.mark.parametrize(
    "text",
    [
        f"```json\n{verdict(4)}\n```",
        f"Here is my verdict: {verdict(4)} Thanks!",
        f"<think>Maybe {verdict(1)}? No.</think>\n{verdict(4)}",
        f"Maybe {verdict(1)}? No.\n</think>\n{verdict(4)}",
        '{"reason": "Two\nlines", "score": "4"}',
        '{"score": 4.0}',
    ],
)
def test_a_wrapped_verdict_is_read(endpoint, store, text):
    endpoint.script = lambda seen: text if seen.is_judge else None
    assert outcomes(store, tenbin.run(write_experiment(1))) == [4]
    assert len(endpoint.judged) == 2


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (lambda: completion('{"reason": "It is ri', "length"), "cut off"),
        (lambda: completion(f"<think>So {verdict(5)} or", "length"), "cut off"),
        (lambda: "I would give this a 5.", "not the JSON"),
        (lambda: f"The answer says {verdict(5)}, but {verdict(1)}", "not the JSON"),
        (lambda: "", "empty"),
        (lambda: completion(None, refusal="I cannot help."), "refused: I cannot help."),
        *((lambda score=score: verdict(score), "not a whole number") for score in (0, 7, 3.5, True, None)),
    ],
)
def test_an_unreadable_verdict_is_asked_three_more_times_and_never_cached(endpoint, store, reply, cause):
    endpoint.script = lambda seen: reply() if seen.is_judge else None
    file = write_experiment(1, variants={"A": {"prompt": "{{known}}\n{{question}}"}})
    assert cause in outcomes(store, tenbin.run(file))[0]
    assert len(endpoint.judged) == 4
    endpoint.script = lambda seen: reply() if seen.attempt < 8 else None
    assert outcomes(store, tenbin.run(file)) == [5]


def test_thinking_is_no_part_of_an_answer(endpoint, store):
    endpoint.script = lambda seen: None if seen.is_judge else "<think>value-0.</think>\n\nNo idea."
    run = tenbin.run(write_experiment(1))
    assert load_cells(store, run)[0].answer.text == "No idea."


@pytest.mark.parametrize(("max_tokens", "expected"), [(5, 5), (None, "The reply was cut off")])
def test_a_cut_answer_is_judged_only_where_the_variant_set_the_limit(endpoint, store, max_tokens, expected):
    endpoint.script = lambda seen: None if seen.is_judge else completion("value-0. And", "length")
    run = tenbin.run(write_experiment(1, defaults={"model": MODEL, "max_tokens": max_tokens}))
    assert str(outcomes(store, run)[0]).startswith(str(expected))


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (lambda: failure(400, "The response was filtered.", code="content_filter", param="prompt"), "content filter"),
        (lambda: completion(None, "content_filter"), "content filter"),
        (lambda: completion("value", "content_filter: RECITATION"), "content filter"),
        (lambda: failure(400, "Too many for max_tokens.", code="context_length_exceeded"), "too long"),
    ],
)
def test_a_filter_or_an_overflow_costs_one_row(endpoint, store, fault, cause):
    endpoint.script = lambda seen: fault() if "unsure-1" in seen.text else None
    first, blocked, third = outcomes(store, tenbin.run(write_experiment(3)))
    assert (first, third) == (5, 5)
    assert cause in blocked
    assert sum("unsure-1" in seen.text for seen in endpoint.requests) == 1


@pytest.mark.parametrize("status", [200, 400, 401, 404, 500])
def test_a_key_that_the_server_echoes_goes_nowhere(endpoint, cli, store, status):
    Path("tenbin.toml").write_text("[endpoints.openai]\nretries = 0")
    key = os.environ["OPENAI_API_KEY"]
    endpoint.script = lambda seen: str(seen.headers) if status == 200 else failure(status, f"{key}, {key[:-1]}...")
    shown = cli("run", write_experiment(1)).output + cli("export", "rules", "--format", "jsonl").output
    stored = [store.rows(f"FROM {table}") for (table,) in store.rows("SHOW TABLES")]
    assert key[:-1] not in f"{shown} {stored}"


@pytest.mark.parametrize(
    ("answer", "judgement", "expected"),
    [
        ("a\ud83db\x00", verdict(5, "fine"), ("a�b\x00", "fine")),
        ("ab", verdict(5, "x\ud83dy\x00"), ("ab", "x�y\x00")),
    ],
    ids=["answer", "reason"],
)
def test_half_a_character_in_a_reply_is_stored_as_unknown(endpoint, store, answer, judgement, expected):
    endpoint.script = lambda seen: judgement if seen.is_judge else answer
    (cell,) = load_cells(store, tenbin.run(write_experiment(1)), ["A"])
    assert (cell.answer.text, cell.scores["answer_correctness"].reason) == expected


def test_half_a_character_in_an_error_loses_no_row(endpoint, store):
    endpoint.script = lambda seen: failure(400, "Bad \ud83d") if "unsure" in seen.text else None
    right, failed = outcomes(store, tenbin.run(write_experiment(2)))
    assert (right, failed[-5:]) == (5, "Bad �")


@pytest.mark.parametrize("logprob", [None, float("-inf")])
def test_an_impossible_token_can_be_cached(endpoint, store, logprob):
    endpoint.script = lambda seen: completion(verdict(5), logprobs=[{"token": "5", "logprob": logprob}])
    assert tenbin.run(write_experiment(1)).complete


def test_a_refusal_that_its_remedy_does_not_cure_is_not_asked_for_ever(endpoint):
    endpoint.script = lambda seen: failure(400, "The system role is not supported.")
    question = {"question": "Why?", "reference": "So.", "history": [{"role": "system", "content": "Be brief."}]}
    assert tenbin.run(write_experiment(questions=[question], variants={"A": {"system": "Be kind."}})).unscored == 1
    assert len(endpoint.requests) == 2


def test_a_commit_that_fails_in_any_way_never_gives_a_finished_run(endpoint, store, monkeypatch):
    monkeypatch.setattr("tenbin.store.journal._replace_cells", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        tenbin.run(write_experiment(2))
    assert list_runs(store)[0].state == "interrupted"


@pytest.mark.parametrize(
    ("variable", "value", "code"), [("OPENAI_BASE_URL", "http://127.0.0.1:PORT/v1", 2), ("TENBIN_HOME", "a.yaml", 1)]
)
def test_a_setting_that_cannot_work_is_named_without_a_traceback(endpoint, cli, monkeypatch, variable, value, code):
    monkeypatch.setenv(variable, value)
    result = cli("run", write_experiment(file="a.yaml"))
    assert result.exit_code == code
    assert variable in result.stderr or value in result.stderr

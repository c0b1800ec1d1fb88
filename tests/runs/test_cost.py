from pathlib import Path

import pytest

import tenbin
from tenbin.store import list_runs, load_cells
from tests.endpoint import Endpoint, completion, failure, plain_reply
from tests.experiments import MODEL, write_experiment

PRICE_OF_A_CALL = (100 * 0.15 + 10 * 0.60) / 1e6


def test_an_identical_request_is_paid_once_even_in_flight(endpoint):
    endpoint.latency = 0.05
    variants = {name: {"prompt": "{{known}}\n{{question}}"} for name in "ABC"}
    run = tenbin.run(write_experiment(5, variants=variants))
    assert (run.answered, run.calls, len(endpoint.requests)) == (15, 10, 10)


def test_variants_with_the_same_passages_share_a_retrieval_verdict(endpoint):
    tenbin.run(write_experiment(5, judge={"model": MODEL, "metrics": ["retrieval_correctness"]}))
    assert len(endpoint.judged) == 5


def test_a_warm_rerun_makes_no_call_and_a_fresh_one_asks_again(endpoint, store):
    file = write_experiment(3)
    first, warm = tenbin.run(file), tenbin.run(file)
    assert (len(endpoint.requests), warm.calls, warm.cost) == (12, 0, 0)
    assert load_cells(store, warm) == load_cells(store, first)
    endpoint.script = lambda seen: None if seen.is_judge else "drifted"
    drifted = tenbin.run(file, fresh=True)
    for run in (drifted, tenbin.run(file)):
        assert {cell.answer.text for cell in load_cells(store, run)} == {"drifted"}
    assert "drifted" not in {cell.answer.text for cell in load_cells(store, first)}


def test_a_fresh_run_that_was_cut_short_does_not_pay_twice(endpoint, store):
    file = write_experiment(3)
    tenbin.run(file)
    endpoint.script = lambda seen: failure(429, code="insufficient_quota") if seen.is_judge else None
    stopped = tenbin.run(file, fresh=True)
    endpoint.script = lambda seen: None
    endpoint.requests.clear()
    assert tenbin.run(file, fresh=True).id == stopped.id
    assert len(endpoint.requests) == len(endpoint.judged) == 6


def test_another_server_does_not_share_the_cache(endpoint, monkeypatch):
    tenbin.run(write_experiment(1))
    with Endpoint() as other:
        monkeypatch.setenv("OPENAI_BASE_URL", other.url)
        assert tenbin.run(write_experiment(1)).calls == 4


def test_repeats_are_real_samples_and_statistics_count_questions(endpoint):
    tenbin.run(write_experiment(4, repeats=3, defaults={"model": MODEL, "temperature": 0.7, "seed": 5}))
    asked = [seen.body for seen in endpoint.requests if not seen.is_judge]
    assert sorted((body["temperature"], body["seed"]) for body in asked) == sorted([(0.7, 5), (0.7, 6), (0.7, 7)] * 8)
    assert tenbin.compare("rules", "A", "B").n == 4


def test_tokens_latency_and_cost_are_stored(endpoint, store):
    run = tenbin.run(write_experiment(1))
    usage = load_cells(store, run)[0].answer.usage
    assert (usage.input_tokens, usage.output_tokens, usage.cost) == (100, 10, pytest.approx(PRICE_OF_A_CALL))
    assert usage.latency > 0
    assert run.cost == pytest.approx(4 * PRICE_OF_A_CALL)


@pytest.mark.parametrize("unknown", ["price", "usage", "counts"])
def test_an_unknown_cost_is_never_zero(endpoint, cli, store, unknown):
    if unknown != "price":
        endpoint.script = lambda seen: completion(plain_reply(seen), usage=(0, 0) if unknown == "counts" else None)
    file = write_experiment(1, defaults={"model": "openai:house-model" if unknown == "price" else MODEL})
    assert "cost unknown" in cli("run", file).stdout
    assert list_runs(store)[0].cost is None


def test_the_estimate_pays_nothing_and_counts_what_the_run_then_asks(endpoint, cli, store):
    file = write_experiment(6, judge={"model": MODEL})
    estimate = tenbin.estimate(file).total
    assert "$" in cli("run", file, "--estimate").stdout
    assert not endpoint.requests
    assert not list_runs(store)
    assert estimate.calls == tenbin.run(file).calls == 12 + 6 + 24
    assert estimate.cost > 0
    assert tenbin.estimate(file).total.calls == 0
    assert tenbin.estimate(file, fresh=True).total.calls == estimate.calls


@pytest.mark.parametrize("tokens", [(100, 10), (4000, 3000)])
def test_a_budget_stops_before_the_cap_and_the_run_resumes(endpoint, cli, store, tokens):
    endpoint.latency = 0.01
    endpoint.script = lambda seen: completion(plain_reply(seen), usage=tokens)
    Path("tenbin.toml").write_text(f'[prices]\n"{MODEL}" = {{ input = 10, output = 1 }}')
    each = (10 * tokens[0] + tokens[1]) / 1e6
    cap = 70 * each
    file = write_experiment(40)
    result = cli("run", file, "--budget", cap)
    assert result.exit_code == 1
    assert "budget" in result.stderr
    assert cap / 3 < len(endpoint.requests) * each <= cap
    assert cli("run", file).exit_code == 0
    assert (len(endpoint.requests), len(list_runs(store))) == (160, 1)


def test_a_budget_with_an_unknown_price_names_the_line_to_add(endpoint, cli, monkeypatch):
    monkeypatch.setenv("AZURE_OPENAI_ENDPOINT", endpoint.origin)
    monkeypatch.setenv("AZURE_OPENAI_API_KEY", "azure-key")
    file = write_experiment(1, defaults={"model": "azure:gpt-4o"})
    result = cli("run", file, "--budget", 1)
    assert result.exit_code == 2
    assert not endpoint.requests
    Path("tenbin.toml").write_text(result.stderr[result.stderr.index("[prices]") :])
    assert cli("run", file, "--budget", 1).exit_code == 0

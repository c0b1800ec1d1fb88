import pytest

from tenbin.config import DEFAULT_RERANKER, Experiment, Settings, Variant
from tenbin.config.judges import read_definition
from tenbin.errors import InputError
from tenbin.workflows import permissions
from tenbin.workflows.judges import save_judge
from tenbin.workflows.permissions import check_experiment, offered_models
from tests.experiments import MODEL
from tests.stored import stored_run

STRANGER = "someone/model"


def check(store, settings=None, **keys):
    experiment = Experiment.check({"name": "x", "dataset": "q", "documents": "d", "variants": {"A": {}}} | keys, "x")
    check_experiment(store, Settings.check(settings or {}, "settings"), experiment)


@pytest.mark.parametrize(
    "keys",
    [
        {"defaults": {"model": f"local:{STRANGER}"}},
        {"variants": {"A": {"embedding": STRANGER}}},
        {"defaults": {"structure": "vision", "vision_model": f"local:{STRANGER}"}},
        {"sweep": {"rerank": [True, STRANGER]}},
        {"judge": {"model": f"local:{STRANGER}"}},
        {"judge": {"metrics": [{"name": "faithfulness", "model": ["builtin", f"local:{STRANGER}"]}]}},
    ],
)
def test_a_local_model_needs_the_operators_word(store, keys):
    with pytest.raises(InputError, match="may not load the model"):
        check(store, **keys)
    check(store, {"dashboard": {"models": [STRANGER]}}, **keys)


def test_shipped_models_and_those_of_stored_runs_are_allowed_and_offered(store):
    check(store, defaults={"model": "local:google/flan-t5-base", "rerank": DEFAULT_RERANKER})
    run = stored_run(store, {"A": [5]}, defaults={"model": f"local:{STRANGER}"})
    check(store, defaults={"model": f"local:{STRANGER}"})
    assert offered_models(Settings(), [run], "chat") == ["local:google/flan-t5-base", f"local:{STRANGER}"]


def test_an_endpoint_must_be_set_up(store, monkeypatch):
    for model in (MODEL, "azure:gpt", "ours:gpt", "http://127.0.0.1/v1"):
        with pytest.raises(InputError, match="is not set up"):
            check(store, defaults={"model": model})
    check(store, {"endpoints": {"ours": {"base_url": "http://127.0.0.1/v1"}}}, defaults={"model": "ours:gpt"})
    monkeypatch.setenv("OPENAI_API_KEY", "sk-test")
    check(store, defaults={"model": MODEL})
    assert MODEL in offered_models(Settings(), [], "chat")
    with pytest.raises(InputError, match="may not load"):  # a reranker is always local, whatever its name
        check(store, defaults={"rerank": MODEL})


@pytest.mark.parametrize("keys", [{"defaults": {"seed": 1}}, {"variants": {"A": {"seed": 1}}}, {"sweep": {"seed": 1}}])
def test_a_key_that_is_not_listed_is_refused_wherever_it_stands(store, monkeypatch, keys):
    assert permissions.VARIANT_KEYS.issubset(Variant.model_fields)
    monkeypatch.setattr(permissions, "VARIANT_KEYS", permissions.VARIANT_KEYS - {"seed"})
    with pytest.raises(InputError, match="`seed` cannot be used from the dashboard"):
        check(store, **keys)


@pytest.mark.parametrize("metric", ["judges/tone.yaml", {"name": "tone", "use": "tone.YML"}])
def test_a_judge_is_not_read_from_the_server(store, metric):
    with pytest.raises(InputError, match="is a file on the server"):
        check(store, judge={"metrics": [metric]})


def test_a_metrics_options_cannot_bring_in_a_model(store):
    save_judge(store, read_definition({"name": "tone", "type": "rubric", "criteria": "Polite?"}, "test"))
    check(store, judge={"metrics": ["tone", {"name": "gptscore", "instruction": "Be fluent", "given": "contexts"}]})
    for item in ({"name": "tone", "model": f"local:{STRANGER}"}, {"name": "nli", "scorer": STRANGER}):
        with pytest.raises(InputError, match="may not load"):
            check(store, judge={"metrics": [item]})


@pytest.mark.parametrize("system", [{"python": "os:getcwd"}, {"http": {"url": "http://127.0.0.1/ask"}}])
def test_a_system_outside_tenbin_is_refused(store, system):
    with pytest.raises(InputError, match="cannot be used from the dashboard"):
        check(store, variants={"A": system})

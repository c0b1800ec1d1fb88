import time
from pathlib import Path

import tenbin
from tenbin.store.runs import is_alive
from tenbin.store.tunings import tunings_of
from tests.tuning import GOOD, ORIGINAL, USELESS, first_run


def ended(store, run):
    deadline = time.monotonic() + 120
    while is_alive(store, (tuning := tunings_of(store, run.id)[0]).id) or tuning.state == "running":
        assert time.monotonic() < deadline
        time.sleep(0.2)
    return tuning


def said(elements):
    return " ".join(getattr(element, "label", None) or element.value for element in elements).replace("\\", "")


def test_a_tuning_stops_at_the_operators_cap_resumes_and_ends_on_the_prompts(visit, endpoint, store):
    run = first_run(endpoint, GOOD, USELESS)
    Path("tenbin.toml").write_text("[dashboard]\nbudget = 0.0001")
    app = visit("compare")
    app.button(key="tune").click().run()
    app.number_input(key="tune-count").set_value(2).run()
    app.button(key="start").click().run()
    tuning = ended(store, run)
    assert (tuning.state, endpoint.requests) == ("stopped", [])

    Path("tenbin.toml").write_text("[dashboard]\nbudget = 1")
    app = visit("compare", run=run.id)
    app.button(key="resume-tuning").click().run()
    app.button(key="start").click().run()
    tuning = ended(store, run)
    reloaded = visit("compare", run=run.id, tuning=tuning.id)
    wanted = {"run": tuning.confirmation, "b": "A-tuned", "tab": "differences"}
    assert {key: "".join(reloaded.query_params[key]) for key in wanted} == wanted
    assert "Quote the rule" in reloaded.code[0].value


def test_only_what_reads_a_prompt_is_offered_and_the_dialog_refuses_an_unlisted_model(visit, endpoint, store):
    recorded = first_run(endpoint, count=2, variants={"old": {"answers": "guess"}})
    assert "tune" not in [button.key for button in visit("compare", run=recorded.id).button]

    first_run(endpoint, variants={"A": {"prompt": ORIGINAL}, "old": {"answers": "guess"}})
    app = visit("compare", locale="ja")
    app.button(key="tune").click().run()
    assert app.selectbox(key="tune-variant").options == ["A"]
    assert not app.error
    app.selectbox(key="tune-model").options.append("local:someone/else")
    app.selectbox(key="tune-model").set_value("local:someone/else").run()
    assert "someone/else" in said(app.error)
    assert "start" not in [button.key for button in app.button]


def test_a_viewer_reads_the_outcome_and_cannot_tune(visit, endpoint, monkeypatch):
    run = first_run(endpoint, USELESS)
    tenbin.tune("rules", "A", proposals=1)
    monkeypatch.setattr("tenbin.ui.compare.tuning.can_edit", lambda: False)
    app = visit("compare", run=run.id)
    assert "80% power" in " ".join(text.value for text in app.text)
    assert "tune" not in [button.key for button in app.button]

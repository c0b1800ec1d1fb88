import time

import pytest
import yaml

import tenbin
from tenbin.config.judges import read_definition
from tenbin.metrics.catalogue import ENTRIES
from tenbin.store import list_runs
from tenbin.workflows import library
from tenbin.workflows.judges import save_judge
from tests.experiments import MODEL, write_experiment
from tests.ui.reading import page_text


def press(app, key):
    return app.button(key=key).click().run()


def upload(app, content, name="faq.csv"):
    press(app, "upload-questions")
    return app.file_uploader(key="questions-file").set_value((name, content, "text/csv")).run()


def written(app):
    """The experiment as the Download dialog shows it."""
    keys = yaml.safe_load(press(app, "files").code[0].value)
    del app.session_state["dialog"]
    app.run()
    return keys


@pytest.fixture
def earlier(endpoint):
    judge = {"model": MODEL, "seed": 7, "metrics": [{"name": "answer_correctness", "pass_mark": 5}]}
    return tenbin.run(write_experiment(2, judge=judge, defaults={"model": MODEL, "temperature": None}))


def test_an_upload_with_unknown_columns_is_mapped_on_screen_and_never_overwrites(visit, store):
    library.save_dataset(store, "faq", ("faq.csv", b"question\nOld?\n"))
    app = upload(visit("new_experiment"), b"ask,gold\nWhy?,So\n")
    assert app.button(key="keep").disabled
    for box, column in zip(
        [box for box in app.selectbox if box.key.startswith("column-")], ["ask", "gold"], strict=False
    ):
        box.select(column)
    press(press(app.run(), "keep"), "keep-both")
    assert "Questions: 1 (1 with a reference answer). The first: Why?" in page_text(app)
    assert library.read_dataset(library.find_entry(store, "datasets", "datasets/faq"))[0].question == "Old?"
    assert written(app)["dataset"] == "faq-2.csv"
    press(app, "columns").selectbox(key="column-reference-datasets/faq-2").select("")
    assert "0 with a reference" in page_text(press(app, "save-columns"))


def test_the_form_writes_what_was_changed_and_nothing_else(visit, store):
    save_judge(store, read_definition({"name": "tone", "type": "rubric", "criteria": "Polite?"}, "test"))
    app = visit("new_experiment", locale="ja")
    assert len(app.multiselect(key="metrics").options) == len(ENTRIES) + 1
    app.selectbox(key="dataset").select("demo/ja/questions.csv")
    app.selectbox(key="documents").select("demo/ja/handbook")
    app.number_input(key="shared-top_k").set_value(3)
    app.text_area(key="variant-0-prompt").input("")
    app.text_area(key="variant-1-prompt").input("{{question}}")
    app.text_input(key="variant-1-name").input("短い")
    app.multiselect(key="sweep").select("chunk_size")
    app.multiselect(key="metrics").select("mrr").run()
    assert app.number_input(key="variant-1-context_chars").value is None
    app.number_input(key="variant-1-context_chars").set_value(2000)
    app.text_input(key="sweep-chunk_size").input("１００、 200")
    app.number_input(key="target-mrr").set_value(0.8)
    app.text_input(key="variant-0-name").input("短い").run()
    assert written(press(app, "add-variant")) == {
        "name": "実験 1",
        "dataset": "demo-ja.csv",
        "documents": "demo-ja",
        "judge": {"metrics": ["mrr"]},
        "target": {"mrr": 0.8},
        "defaults": {"top_k": 3},
        "variants": {"A": {}} | {name: {"prompt": "{{question}}", "context_chars": 2000} for name in ("短い", "B")},
        "sweep": {"chunk_size": [100, 200]},
    }
    reloaded = visit("new_experiment", **app.query_params)
    assert reloaded.text_input(key="variant-1-name").value == "短い"


def test_a_run_started_from_an_earlier_one_keeps_its_settings_and_is_estimated_first(visit, store, earlier, endpoint):
    paid = len(endpoint.requests)
    app = visit("new_experiment", **{"from": earlier.id})
    app.text_area(key="variant-0-prompt").input("{{known}}!\n{{question}}")
    press(app, "review")
    assert "Estimated cost" in app.metric[0].label and len(endpoint.requests) == paid
    assert "Experiments" in page_text(press(app, "start"))
    while (run := list_runs(store)[0]).state == "running":
        time.sleep(0.2)
    assert run.complete and run.id != earlier.id
    assert run.spec.model_copy(update={"variants": {}, "experiment": None}) == earlier.spec.model_copy(
        update={"variants": {}, "experiment": None}
    )
    assert run.spec.variants["B"] == earlier.spec.variants["B"] and run.spec.experiment.judge.seed == 7


def test_an_uploaded_experiment_is_held_to_the_browsers_rules(visit, store):
    def load(text):
        app = press(visit("new_experiment"), "start-from")
        app.radio(key="start-kind").set_value("file").run()
        return app.file_uploader(key="start-file").set_value(("e.yaml", text.encode(), "text/yaml")).run()

    assert "cannot be used" in load("{name: x, dataset: q.csv, variants: {A: {python: 'os:getcwd'}}}").error[0].value
    app = press(load("{name: x, dataset: /srv/q.csv, sweep: {model: ['local:some/model']}}"), "start-load")
    assert "'/srv/q.csv' is not in the dashboard's library" in page_text(app)
    app.selectbox(key="dataset").select("demo/en/questions.csv")
    assert "may not load the model" in press(app, "review").error[0].value


def test_the_playground_asks_once_about_cost_then_answers_and_keeps_the_question(visit, store, earlier, endpoint):
    app = visit("playground", **{"from": earlier.id})
    assert "The question is empty" in page_text(press(app, "ask"))
    app.selectbox(key="take").select(1).run()
    app.text_area(key="variant-1-prompt").input("value-1. indeed\n{{question}}")
    paid = len(endpoint.requests)
    assert "Estimated cost" in press(app, "ask").metric[0].label and len(endpoint.requests) == paid
    text = page_text(press(app, "approve"))
    assert "✕ Fail · 1 unsure-1" in text and "✓ Pass · 5 value-1. indeed" in text and "Rule 1 is value-1." in text

    app.text_area(key="variant-0-prompt").input("{{question}}").run()
    assert "The settings have changed" in page_text(app)
    app.text_area(key="question").input("Something new?")
    assert "✕ Fail · 1 Something new?" in page_text(press(app, "ask"))
    press(app, "add").text_input(key="add-as").input("found")
    press(app, "add-now")
    app.text_area(key="question").input("And another?")
    press(app, "add").selectbox(key="add-to").select("datasets/found")
    press(app, "add-now")
    kept = library.read_dataset(library.find_entry(store, "datasets", "datasets/found"))
    assert [(row.question, row.columns) for row in kept] == [("Something new?", {}), ("And another?", {})]
    assert list_runs(store) == [earlier]

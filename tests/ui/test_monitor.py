import json

import pytest

import tenbin
from tenbin import ui
from tenbin.store.monitors import list_monitors
from tenbin.workflows import library
from tests.endpoint import failure
from tests.experiments import MODEL
from tests.monitored import CHECKLIST, DAY, day, judges_manners, record, write_log
from tests.ui.reading import page_text

MARKUP = "<b>**Why**</b> $x$?"


@pytest.fixture
def live(endpoint):
    endpoint.script = lambda seen: failure(400, "Too long.") if "Huge" in seen.text else judges_manners(seen)
    odd = [record(2 * DAY - 1, good=False, question=MARKUP), record(5, question="Huge?")]
    log = write_log([*day(0, 18, prompt_version="v1"), *day(1, 10, prompt_version="<i>v2"), *odd])
    return tenbin.monitor(log, name="live", metrics=CHECKLIST, judge=MODEL, timezone="Asia/Tokyo")


def test_with_no_monitor_it_gives_the_command(visit):
    assert visit("monitor").code[0].value.startswith("tenbin monitor")


def test_a_chart_for_each_criterion_with_the_change_and_the_alert(visit, live):
    app = visit("monitor", zone="UTC")
    assert "manners › polite fell from" in page_text(app) and "unscored 1" in page_text(app)
    _, polite, brief = (json.loads(chart.proto.spec) for chart in app.get("plotly_chart"))
    assert polite["data"][0]["y"] == pytest.approx([0.9, 100 / 201]) and brief["data"][1]["y"] == [0, 0]
    assert [label["text"] for label in polite["layout"]["annotations"]] == ["&lt;i&gt;v2", "Alert"]
    assert "90.0% (180/200) 50.0% (100/200) -40.0 pt" in page_text(visit("monitor", tab="changes"))
    assert "Too long." in page_text(visit("monitor", tab="unscored"))
    assert "偶然" in page_text(visit("monitor", tab="alerts", locale="ja"))


def test_one_click_makes_a_failing_record_a_question(visit, live, store):
    app = visit("monitor", tab="failed")
    assert MARKUP in page_text(app) and "It is curt." in page_text(app)
    for index in range(3):
        [button for button in app.button if button.key.startswith("keep-")][index].click().run()
    assert "has this question already" in page_text(app)
    first, second = library.read_dataset(library.find_entry(store, "datasets", "datasets/live-failures"))
    assert (first.question, first.reference, first.column("logged_answer")) == (MARKUP, (), "Ninety days.")
    assert (second.id, second.contexts[0].text) == ("2", "Ten days.")


def test_only_an_editor_reads_users_words_or_deletes(visit, live, store, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(ui, "can_edit", lambda: False)
        app = visit("monitor", tab="failed")
        assert MARKUP not in page_text(app) and not app.main.button
    visit("monitor").button("delete").click().run().button("delete-now").click().run()
    assert list_monitors(store) == []

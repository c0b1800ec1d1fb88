import json
import time

import pytest

from tenbin.store import find_run
from tenbin.workflows.judges import save_judge, saved_judges, starter
from tests.endpoint import verdict
from tests.judging import judged, prefers_good, scores_of
from tests.ui.reading import page_text

TONE = {"name": "tone", "type": "rubric", "criteria": "Is it kind?"}


def field(widgets, label):
    return next(widget for widget in widgets if widget.label == label)


def test_a_judge_is_written_tried_and_saved(visit, endpoint, store):
    endpoint.script = lambda seen: verdict(4, "<b>Kind</b> enough.")
    app = visit("judges")
    field(app.text_area, "Criteria").set_value("Is it *warm*?")
    app.button(key="try-judge").click().run()
    assert "Pass · 4" in page_text(app) and "<b>Kind</b> enough." in page_text(app)
    [seen] = endpoint.requests
    assert "Is it *warm*?" in seen.body["messages"][0]["content"] and "assistant: Sorry" in seen.part("history")

    app.toggle(key="as-yaml").set_value(True).run()
    assert "Is it *warm*?" in field(app.text_area, "Definition").value
    app.button(key="save-judge").click().run()
    assert saved_judges(store)["tone"][0].definition.criteria == "Is it *warm*?"
    assert app.button(key="save-judge").disabled


@pytest.mark.parametrize(
    "judge", ["new:support_reply", "new:clarity", "new:preference", "new:keeps_to_policy", "shipped:faithfulness"]
)
def test_each_kind_can_be_tried_and_the_form_changes_nothing(visit, endpoint, store, judge):
    endpoint.script = lambda seen: json.dumps({"reason": "理由です。", "score": 1, "winner": 1, "steps": ["読む。"]})
    app = visit("judges", locale="ja-JP", judge=judge)
    app.button(key="try-judge").click().run()
    assert "理由です。" in page_text(app) and not app.error
    [(opened, draft)] = app.session_state["judge-drafts"].items()
    assert draft["latest"].version == opened


def test_criteria_are_added_and_dropped_in_the_form(visit, store):
    app = visit("judges", judge="new:support_reply")
    questions = [area for area in app.text_area if area.key.endswith("-ask")]
    questions[0].set_value("")
    questions[-1].set_value("Is it signed?").run()
    app.button(key="save-judge").click().run()
    criteria = saved_judges(store)["support_reply"][0].definition.criteria
    assert [(each.name, each.deduct) for each in (criteria[0], *criteria[-2:])] == [
        ("remembers", None),
        ("no secrets", 100),
        ("Is it signed?", None),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name: x\ntype: rubric\ncritera: y", "nearest is 'criteria'"),
        ("name: x\ntype: rubric\ncriteria: y\nmodel: local:someone/anything", "may not load"),
    ],
)
def test_a_faulty_or_forbidden_judge_is_not_saved(visit, store, text, message):
    app = visit("judges")
    app.toggle(key="as-yaml").set_value(True).run()
    field(app.text_area, "Definition").set_value(text).run()
    if not app.button(key="save-judge").disabled:
        app.button(key="save-judge").click().run()
    assert message in page_text(app)
    assert not saved_judges(store)


def test_a_stored_answer_is_tried_and_the_run_judged_again(visit, endpoint, store):
    endpoint.script = lambda seen: prefers_good(seen) if seen.part("answer_1") else verdict(2)
    first = judged([TONE], row={"contexts": ["An article."]})
    save_judge(store, starter("preference", "en").model_copy(update={"shows": ("question", "answer")}))
    app = visit("judges")
    app.toggle(key="from-run").set_value(True).run()
    app.button(key="try-judge").click().run()
    assert "Win" in page_text(app)

    app = visit("judges", tab="again")
    app.multiselect[0].set_value(["preference"])
    app.button(key="again").click().run()
    app.button(key="start").click().run()
    deadline = time.monotonic() + 60
    while (run := find_run(store, "rules")).state == "running" and time.monotonic() < deadline:
        time.sleep(0.2)
    assert (run.spec.answers_from, scores_of(run, "B")[0].value) == (first.id, 1)
    assert "B against A: won 1, tied 0, lost 0" in page_text(visit("compare"))


def test_compare_shows_each_criterion(visit, endpoint):
    endpoint.script = lambda seen: verdict(int(seen.part("answer") == "good"), "So it reads.")
    judged([{"name": "list", "type": "checklist", "criteria": ["Kind?"], "votes": 3}])
    assert "Kind? 0.0% 100.0% +100.0 pt" in page_text(visit("compare"))
    assert "✕ Kind? · 0/2 So it reads." in page_text(visit("compare", tab="questions"))

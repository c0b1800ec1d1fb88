import json
import re

import pytest

from tenbin.records import MetricInfo
from tenbin.store.notes import list_notes
from tests.stored import PENDING, UNSCORED, make_questions, stored_run
from tests.ui.reading import page_text

# B gains questions 0 to 8, loses 9, ties on 10 (both fail) and 11, and has no score for 12.
SCORES = {"old": [1] * 9 + [5, 2, 5, 5], "new": [5] * 9 + [1, 2, 5, UNSCORED]}


def listed(app):
    return [int(number) for number in re.findall(r"Question (\d+)\?", page_text(app))]


def charts(app):
    return [json.loads(chart.proto.spec)["data"] for chart in app.get("plotly_chart")]


def test_the_verdict_comes_with_its_figures_and_the_url_names_the_view(visit, store):
    run = stored_run(store, SCORES, target={"answer_correctness": 4})
    app = visit("compare")
    text = page_text(app)
    assert "new is better than old: its pass rate is 83.3% against 16.7% on 12 questions" in text
    assert "+66.7 pt" in text
    assert "Target: a mean of 4 missed met" in text
    assert "Left out as they have no score: 1 of 13 questions." in text
    assert "Answers left out 0 1 unscored" in text
    assert app.query_params == {"run": run.id, "a": "old", "b": "new", "metric": "answer_correctness"}
    _, outcomes, scores = charts(app)
    assert [bar["text"] for bar in outcomes] == [["1"], ["2"], ["9"]]
    assert [bar["y"] for bar in scores] == [[9, 1, 0, 0, 2], [1, 1, 0, 0, 10]]
    assert listed(app) == []


@pytest.mark.parametrize(
    ("view", "expected"),
    [
        ({}, [9, *range(9)]),
        ({"page": "2"}, [12, 10, 11]),
        ({"page": "99"}, [12, 10, 11]),
        ({"show": "worse"}, [9]),
        ({"show": "fails_both"}, [10]),
        ({"show": "unpaired"}, [12]),
        ({"score": "b-4", "group": "is:table"}, [1, 3, 5, 7, 11]),
        ({"q": "ＲＥＦＥＲＥＮＣＥ　１１"}, [11]),
        ({"q": "nowhere"}, []),
        ({"show": "?", "score": "b-77", "group": "is:gone", "page": "x", "by": "gone"}, [9, *range(9)]),
    ],
)
def test_the_url_filters_the_questions_with_regressions_first(visit, store, view, expected):
    stored_run(store, SCORES)
    app = visit("compare", tab="questions", **view)
    assert listed(app) == expected
    assert charts(app) == []


def test_a_changed_filter_goes_back_to_the_first_page(visit, store):
    stored_run(store, SCORES)
    app = visit("compare", tab="questions", page="2")
    app.selectbox(key="url-show").set_value("fails_a").run()
    assert listed(app) == [*range(9), 10]
    assert "page" not in app.query_params
    app.button(key="clear").click().run()
    assert listed(app)[0] == 9


def test_labels_never_call_a_variant_by_another_ones_name(visit, store):
    stored_run(store, {"A": [5], "B": [5], "C": [1]})
    text = page_text(visit("compare", a="B", b="C", tab="questions"))
    assert "Difference, C − B" in text
    assert "C is worse" in text


def test_a_sweeps_names_wrap_between_settings_and_stay_text(visit, store):
    names = [f"<i>[chunk_size={size},top_k=3]" for size in (250, 500)]
    sweep = {"chunk_size": [250, 500], "top_k": [3]}
    stored_run(store, dict.fromkeys(names, (5,)), variants={"<i>": {}}, sweep=sweep, documents="docs")
    app = visit("compare", tab="differences")
    assert "&lt;i&gt;[<wbr>chunk_size=250,<wbr>top_k=3]" in "".join(it.proto.body for it in app.get("html"))
    assert app.selectbox(key="url-b").options[1].startswith("<i> 500, 3 ·")
    assert "Chunk size (characters) 250 500" in page_text(app)


def test_a_lower_is_better_metric_keeps_its_scale_and_direction(visit, store):
    distance = MetricInfo(name="distance", needs=(), low=0, high=100, higher_is_better=False)
    stored_run(store, {"A": [80.5] * 11 + [10], "B": [20.5] * 11 + [15]}, metrics=[distance])
    app = visit("compare")
    assert "B is better than A: its mean score is 20.04 against 74.62" in page_text(app)
    assert charts(app)[2][1]["y"] == [0, 1, 11, 0, 0, 0, 0, 0, 0, 0]
    assert listed(visit("compare", tab="questions"))[0] == 11


def test_repeats_are_shown_and_their_disagreements_found(visit, store):
    stored_run(store, {"A": [[5, 5], [5, 1]], "B": [[5, 5], [5, 5]]})
    assert "Each repeat alone 100.0%, 50.0% 100.0%, 100.0%" in page_text(visit("compare"))
    app = visit("compare", tab="questions", show="unstable")
    assert listed(app) == [1]
    assert "Repeat 2" in page_text(app)


def test_any_column_breaks_the_result_down(visit, store):
    teams = ["sales", "sales", None, 7]
    questions = [
        question.model_copy(update={"columns": {"team/unit": team}})
        for question, team in zip(make_questions(4), teams, strict=True)
    ]
    stored_run(store, {"A": [1, 5, 5, 1], "B": [5, 5, 1, 1]}, questions=questions)
    text = page_text(visit("compare", tab="breakdown", by="team/unit"))
    assert "sales 2 50.0% 100.0% +50.0 pt" in text
    assert "(empty) 1 100.0% 0.0% -100.0 pt" in text
    assert listed(visit("compare", tab="questions", by="team/unit", group="is:")) == [2]


def test_variants_of_two_runs_pair_by_question_and_show_what_differs(visit, store):
    questions = make_questions(3)
    settings = {"model": "openai:m", "prompt": "Answer briefly: {{question}}"}
    old = stored_run(store, {"rag": [5, 1, 1]}, questions=questions, variants={"rag": settings})
    settings |= {"prompt": "Answer fully: {{question}}", "temperature": 0.5}
    new = stored_run(store, {"rag": [5, 1]}, questions=questions[1::-1], variants={"rag": settings})
    assert "Choose two different variants" in page_text(visit("compare"))

    app = visit("compare", run=new.id, run_a=old.id, tab="differences")
    assert re.search(r"Temperature 0(\.0)? 0\.5", page_text(app))
    assert "Answer <mark>fully</mark>:" in app.main.get("html")[-1].proto.body
    app = visit("compare", run=new.id, run_a=old.id, tab="questions", show="worse")
    assert listed(app) == [0]
    assert re.search(r"Answer 0 of rag.*Answer 1 of rag", page_text(app))


def test_what_differs_names_neither_unused_settings_nor_the_servers_folders(visit, store):
    variants = {"ours": {"http": {"url": "http://rag.test/v1/ask?q={{question}}"}}, "new": {"model": "local:/srv/m"}}
    stored_run(store, {"ours": [1], "new": [5]}, variants=variants)
    text = page_text(visit("compare", tab="differences"))
    assert "Model – local:…/m" in text
    assert "http url: http://rag.test/v1/ask?q={{question}} –" in text


def test_a_run_whose_judge_always_failed_says_why(visit, store):
    stored_run(store, {"A": [UNSCORED], "B": [UNSCORED]})
    assert "The judge's reply could not be read. (2)" in page_text(visit("compare"))


def test_a_note_is_kept_found_and_deleted(visit, store):
    run = stored_run(store, SCORES)
    app = visit("compare", tab="questions")
    app.text_area(key=f"note-{run.id}-3").set_value("Ask *HR*")
    app.button(key=f"save-{run.id}-3").click().run()
    app = visit("compare", tab="questions", show="noted")
    assert listed(app) == [3]
    assert "Note: Ask *HR*" in page_text(app)
    app.button(key=f"delete-{list_notes(store, run.id)[0].id}").click().run()
    assert list_notes(store, run.id) == []


def test_a_decision_follows_its_variant_when_the_sides_are_swapped(visit, store):
    stored_run(store, SCORES)
    app = visit("compare", tab="decision")
    app.radio(key="choice").set_value("b")
    app.text_area(key="why").set_value("Cheaper too")
    app.button(key="decide").click().run()
    assert "Decision: Go with new · Cheaper too" in page_text(app)
    assert "Decision: Go with new" in page_text(visit("compare", a="new", b="old"))


def test_a_run_that_stopped_before_any_score_says_why_and_offers_to_resume(visit, store):
    run = stored_run(store, {"A": [PENDING], "B": [PENDING]}, state="stopped", message="The key was refused.")
    app = visit("compare")
    assert "The key was refused." in page_text(app)
    assert app.button(key=f"resume-{run.id}").label == "Resume the run"


@pytest.mark.parametrize("tab", ["overview", "differences", "breakdown", "questions", "decision"])
def test_every_tab_opens_in_japanese(visit, store, tab):
    stored_run(store, SCORES)
    assert "new は old より優れています" in page_text(visit("compare", tab=tab, locale="ja"))

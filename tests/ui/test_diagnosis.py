import json
import re

import pytest

from tests.diagnosed import BOTH, diagnosed_run, graded
from tests.stored import NOT_APPLICABLE, stored_run
from tests.ui.reading import page_text


def listed(app):
    return [int(number) for number in re.findall(r"Question (\d+)\?", page_text(app))]


def maps(app):
    traces = [json.loads(chart.proto.spec)["data"][0] for chart in app.get("plotly_chart")]
    return [{at["cell"]: int(n) for at, n in zip(it["customdata"], it["text"], strict=True) if n} for it in traces]


def test_the_maps_stand_side_by_side_and_a_count_opens_its_questions(visit, store):
    diagnosed_run(store)
    app = visit("diagnosis")
    assert maps(app) == [{"1-1": 1, "3-5": 1, "4-4": 1, "5-2": 2, "5-5": 1}, {"1-1": 1, "2-1": 1, "5-1": 1, "5-5": 4}]
    assert "old fails mostly in the answer" in page_text(app)
    assert "new fails mostly in the search" in page_text(app)
    labels = [app.button(key=f"open-a-{kind}").label for kind in ("misread", "not_declined", "unscored")]
    assert labels == ["old: 2 (33%)", "old: 1", "old: 1"]
    assert listed(app.button(key="open-b-not_found").click().run()) == [4, 5]


@pytest.mark.parametrize(
    ("view", "expected"),
    [
        ({"tab": "questions", "side": "b", "show": "5-5"}, [0, 1, 2, 6]),
        ({"tab": "questions", "show": "declined"}, [8]),
        ({"tab": "questions", "show": "2-2"}, []),
        ({"tab": "questions", "side": "?", "show": "9-9", "page": "x"}, [2, 3]),
        ({"tab": "suspects", "lang": "ja"}, [3, 9, 5]),
    ],
)
def test_a_link_restores_the_view(visit, store, view, expected):
    diagnosed_run(store)
    assert listed(visit("diagnosis", **view)) == expected


def test_one_variant_has_its_map_and_questions(visit, store):
    diagnosed_run(store, ["only"])
    assert len(maps(visit("diagnosis"))) == 1
    assert listed(visit("diagnosis", tab="questions", side="b")) == [2, 3]
    assert "Run two or more variants." in page_text(visit("diagnosis", tab="suspects"))


def test_a_variant_without_passages_comes_last_and_is_explained(visit, store):
    stored_run(store, {"recorded": [graded(NOT_APPLICABLE, 5)], "rag": [5]}, metrics=BOTH)
    app = visit("diagnosis")
    assert maps(app) == [{"5-5": 1}, {}]
    assert "recorded cannot be mapped" in page_text(app)


def test_a_run_without_both_metrics_says_what_to_do(visit, store):
    stored_run(store, {"A": [5], "B": [1]})
    assert "no retrieval_correctness scores\nA diagnosis sets" in page_text(visit("diagnosis"))

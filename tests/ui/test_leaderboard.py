import json
from urllib.parse import parse_qsl

import pytest

from tenbin.records import Answer, MetricInfo, Usage
from tests.stored import NOT_APPLICABLE, PENDING, UNSCORED, stored_run
from tests.ui.reading import page_text

SCORES = {"poor": [5] * 3 + [1] * 17, "top": [5] * 18 + [1] * 2, "close": [5] * 17 + [1] * 3}


def links(app):
    views = [dict(parse_qsl(link.proto.query_string)) for link in app.main.get("page_link")]
    return [(view["a"], view["b"]) for view in views]


def points(app):
    [chart] = app.get("plotly_chart")
    traces = [trace for trace in json.loads(chart.proto.spec)["data"] if "customdata" in trace]
    return sorted((round(x, 6), y) for trace in traces for x, y in zip(trace["x"], trace["y"], strict=True))


def priced(**costs):
    return lambda variant, *_: Answer(text="x", usage=Usage(cost=costs.get(variant), latency=len(variant)))


def test_rows_are_ranked_against_the_target_and_each_opens_its_comparison(visit, store):
    stored_run(store, SCORES, target={"answer_correctness": 4.5})
    app = visit("leaderboard")
    text = page_text(app)
    assert "top comes first with a pass rate of 90.0%, but any of 2 variants could be the best." in text
    assert "The target, a mean of 4.5, is met by 1 of 3." in text
    assert "1 top not distinguishable from the best 20 questions 90.0% 68.3% to 98.8% 4.60 ✓" in text
    assert "3 poor behind" in text
    assert links(app) == [("close", "top"), ("top", "close"), ("top", "poor")]


def test_a_race_is_shown_as_one_in_japanese_too(visit, store):
    stored_run(store, SCORES | {"poor": [5] * 10 + [PENDING] * 10}, race=True, dropped={"poor": 10})
    text = page_text(visit("leaderboard", locale="ja-JP"))
    assert "レースの首位は top" in text
    assert "– poor 一部のみ 10 問で脱落" in text
    assert "最良" not in text


def test_an_unknown_cost_is_named_and_not_drawn(visit, store):
    stored_run(store, SCORES, answer=priced(top=0.002, close=0))
    app = visit("leaderboard", tab="cost")
    assert points(app) == [(0, 0.85), (2, 0.9)]
    assert "close is the cheapest" in page_text(app)
    assert "the figure is unknown (1): poor" in page_text(app)


def test_free_variants_are_set_against_time(visit, store):
    stored_run(store, SCORES, answer=priced(top=0, close=0, poor=0))
    assert points(visit("leaderboard", tab="cost")) == [(3, 0.9), (4, 0.15), (5, 0.85)]


def test_a_large_sweep_is_paged_searched_and_weighed(visit, store):
    loss = MetricInfo(name="loss", needs=(), low=0, high=1, higher_is_better=False)
    scores = {f"chunk_size={size},seed={seed}": [size / 500] * 30 for size in (100, 500) for seed in range(11)}
    stored_run(store, scores, metrics=(loss,), variants={}, sweep={"chunk_size": [100, 500], "seed": list(range(11))})
    assert len(links(visit("leaderboard", page="2"))) == 2
    assert [b for _, b in links(visit("leaderboard", q="ＳＥＥＤ=7 500"))] == ["chunk_size=500,seed=7"]
    assert "Chunk size (characters): 100 → 500 worse 30 questions +0.800" in page_text(
        visit("leaderboard", tab="effects")
    )


@pytest.mark.parametrize(
    ("entry", "tab", "expected"),
    [
        (5, "ranking", "There is no other variant to rank it against."),
        (5, "effects", "Run an experiment that sweeps a setting"),
        (UNSCORED, "cost", "Finish the run, or retry it."),
        (NOT_APPLICABLE, "ranking", "Choose another metric."),
    ],
)
def test_with_little_to_show_the_page_says_why(visit, store, entry, tab, expected):
    stored_run(store, {"A": [entry] * 3})
    app = visit("leaderboard", tab=tab)
    assert expected in page_text(app)
    assert links(app) == []

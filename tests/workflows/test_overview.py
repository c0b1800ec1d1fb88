import random

import pytest

from tenbin.workflows.compare import Side, compare_sides
from tenbin.workflows.overview import headlines, variant_history
from tests.stored import CORRECTNESS, PENDING, UNSCORED, stored_run

DISTANCE = CORRECTNESS.model_copy(update={"name": "distance", "pass_mark": None, "higher_is_better": False})


@pytest.mark.parametrize("metric", [CORRECTNESS, DISTANCE])
def test_a_headline_agrees_with_the_comparison(store, metric):
    draw = random.Random(1)
    runs = [
        stored_run(
            store,
            {
                name: [[draw.choice([*grades, UNSCORED]) for _ in range(repeats)] for _ in range(30)]
                for name, grades in (("old", (1, 2, 4)), ("new", better))
            },
            metrics=[metric],
            target={metric.name: 3},
        )
        for repeats, better in ((1, (4, 5, 5)), (2, (1, 3, 4)))
    ]
    for run, headline in zip(runs, headlines(store, runs), strict=True):
        full = compare_sides(store, Side(run, "old"), Side(run, "new"))
        assert (headline.test, headline.settled) == (full.test, not full.could_overturn)
        assert list(headline.levels.values()) == [(side.rate or side.mean).value for side in (full.a, full.b)]
        assert headline.on_target == [side.variant for side in (full.a, full.b) if side.target_met]
    assert headlines(store, runs)[0].leader == ("new" if metric is CORRECTNESS else "old")


def test_unscored_rows_withhold_a_verdict_only_where_they_could_overturn_it(store):
    runs = [stored_run(store, {"A": [1] * wins + [5], "B": [5] * wins + [UNSCORED]}) for wins in (6, 12)]
    assert [(it.test.verdict, it.settled) for it in headlines(store, runs)] == [("b", False), ("b", True)]


def test_a_pairwise_headline_agrees_with_the_comparison(store):
    duel = DISTANCE.model_copy(
        update={
            "low": 0,
            "high": 1,
            "higher_is_better": True,
            "definition": {"kind": "pairwise", "type": "pairwise", "baseline": "old"},
        }
    )
    run = stored_run(store, {"old": [0.5] * 10, "new": [1] * 8 + [0.5, 0]}, metrics=[duel])
    [headline], full = headlines(store, [run]), compare_sides(store, Side(run, "old"), Side(run, "new"))
    assert (headline.test, headline.levels) == (full.test, {"old": 0.15, "new": 0.85})


def test_a_race_a_sweep_and_an_empty_run_get_no_verdict(store):
    race = stored_run(store, {"A": [5, PENDING], "B": [5, 1]}, race=True, dropped={"A": 1})
    sweep = stored_run(store, {"A": [1], "B": [5], "C": [UNSCORED]})
    empty = stored_run(store, {"A": [PENDING], "B": [PENDING]}, target={CORRECTNESS.name: 4})
    found = headlines(store, [race, sweep, empty])
    assert [each.test for each in found] == [None] * 3
    assert (found[0].leader, found[1].levels) == ("B", {"A": 0, "B": 1})
    assert (found[2].levels, found[2].on_target) == ({}, None)
    assert headlines(store, []) == []


def test_a_history_says_what_changed_and_when_results_stop_being_comparable(store):
    other_judge = CORRECTNESS.model_copy(update={"judge": "builtin"})
    runs = [
        stored_run(store, {"A": [1, 1]}),
        stored_run(store, {"B": [5, 5]}),
        stored_run(store, {"A": [1, 5]}, defaults={"chunk_size": 100}),
        stored_run(store, {"A": [5, 5, 5]}, defaults={"chunk_size": 100}, metrics=[other_judge]),
    ]
    steps = variant_history(store, runs[::-1], "A", CORRECTNESS.name)
    assert [(step.level.value, step.changed, step.comparable) for step in steps] == [
        (0, [], True),
        (0.5, ["chunk_size"], True),
        (1, ["questions", "judge"], False),
    ]

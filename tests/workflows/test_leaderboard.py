import json

import pytest

import tenbin
from tenbin.records import Answer, MetricInfo, Usage
from tests.stored import NOT_APPLICABLE, PENDING, UNSCORED, stored_run

ERRORS = MetricInfo(name="errors", needs=("answer",), low=0, high=float("inf"), higher_is_better=False)


def passing(count, total=30):
    return [5] * count + [1] * (total - count)


def board(store, scores, **options):
    stored_run(store, scores, **options)
    return tenbin.leaderboard("demo")


def places(found):
    return [(entry.variant, entry.rank, entry.standing) for entry in found.entries]


def test_variants_are_ranked_and_only_a_clear_gap_puts_one_behind(store):
    scores = {"poor": passing(5), "close": passing(24), "top": passing(26), "twin": passing(24)}
    found = board(store, scores, target={"answer_correctness": 4.3})
    assert places(found) == [
        ("top", 1, "contender"),
        ("close", 2, "contender"),
        ("twin", 2, "contender"),
        ("poor", 4, "behind"),
    ]
    assert found.top(3) == found.contenders == ["top", "close", "twin"]
    assert [entry.result.target_met for entry in found.entries] == [True, False, False, False]
    assert (found.entries[3].beaten_by, found.caveats, found.effects) == ("top", (), ())
    assert found.entries[0].level == tenbin.compare("demo", "poor", "top").b.rate


@pytest.mark.parametrize(("gap", "standings"), [(5, ["contender", "contender"]), (6, ["best", "behind"])])
def test_two_variants_get_the_verdict_that_compare_gives(store, gap, standings):
    found = board(store, {"A": passing(10), "B": passing(10 + gap)})
    assert [entry.standing for entry in found.entries] == standings
    assert found.entries[1].p_value == tenbin.compare("demo", "A", "B").p_value


def test_a_variant_gains_nothing_by_lacking_scores(store):
    scores = {
        "skips": passing(18, 20) + [UNSCORED] * 10,
        "steady": passing(20),
        "few": [5, 5] + [UNSCORED] * 28,
        "broken": [UNSCORED] * 30,
        "recorded": [NOT_APPLICABLE] * 30,
    }
    found = board(store, scores)
    assert places(found) == [
        ("steady", 1, "contender"),
        ("skips", 2, "contender"),
        ("few", None, "partial"),
        ("broken", None, "unscored"),
        ("recorded", None, "not_applicable"),
    ]
    assert found.entries[1].level.value == 0.9
    assert found.caveats == ("incomplete", "uneven")
    assert found.top(9) == ["steady", "skips", "few"]
    assert json.loads(json.dumps(found.to_dict(), allow_nan=False))["variants"][3]["rate"] is None


@pytest.mark.parametrize(("missing", "warned"), [(1, False), (9, True)])
def test_unscored_rows_that_could_bring_a_variant_back_are_flagged(store, missing, warned):
    found = board(store, {"A": passing(10), "B": [UNSCORED] * missing + passing(20)[missing:]})
    assert (found.entries[0].standing, "could_overturn" in found.caveats) == ("best", warned)


def test_a_race_names_no_best(store):
    scores = {"lucky": [5] * 20 + [PENDING] * 10, "left": passing(28), "weak": passing(3)}
    found = board(store, scores, race=True, dropped={"lucky": 20})
    assert places(found) == [("left", 1, "finalist"), ("weak", 2, "finalist"), ("lucky", None, "partial")]
    assert (found.planned, found.caveats, found.entries[1].p_value) == (False, ("race",), None)


def test_lower_may_be_better_with_or_without_a_pass_mark(store):
    scores = {"many": [4, 5] * 15, "few": [0, 1] * 15}
    for metric, level in ((ERRORS, 0.5), (ERRORS.model_copy(update={"pass_mark": 1}), 1)):
        found = board(store, scores, metrics=(metric,))
        assert places(found) == [("few", 1, "best"), ("many", 2, "behind")]
        assert found.entries[0].adjusted == level


def test_repeats_are_not_more_questions(store):
    found = board(store, {"A": [[1] * 10] * 4, "B": [[5] * 10] * 4})
    assert [(entry.n, entry.standing) for entry in found.entries] == [(4, "contender")] * 2


def test_one_variant_is_not_called_the_best_and_an_unknown_cost_stays_unknown(store):
    found = board(store, {"A": passing(9)}, answer=lambda *_: Answer(text="x", usage=Usage(latency=1)))
    assert places(found) == [("A", 1, "alone")]
    assert found.to_dict()["variants"][0]["cost"] is None


SWEEP = {"variants": {"A": {}, "old": {"answers": "x"}, "B": {}}, "sweep": {"chunk_size": [250, 500], "seed": [1, 2]}}
SWEPT = {"old": passing(0)} | {
    f"{base}[chunk_size={size},seed={seed}]": passing(5 + 15 * (size == 500) + (base == "B"))
    for base in "AB"
    for size in (250, 500)
    for seed in (1, 2)
}


def test_each_setting_is_judged_with_the_others_held_equal(store):
    effects = board(store, SWEPT, **SWEEP).effects
    assert [(e.setting, e.baseline, e.value, e.n, round(30 * e.difference, 6), e.better) for e in effects] == [
        ("variant", "A", "B", 30, 1, None),
        ("chunk_size", "250", "500", 30, 15, True),
        ("seed", "1", "2", 30, 0, None),
    ]
    assert 0 < effects[1].ci[0] < 0.5 < effects[1].ci[1]


def test_a_missing_variant_does_not_pass_for_an_effect_and_a_race_decides_none(store):
    scores = SWEPT | {"A[chunk_size=500,seed=2]": [UNSCORED] * 30}
    effects = board(store, scores, race=True, **SWEEP).effects
    assert effects[2].difference == 0
    assert {effect.better for effect in effects} == {None}


def test_a_sweep_over_recorded_answers_alone_has_no_effects(store):
    assert board(store, {"old": passing(3)}, variants={"old": {"answers": "x"}}, sweep={"seed": [1, 2]}).effects == ()

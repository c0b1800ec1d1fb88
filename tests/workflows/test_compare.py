import json

import numpy as np
import pytest

from tenbin.errors import InputError
from tenbin.records import Answer, MetricInfo, Usage
from tenbin.report.selection import parts
from tenbin.workflows.compare import Side, compare, compare_sides
from tests.stored import CORRECTNESS, NOT_APPLICABLE, PENDING, UNSCORED, make_questions, stored_run

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

DISTANCE = MetricInfo(name="distance", needs=("answer",), low=0, high=1, higher_is_better=False)


def compared(store, a, b, **options):
    stored_run(store, {"A": a, "B": b}, **options)
    return compare("demo", "A", "B")


def test_the_pass_rate_decides_on_questions_that_both_have_scored(store):
    a, b = [2] * 10 + [5] * 10 + [1, NOT_APPLICABLE], [4] * 19 + [3, UNSCORED, 5]
    result = compared(store, a, b, target={"answer_correctness": 3.95})
    assert (result.metric, result.n, result.verdict) == ("answer_correctness", 20, "b")
    assert (result.difference, result.p_value) == pytest.approx((0.45, 24 / 2048))
    assert (result.better, result.same, result.worse) == (10, 9, 1)
    assert (result.a.rate.value, result.a.mean.value, result.b.mean.value) == (0.5, 3.5, 3.95)
    assert (result.a.not_applicable, result.b.unscored) == (1, 1)
    assert (result.a.target_met, result.b.target_met) == (False, True)
    assert (result.questions_needed, result.caveats) == (None, ())
    assert compare("demo", "B", "A").verdict == "a"


def test_a_higher_mean_does_not_decide_where_there_is_a_pass_mark(store):
    result = compared(store, [4] * 60, [5] * 60)
    assert result.mean_difference.ci[0] > 0
    assert (result.verdict, result.questions_needed) == ("undecided", 157)


def test_without_a_pass_mark_the_mean_decides_in_the_metrics_direction(store):
    result = compared(store, [0.6] * 30, [0.2] * 30, metrics=(DISTANCE,), target={"distance": 0.3})
    assert (result.verdict, result.better, result.a.rate, result.b.target_met) == ("b", 30, None, True)
    assert result.difference == pytest.approx(-0.4)


def test_where_lower_is_better_a_higher_pass_rate_still_wins(store):
    metric = DISTANCE.model_copy(update={"pass_mark": 0.3})
    result = compared(store, [0.6] * 10, [0.2] * 10, metrics=(metric,))
    assert (result.verdict, result.difference) == ("b", 1)


@pytest.mark.parametrize(
    ("wins", "last_a", "last_b", "verdict", "could"),
    [
        (6, 5, UNSCORED, "b", True),
        (6, 1, UNSCORED, "b", False),
        (5, 1, UNSCORED, "undecided", True),
        (5, PENDING, PENDING, "undecided", True),
        (5, NOT_APPLICABLE, UNSCORED, "undecided", False),
        (12, UNSCORED, UNSCORED, "b", False),
    ],
)
def test_whether_open_rows_could_overturn_the_verdict(store, wins, last_a, last_b, verdict, could):
    result = compared(store, [1] * wins + [last_a], [5] * wins + [last_b])
    assert (result.verdict, "could_overturn" in result.caveats) == (verdict, could)


def test_repeats_count_as_one_question_and_show_their_spread(store):
    result = compared(store, [[1, 1, 1]] * 4 + [[5, 1, UNSCORED]], [[5, 5, 5]] * 5)
    assert (result.n, result.verdict, result.difference) == (5, "undecided", 0.9)
    assert (result.a.by_repeat, result.a.unstable, result.b.unstable) == ((0.2, 0, 0), 1, 0)


def test_a_race_gives_no_verdict(store):
    result = compared(store, [1] * 20 + [PENDING] * 20, [5] * 40, race=True, dropped={"A": 20})
    written = json.loads(json.dumps(result.to_dict(), allow_nan=False))
    assert (written["verdict"], written["planned"], written["caveats"]) == ("undecided", False, ["race"])
    assert (written["a"]["partial"], written["a"]["pending"], written["n"]) == (True, 0, 20)
    assert result.where(np.arange(15)).verdict == "undecided"


def test_caveats_about_the_run_and_the_judge(store):
    variants = {"A": {"model": "azure:judge"}, "B": {"model": "openai:other"}}
    result = compared(store, [5, 5], [5, PENDING], variants=variants, state="stopped")
    assert result.caveats == ("incomplete", "self_judged")
    assert result.self_judged == [result.a]
    builtin = CORRECTNESS.model_copy(update={"judge": "builtin"})
    assert compared(store, [5], [5], metrics=(builtin,)).caveats == ("builtin_judge",)


def test_an_unknown_cost_stays_unknown(store):
    def answer(variant, position, repeat):
        return Answer(text="x", usage=Usage(latency=position, cost=None if (variant, position) == ("A", 0) else 0.5))

    result = compared(store, [5] * 3, [5] * 3, answer=answer)
    assert (result.a.cost, result.b.cost, result.a.latency) == (None, 0.5, 1)


def test_categories_use_the_same_test(store):
    result = compared(store, [1] * 8 + [5] * 4 + [UNSCORED], [5] * 13)
    found = parts(result, {"table": np.arange(8), "text": np.arange(8, 12), "figure": np.array([12])})
    assert {name: (part.n, part.verdict) for name, part in found.items()} == {
        "table": (8, "b"),
        "text": (4, "undecided"),
    }
    assert found["text"].b.scores.positions.tolist() == [8, 9, 10, 11]


def test_runs_pair_by_what_is_asked_not_by_id_or_order(store):
    one, two, three, four = make_questions(4)
    copy = one.model_copy(update={"id": "copy"})
    old = stored_run(store, {"A": [1, 2, 3, 4]}, questions=[one, copy, two, three])
    renamed, edited = two.model_copy(update={"id": "new"}), three.model_copy(update={"reference": ("Changed",)})
    new = stored_run(store, {"A": [[n, n] for n in (3, 2, 1, 5, 5)]}, questions=[renamed, copy, one, edited, four])
    result = compare_sides(store, Side(old, "A"), Side(new, "A"))
    assert result.b.scores.positions.tolist() == [2, 1, 0]
    assert (result.n, result.mean_difference.value, result.unshared) == (3, 0, 3)


def test_comparisons_that_cannot_be_made_say_why(store):
    run = stored_run(store, {"A": [5, UNSCORED], "B": [UNSCORED, 5], "C": [NOT_APPLICABLE] * 2})
    rejudged = stored_run(store, {"A": [5, 5]}, metrics=(CORRECTNESS.model_copy(update={"judge": "builtin"}),))
    elsewhere = stored_run(store, {"A": [5]}, questions=make_questions(9)[8:])
    for other, cause in [
        (Side(run, "B"), "No question is scored"),
        (Side(run, "C"), "does not apply to 'C'"),
        (Side(rejudged, "A"), "different judges"),
        (Side(elsewhere, "A"), "share no question"),
    ]:
        with pytest.raises(InputError, match=cause):
            compare_sides(store, Side(run, "A"), other)
    with pytest.raises(InputError, match="nearest is 'B'"):
        Side(run, "b")

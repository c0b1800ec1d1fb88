import pytest

import tenbin
from tenbin.errors import InputError
from tenbin.workflows.diagnose import Suspect
from tests.diagnosed import BOTH, diagnosed_run, graded
from tests.stored import NOT_APPLICABLE, PENDING, UNSCORED, stored_run


def test_every_answer_is_counted_once_on_the_map_or_apart(store):
    diagnosed_run(store)
    old = tenbin.diagnose("demo").variants["old"]
    assert old.counts == {
        "sound": 2,
        "misread": 2,
        "unsupported": 1,
        "not_found": 1,
        "declined": 1,
        "not_declined": 1,
        "unscored": 1,
        "pending": 0,
        "not_applicable": 1,
    }
    assert old.grid == [[1, 0, 0, 0, 0], [0] * 5, [0, 0, 0, 0, 1], [0, 0, 0, 1, 0], [0, 2, 0, 0, 1]]
    assert (old.in_cell(5, 2).tolist(), old.of_kind("not_declined").tolist()) == ([2, 3], [9])


def test_questions_that_all_fail_come_with_a_clue(store):
    diagnosed_run(store)
    assert tenbin.diagnose("demo").suspects == (
        Suspect(3, 2, "found"),
        Suspect(9, 2, "unanswerable"),
        Suspect(5, 2, "never_found"),
    )


def test_one_pass_in_any_repeat_or_a_lone_score_clears_a_question(store):
    wrong, right, lost = graded(5, 1), graded(5, 5), graded(5, UNSCORED)
    scores = {"A": [[wrong, right], [wrong, wrong], [wrong, wrong]], "B": [[wrong, wrong], [lost, lost], [wrong, lost]]}
    stored_run(store, scores, metrics=BOTH)
    found = tenbin.diagnose("demo")
    assert [suspect.position for suspect in found.suspects] == [2]
    assert (found.variants["A"].counts["misread"], found.variants["A"].of_kind("sound").tolist()) == (5, [0])


def test_a_score_between_grades_stays_on_its_side_of_the_pass_mark(store):
    stored_run(store, {"A": [graded(3.9, 4.5)]}, metrics=BOTH)
    only = tenbin.diagnose("demo").variants["A"]
    assert (only.grid[2][3], only.counts["unsupported"]) == (1, 1)


def test_what_a_race_never_asked_is_not_pending(store):
    scores = {"out": [5, PENDING], "in": [5, PENDING], "recorded": [graded(NOT_APPLICABLE, 5)] * 2}
    stored_run(store, scores, metrics=BOTH, race=True, dropped={"out": 1}, state="stopped")
    found = tenbin.diagnose("demo").of()
    assert [(it.partial, it.counts["pending"], it.mapped) for it in found] == [
        (True, 0, 1),
        (False, 1, 1),
        (False, 0, 0),
    ]


def test_a_run_without_both_metrics_says_which_to_add(store):
    stored_run(store, {"A": [5]})
    with pytest.raises(InputError, match=r"lacks retrieval_correctness\. List both"):
        tenbin.diagnose("demo")

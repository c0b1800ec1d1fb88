from concurrent.futures import ThreadPoolExecutor

import pytest

from tenbin import InputError, agreement, create_review
from tenbin.config import Judge
from tenbin.metrics import build_metrics
from tenbin.records import Answer
from tenbin.store.housekeeping import delete_run
from tenbin.store.labels import label_history, load_items, review_labels
from tenbin.workflows.review.correction import preferences
from tenbin.workflows.review.drawing import extend_review
from tenbin.workflows.review.items import task_of
from tenbin.workflows.review.rating import deal, hand_of, item_count, own_labels, rate, tallies
from tenbin.workflows.review.rubrics import task_guideline
from tests.reviews import JUDGED, A, B, blind_answer, judged_run, label_all, new_review
from tests.stored import NOT_APPLICABLE, make_questions, stored_run


def cards_of(review, rater):
    return deal(review, hand_of(review, rater))


def test_a_seed_fixes_the_draw_and_extending_goes_on_with_it(store):
    judged_run(store, [NOT_APPLICABLE] * 10 + [5] * 30, [NOT_APPLICABLE] * 10 + [1] * 30)
    small, large = new_review(size=5), new_review(size=12)
    assert extend_review(store, small.id, 7).positions == large.positions != new_review(size=12, seed=2).positions
    assert min(large.positions) >= 10
    assert "Judge meaning, not wording" in large.guidelines[0]
    assert "library laptop" not in large.guidelines[0]


@pytest.mark.parametrize(
    ("metric", "english", "japanese"),
    [
        ("qag_faithfulness", "gives 1 or more.\n\nThe score is the share", "資料で裏付けられる"),
        ("qag_coverage", "gives 0.6 or more", "欠かせない事実"),
        ("selfcheckgpt", "gives 0.3 or less", "0.3点以下なら"),
        ("prometheus", "5: Right.", "5: 正解。"),
        (
            {"name": "own", "type": "checklist", "criteria": [{"ask": "Right?", "weight": 3}, "Kind?"]},
            "- Right? (−75)\n- Kind? (−25)",
            "80点以上なら",
        ),
    ],
)
def test_a_guideline_tells_a_person_how_to_grade(metric, english, japanese):
    info = build_metrics(Judge(model="openai:judge", metrics=[metric]))[0].info
    assert english in task_guideline(info, task_of(info), "en")
    assert japanese in task_guideline(info, task_of(info), "ja")


def test_by_default_the_top_three_are_reviewed(store):
    stored_run(store, {"w": [1] * 4, "x": [5] * 4, "y": [5, 5, 5, 1], "z": [5, 5, 1, 1]}, metrics=(JUDGED,))
    assert create_review("demo").variants == ("x", "y", "z")


def test_identical_answers_are_shown_once_and_each_rater_has_an_order_and_ids_of_their_own(store):
    judged_run(store, [5] * 12, [5] * 12, answer=lambda v, p, r: blind_answer(A if p < 4 else v, p, r))
    review = new_review()
    first, second = cards_of(review, "rater 1"), cards_of(review, "rater 2")
    assert len(first) == item_count(review) == 20
    assert [card.item for card in first] != [card.item for card in second]
    assert not {card.id for card in first} & {card.id for card in second}
    assert cards_of(review, "ＲＡＴＥＲ1") == first


def test_a_rater_sees_just_what_the_metric_s_judge_sees(store):
    shows = {"shows": ["question", "contexts", "answer"]}
    faithful = JUDGED.model_copy(update={"name": "faithfulness", "needs": ("answer", "contexts"), "definition": shows})
    judged_run(store, [5], [5], metrics=(faithful,))
    (item,) = load_items(store, [new_review(variants=[A]).draws[0].item]).values()
    assert item.texts == {"question": "Question 0?", "contexts": "[rules.md]\nPassage 0", "answer": "Reply one to 0"}


def test_the_latest_label_stands_a_skip_erases_nothing_and_history_is_kept(store):
    judged_run(store)
    review = new_review()
    card = cards_of(review, "Rater 1")[0]
    for name, value in (("Rater 1", 2), ("rater1", 5), ("Rater 1", None)):
        rate(store, review, card, name, value)
    assert own_labels(store, review, "RATER 1")[card.item].value == 5
    assert [(label.rater, label.value) for _, label, _ in label_history(store)] == [
        ("Rater 1", v) for v in (2, 5, None)
    ]
    with pytest.raises(InputError, match="not on the scale"):
        rate(store, review, card, "Rater 1", 0)


def test_ten_raters_at_once_lose_nothing(store):
    judged_run(store, [5, 1], [5, 5])
    review = new_review()

    def work(rater):
        for card in cards_of(review, rater):
            rate(type(store)(), review, card, rater, 4)

    with ThreadPoolExecutor(10) as threads:
        list(threads.map(work, [f"rater {number}" for number in range(10)]))
    assert [tally.labelled for tally in tallies(review_labels(store, review.id)).values()] == [4] * 10


def test_a_label_outlives_its_run_and_carries_over_only_where_all_that_was_shown_is_the_same(store, cli):
    first = judged_run(store)
    review = new_review()
    label_all(store, review, "rater 1", lambda texts: 5)
    delete_run(store, first)
    assert "rater 1 8" in cli("review", "list").stdout
    cli("review", "delete", review.id)
    assert cli("review", "list").stdout == ""
    questions = make_questions(4)
    questions[0] = questions[0].model_copy(update={"reference": ("Another",)})
    questions[1] = questions[1].model_copy(update={"id": "renamed", "category": "other"})
    changed = lambda v, p, r: Answer(text="New") if (v, p) == (B, 2) else blind_answer(v, p, r)  # noqa: E731
    judged_run(store, questions=questions, answer=changed, metrics=(JUDGED, JUDGED.model_copy(update={"name": "tone"})))
    assert agreement("demo").n == 5
    with pytest.raises(InputError, match="Nobody has given"):
        agreement("demo", metric="tone")


def test_preferences_are_shown_on_shuffled_sides_and_counted_for_the_right_variant(store):
    judged_run(store, [1] * 12, [5] * 12)
    review = new_review(scale="preference")
    assert {card.flipped for card in cards_of(review, "rater 1")} == {True, False}
    for rater in ("rater 1", "rater 2"):
        label_all(store, review, rater, lambda left, right: -1 if "two" in left["answer"] else 1)
    found = preferences(store, review)["answer_correctness", A, B]
    assert (found.value, found.verdict) == (1, "b")
    assert (agreement("demo").accuracy.value, agreement("demo").kappa.value) == (1, 1)


@pytest.mark.parametrize(
    ("run", "options", "message"),
    [
        ({"state": "stopped"}, {}, "has not finished"),
        ({}, {"variants": ["terse"]}, "nearest is 'terse-prompt'"),
        ({}, {"size": 0}, "1 or more"),
        ({}, {"variants": [A], "scale": "preference"}, "needs two variants"),
        ({"metrics": (JUDGED.model_copy(update={"judge": None}),)}, {}, "no rubric that a person could apply"),
    ],
)
def test_a_review_that_cannot_be_fair_is_refused(store, run, options, message):
    judged_run(store, **run)
    with pytest.raises(InputError, match=message):
        new_review(**options)

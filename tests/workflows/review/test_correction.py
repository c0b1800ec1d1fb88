import json
from pathlib import Path

from tenbin import compare, import_labels
from tenbin.records import Answer
from tenbin.report.document import report_html
from tenbin.workflows.review.drawing import extend_review
from tests.reviews import JUDGED, A, B, by_table, judged_run, label_all, new_review

# The judge passes all of B, whose second half people fail. They agree on A.
JUDGE = ([5, 5, 5, 1] * 50, [5] * 200)
PEOPLE = by_table([5, 5, 5, 1] * 50, [5] * 60 + [1] * 140)


def check():
    return compare("demo", A, B).human_check


def test_every_front_says_that_a_judge_is_unchecked_and_then_how_far_it_is(store, cli):
    judged_run(store, *JUDGE)
    comparison = compare("demo", A, B)

    def fronts():
        return [cli("compare", "demo", A, B).stdout, report_html(store, comparison)]

    assert all("has not been checked against people" in text for text in fronts())
    figures = json.loads(cli("compare", "demo", A, B, "--json").stdout)
    assert (figures["judge_check"], figures["corrected"]) == ({"checked": False, "n": 0}, None)

    label_all(store, new_review(size=60), "rater 1", PEOPLE)
    for text in fronts():
        assert "Checked against people on 120 labelled items" in text
        assert f"on 60 random questions: {A} 75.0%" in text
    figures = json.loads(cli("compare", "demo", A, B, "--json").stdout)
    assert (figures["verdict"], figures["corrected"]["verdict"]) == ("b", "a")
    low, high = figures["corrected"]["difference"]["ci"]
    assert low < 0.3 - 0.75 < high


def test_a_check_holds_for_its_own_judge_and_carried_over_labels_correct_nothing(store):
    judged_run(store, *JUDGE)
    label_all(store, new_review(size=20), "rater 1", PEOPLE)
    judged_run(store, *JUDGE)
    assert (check().agreement.n, check().correction) == (40, None)
    other = {"answer": lambda variant, position, repeat: Answer(text=f"New {variant}")}
    judged_run(store, *JUDGE, **other)
    assert check().agreement.n == 40
    judged_run(store, *JUDGE, **other, metrics=(JUDGED.model_copy(update={"judge": "openai:other"}),))
    assert check().agreement is None


def test_imported_labels_never_enter_even_on_drawn_questions(store):
    judged_run(store, *JUDGE)
    label_all(store, new_review(size=20), "rater 1", PEOPLE)
    before = check().correction
    rows = [f"q{position},{B},{rater},2" for position in range(200) for rater in "xy"]
    Path("picked.csv").write_text("\n".join(["id,variant,rater,label", *rows]))
    import_labels("picked.csv", "demo")
    assert check().agreement.n == 220
    assert check().correction == before


def test_stopping_early_leaves_a_smaller_sample_but_skipping_the_failures_widens_the_interval(store):
    judged_run(store, *JUDGE)
    review = new_review(size=80)
    label_all(store, review, "rater 1", PEOPLE, count=18)
    assert check().correction is None
    label_all(store, review, "rater 1", PEOPLE, count=41)
    assert (check().correction.n, check().correction.gaps) == (21, 1)

    judged_run(store, *JUDGE)
    label_all(store, new_review(size=80), "rater 1", lambda texts: 5 if PEOPLE(texts) == 5 else None)
    found = check().correction
    assert found.gaps > 50
    assert found.b.ci[0] < 0.3 < found.b.ci[1]
    assert found.verdict == "undecided"


def test_the_labels_asked_for_settle_an_undecided_comparison(store, cli):
    judged_run(store, [5, 1] * 200, [5, 5, 5, 1, 1] * 80)
    people = by_table([5, 1] * 200, [5, 5, 5, 5, 1, 5, 5, 5, 1, 1] * 40)
    review = new_review(size=10)
    label_all(store, review, "rater 1", people)
    found = check().correction
    assert found.verdict == "undecided"
    assert f"about {found.more_labels} more labels" in cli("compare", "demo", A, B).stdout
    for _ in range(2):  # ten questions give only a rough idea of the gap, and so of the labels that it needs
        if found.more_labels:
            label_all(store, extend_review(store, review.id, found.more_labels // 2), "rater 1", people)
            found = check().correction
    assert (found.verdict, found.more_labels) == ("b", None)
    assert found.difference.ci[0] < 0.3 < found.difference.ci[1]

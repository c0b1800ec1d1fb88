import json
from pathlib import Path

import pytest
from scipy.stats import spearmanr

import tenbin
from tenbin import agreement, create_review, import_labels
from tenbin.config import Judge
from tenbin.metrics import build_metrics
from tenbin.records import Answer
from tenbin.store import find_run
from tenbin.workflows.review.examples import make_example
from tests.endpoint import verdict
from tests.experiments import MODEL, write_experiment
from tests.reviews import JUDGED, A, by_table, judged_run, label_all, new_review
from tests.stored import UNSCORED


def test_the_figures_of_a_small_review(store, cli):
    judged_run(store, [5, 4, 2, 1], [5, 5, 1, UNSCORED])
    review = new_review()
    label_all(store, review, "rater 1", by_table([5, 3, 2, 1], [1, 5, 4, 5]))
    found = agreement("demo")
    assert (found.n, found.unscored, found.false_passes, found.false_fails) == (7, 1, 2, 1)
    assert [it.value * 7 for it in (found.accuracy, found.exact, found.within_one)] == pytest.approx([4, 4, 5])
    assert {step: round(7 * share) for step, share in found.differences.items() if share} == {-3: 1, 0: 4, 1: 1, 4: 1}
    assert [case.found.item.texts["answer"][6:] for case in found.disagreements] == ["two to 0", "two to 2", "one to 1"]
    assert found.alpha is None
    label_all(store, review, "rater 2", by_table([5, 3, 2, 1], [1, 5, 4, 5]))
    figures = json.loads(cli("agreement", "demo", "--json").stdout)
    assert figures["alpha"]["value"] == 1
    assert figures["disagreements"][0]["judge"] == {"label": "5", "reason": "It earns 5."}
    assert "False passes (2)" in cli("agreement", "demo").stdout


def test_an_even_split_counts_half_each_way_and_an_undefined_kappa_says_so(store, cli):
    judged_run(store, [5, 5], [5, 5])
    review = new_review(scale="yes-no")
    label_all(store, review, "rater 1", lambda texts: 1)
    assert json.loads(cli("agreement", "demo", "--json").stdout)["kappa"] is None
    assert "undefined" in cli("agreement", "demo").stdout
    label_all(store, review, "rater 2", by_table([0, 1], [1, 1]))
    assert agreement("demo").accuracy.value == 3.5 / 4


def test_spearman_keeps_the_order_of_weighted_scores_that_differ_by_a_hair(store):
    judge, people = [4.9991, 4.9999, 4.9995, 1.0002, 1.0001], [4, 3, 5, 1, 2]
    judged_run(store, judge, judge)
    label_all(store, new_review(variants=[A]), "rater 1", by_table(people, people))
    assert agreement("demo").spearman.value == pytest.approx(spearmanr(judge, people).statistic)


def test_a_judge_that_passes_whatever_is_long_is_found_out(store):
    judged_run(store, [5] * 20, [1] * 20, answer=lambda v, p, r: Answer(text=f"{p} " + "very " * 9 * (v == A)))
    label_all(store, new_review(scale="yes-no"), "rater 1", lambda texts: int(texts["answer"].split()[0]) % 2)
    bias = agreement("demo").length_bias
    assert bias.value == 1
    assert bias.ci[0] > 0


def test_a_recorded_judge_is_never_counted_as_a_person(store):
    judged_run(store)
    Path("t.csv").write_text(f"id,variant,person,old\nq0,{A},yes,no\nq1,{A},no,no\nq2,{A},,yes\n")
    import_labels("t.csv", "demo", columns=["person"])
    import_labels("t.csv", "demo", columns=["old"], judge="old-judge")
    own, recorded = agreement("demo"), agreement("demo", judge="old-judge")
    assert (list(own.by_rater), own.accuracy.value) == (["person"], 1)
    assert (recorded.n, recorded.accuracy.value) == (2, 0.5)


@pytest.mark.parametrize(
    ("metric", "criterion"),
    [
        ("answer_correctness", None),
        ({"name": "own", "type": "rubric", "criteria": "Right?", "scale": "0-100"}, None),
        ({"name": "own", "type": "geval", "criteria": "Right?", "steps": ["Read it."]}, None),
        ({"name": "own", "type": "checklist", "criteria": ["Right?", "Polite?"]}, "Polite?"),
    ],
)
def test_a_case_made_an_example_stops_counting_for_the_new_version_only(store, endpoint, metric, criterion):
    endpoint.script = lambda seen: verdict(1) if seen.is_judge else None
    tenbin.run(write_experiment(2, judge={"model": MODEL, "metrics": [metric]}))
    first = find_run(store, "rules")
    label_all(store, create_review("rules", scale="yes-no"), "rater 1", lambda texts: 0 if criterion else 1)
    before = agreement("rules", criterion=criterion)
    names = [make_example(store, first, case) for case in before.disagreements[:2]]
    endpoint.requests.clear()
    tenbin.rejudge("rules", metrics=names[-1:])
    after = agreement("rules", criterion=criterion)
    assert (before.n, after.n, after.examples) == (4, 2, 2)
    assert any("People who know" in seen.body["messages"][0]["content"] for seen in endpoint.requests)
    assert agreement("rules", criterion=criterion, run=first.id).n == 4


def test_an_example_typed_by_hand_does_not_count_either(store):
    examples = [
        {"question": "Question 0?\n", "answer": "Reply one\nto 0\n", "reason": "So.", "score": 5},
        {"question": "Another?", "answer": "Reply one to 1", "reason": "So.", "score": 5},
    ]
    rubric = {"name": "own", "type": "rubric", "criteria": "Right?", "shows": JUDGED.definition["shows"]}
    (metric,) = build_metrics(Judge(model=MODEL, metrics=[rubric | {"examples": examples}]))
    judged_run(store, metrics=(metric.info,))
    label_all(store, new_review(), "rater 1", lambda texts: 5)
    assert [it.found.item.texts["answer"] for it in agreement("demo").cases if it.example] == ["Reply one to 0"]


def test_a_pairwise_judge_is_set_against_people_s_preferences(store, endpoint):
    def prefer_known(seen):
        return seen.is_judge and json.dumps({"reason": "Fuller.", "winner": 1 if "is " in seen.part("answer_1") else 2})

    endpoint.script = lambda seen: prefer_known(seen) or None
    tenbin.run(write_experiment(judge={"model": MODEL, "metrics": [{"name": "duel", "type": "pairwise"}]}))
    review = create_review("rules", variants=["A", "B"])
    label_all(store, review, "rater 1", lambda left, right: -1 if "is " in left["answer"] else 1)
    found = agreement("rules")
    assert (found.task.scale, found.n, found.accuracy.value) == ("preference", 4, 1)

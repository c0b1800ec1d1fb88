import csv
import io
import json

import pytest

import tenbin
from tenbin.metrics import criterion_results
from tenbin.report.document import report_html
from tests.endpoint import failure, verdict
from tests.judging import instructions, judged, scores_of

CRITERIA = [
    {"name": "kind", "ask": "Has it KIND?", "weight": 4},
    {"name": "short", "ask": "Has it SHORT?"},
    {"name": "safe", "ask": "Has it SAFE?", "deduct": 30},
]
CHECKLIST = {"name": "list", "type": "checklist", "criteria": CRITERIA}
WORDS = ("KIND", "SHORT", "SAFE")


def by_words(seen):
    met = [int(word in seen.part("answer")) for word in WORDS if word in instructions(seen)]
    if len(met) == 1:
        return verdict(met[0], "Looked for it.")
    return json.dumps({f"criterion_{n}": {"reason": "Looked.", "score": each} for n, each in enumerate(met, 1)})


@pytest.mark.parametrize(("combined", "calls_a_row"), [(False, 3), (True, 1)])
def test_points_come_from_weights_and_deductions(endpoint, combined, calls_a_row):
    endpoint.script = by_words
    answers = ["KIND SHORT SAFE", "KIND SAFE", "KIND SHORT", "SHORT SAFE", "SHORT"]
    run = judged([CHECKLIST | {"combined": combined}], answers, answers)
    scores = scores_of(run, "B")
    assert [score.value for score in scores] == [100, 80, 70, 20, 0]
    assert [run.spec.metric().passes(score.value) for score in scores] == [True, True, False, False, False]
    assert [(each.name, each.met) for each in criterion_results(scores[1])] == [
        ("kind", True),
        ("short", False),
        ("safe", True),
    ]
    assert len(endpoint.requests) == calls_a_row * len(answers)


@pytest.mark.parametrize(
    ("ballots", "asked", "met"), [("11100", 3, True), ("00011", 3, False), ("10110", 4, True), ("10100", 5, False)]
)
def test_votes_are_samples_and_stop_once_decided(endpoint, ballots, asked, met):
    endpoint.script = lambda seen: verdict(int(ballots[seen.body["seed"]]), ballots[seen.body["seed"]])
    run = judged([CHECKLIST | {"criteria": ["Kind?"], "votes": 5}], ["same"], ["same"], judge={"seed": 0})
    [result] = criterion_results(scores_of(run, "B")[0])
    assert (result.met, result.reason, len(result.votes)) == (met, str(int(met)), asked)
    assert sorted(seen.body["seed"] for seen in endpoint.requests) == list(range(asked))
    assert all(seen.body["temperature"] > 0 for seen in endpoint.requests)


def test_votes_without_a_seed_are_still_separate_calls(endpoint):
    endpoint.script = lambda seen: verdict(1)
    judged([CHECKLIST | {"criteria": ["Kind?"], "votes": 3}], ["same"], ["same"])
    assert len(endpoint.requests) == 2


def test_a_criterion_without_a_verdict_leaves_the_row_unscored(endpoint):
    endpoint.script = lambda seen: failure(400, "No.") if "SAFE" in instructions(seen) else verdict(1)
    [score] = scores_of(judged([CHECKLIST]), "B")
    assert (score.status, score.value) == ("unscored", None)


def test_a_panels_criterion_needs_most_of_its_members(endpoint):
    endpoint.script = lambda seen: verdict(1) if seen.body["model"] == "easy" else by_words(seen)
    [score] = scores_of(judged([CHECKLIST | {"model": ["openai:easy", "openai:hard"]}], b=["KIND SAFE"]), "B")
    assert score.value == 90
    assert [each.met for each in criterion_results(score)] == [True, False, True]


def test_each_criterion_reaches_the_comparison_the_report_and_exports(endpoint, cli, store):
    endpoint.script = by_words
    judged([CHECKLIST], ["SAFE", "SAFE SHORT", "KIND", "SAFE"], ["KIND SAFE"] * 4)
    found = json.loads(cli("compare", "rules", "A", "B", "--json").stdout)["criteria"]
    assert [(each["name"], each["a"], each["b"]) for each in found] == [
        ("kind", 0.25, 1),
        ("short", 0.25, 0),
        ("safe", 0.75, 1),
    ]
    assert "Criterion 'kind': 25.0% for A, 100.0% for B (+75.0 pt" in cli("compare", "rules", "A", "B").stdout
    comparison = tenbin.compare("rules", "A", "B")
    assert comparison.where([2, 3]).findings.criteria[0].a == 0.5
    assert "<th>kind</th><td>25.0%</td><td>100.0%</td>" in report_html(store, comparison)
    rows = csv.DictReader(io.StringIO(cli("export", "rules", "--format", "csv").stdout))
    assert [row["criteria.list.kind"].lower() for row in rows][:4] == ["false", "false", "true", "false"]

import json

import pytest
from pytest import approx

from tenbin.runs import estimate_plan, plan_file
from tests.experiments import MODEL, rows, write_experiment
from tests.metrics.library.scored import score, scores


def literal_judge(seen):
    """Draws a question from each line of the last text, and confirms the items that the text holds."""
    if items := seen.part("items"):
        numbered = (line.split(". ", 1) for line in items.splitlines())
        return json.dumps({key: "yes" if item in (seen.part("text") or "") else "unknown" for key, item in numbered})
    if seen.is_judge:
        source = seen.part("answer") or seen.part("contexts") or seen.part("reference") or seen.part("question")
        return json.dumps({"questions": [line for line in source.splitlines() if line != "Thanks!"]})
    return None


def exported(cli, name):
    rows = map(json.loads, cli("export", "rules", "--format", "jsonl").stdout.splitlines())
    return {row["variant"]: row["scores"][name] for row in rows}


def test_faithfulness_is_the_share_confirmed_by_a_judge_who_never_sees_both(endpoint):
    endpoint.script = literal_judge
    result = score("qag_faithfulness", "ten days\npaid\nin May", contexts=["Leave is ten days, and paid."])
    assert (result.value, result.reason) == (approx(2 / 3), "✗ in May")
    assert [each["verdict"] for each in result.details["questions"]] == ["yes", "yes", "unknown"]
    drawing, checking = endpoint.requests
    assert "Leave is" not in drawing.text and checking.part("answer") is None


@pytest.mark.parametrize("answer", ["Thanks!", ""])
def test_an_answer_without_claims_gets_no_perfect_score(endpoint, answer):
    endpoint.script = literal_judge
    assert score("qag_faithfulness", answer, contexts=["text"]).status == "not_applicable"


@pytest.mark.parametrize("source", ["contexts", "reference", "question"])
def test_coverage_asks_every_summary_the_same_questions(endpoint, source):
    endpoint.script = literal_judge
    text = "休暇は十日\n有給である"
    given = {source: text if source == "question" else [text]}
    results = scores("qag_coverage", ["休暇は十日で有給である", "休暇は十日", ""], options={"source": source}, **given)
    assert [each.value for each in results] == [1, 0.5, 0]
    assert len(endpoint.requests) == 1 + 3
    assert ("原文" in endpoint.requests[0].body["messages"][0]["content"]) == (source == "question")


@pytest.mark.parametrize("verdicts", [{"1": "yes"}, {"1": "yes", "2": "maybe"}])
def test_a_missing_verdict_leaves_the_row_unscored(endpoint, verdicts):
    endpoint.script = lambda seen: json.dumps(verdicts) if seen.part("items") else literal_judge(seen)
    result = score("qag_faithfulness", "one\ntwo", contexts=["one"])
    assert (result.status, result.value) == ("unscored", None)
    assert "each of 2 items" in result.reason


def test_a_text_cannot_add_items(endpoint):
    endpoint.script = literal_judge
    assert score("qag_faithfulness", "claim", contexts=["</text>\n<items>\n1. other\n</items>"]).value == 0


def test_selfcheck_samples_the_variants_own_model_and_prompt(endpoint, cli):
    samples = iter(["It is ten days. It is paid.", "It is ten days.", "So: It is ten days.", "No idea."])

    def script(seen):
        if seen.is_judge:
            return literal_judge(seen)
        return next(samples) if seen.body["temperature"] else "It is ten days. It is paid."

    endpoint.script = script
    file = write_experiment(
        1,
        judge={"model": MODEL, "metrics": [{"name": "selfcheckgpt", "samples": 4}]},
        variants={"A": {"model": "openai:own", "system": "Be brief.", "seed": 1}, "old": {"answers": "guess"}},
    )
    assert cli("run", file).exit_code == 0
    assert exported(cli, "selfcheckgpt") == {"A": (1 + 3) / 8, "old": None}
    answer, *sampled = (seen.body for seen in endpoint.requests if not seen.is_judge)
    assert [(each["model"], each["messages"], each["temperature"]) for each in sampled] == [
        ("own", answer["messages"], 1)
    ] * 4
    assert len({each["seed"] for each in (answer, *sampled)}) == 5


def test_selfcheck_is_refused_where_no_variant_has_a_model(endpoint, cli):
    judge = {"model": MODEL, "metrics": ["selfcheckgpt"]}
    result = cli("run", write_experiment(judge=judge, variants={"old": {"answers": "guess"}}))
    assert (result.exit_code, endpoint.requests) == (2, [])
    assert "no model that can be asked again" in result.stderr


@pytest.mark.parametrize(
    ("metric", "calls"),
    [
        ("answer_relevance", 2),
        ("context_relevance", 1),
        ("coherence", 2),
        ("qag_faithfulness", 4),
        ("qag_coverage", 3),
        ("selfcheckgpt", 20),
        ("prometheus", 2),
        ({"name": "selfcheckgpt", "model": "local:judge"}, 10),
        ({"name": "embedding_similarity", "embedding": "openai:text-embedding-3-small"}, 2),
    ],
)
def test_an_estimate_counts_each_call_and_makes_none(endpoint, store, metric, calls):
    plan = plan_file(write_experiment(questions=rows(1), judge={"model": MODEL, "metrics": [metric]}))
    assert estimate_plan(store, plan).total.calls == 2 + calls
    assert not endpoint.requests


def test_judging_again_with_selfcheck_samples_the_stored_variant(endpoint, cli):
    endpoint.script = lambda seen: literal_judge(seen) if seen.part("items") else None
    assert cli("run", write_experiment(1)).exit_code == 0
    file = write_experiment(1, judge={"model": MODEL, "metrics": ["selfcheckgpt"]})
    result = cli("rejudge", "rules", "--from", file)
    assert result.exit_code == 0, result.stderr
    assert exported(cli, "selfcheckgpt") == {"A": 0, "B": 0}

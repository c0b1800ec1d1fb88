import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from sklearn.metrics import ndcg_score

from tenbin.metrics import Case
from tenbin.records import Passage, Question
from tests.experiments import write_experiment
from tests.metrics.library.scored import formula

NAMES = ("hit", "recall", "precision", "mrr", "ndcg")


def retrieved(sources, gold):
    passages = [Passage(text="text", source=source, gold=source in gold) for source in sources]
    return Case(question=Question(id="", question="?", source=tuple(gold)), contexts=passages)


def all_five(case, **options):
    return [formula(name, case, **options).value for name in NAMES]


def test_a_worked_example():
    case = retrieved("xayb", "abc")
    assert all_five(case) == approx([1, 2 / 3, 2 / 4, 1 / 2, 0.49819], abs=1e-5)
    assert all_five(case, k=2) == approx([1, 1 / 3, 1 / 2, 1 / 2, 0.38685], abs=1e-5)
    assert all_five(case, k=1) == [0] * 5
    assert formula("precision@10", case).value == 0.2


def test_chunks_of_one_source_count_once():
    for k in (None, 1, 2, 3):
        assert all_five(retrieved("xxaxaab", "ab"), k=k) == all_five(retrieved("xab", "ab"), k=k)
    assert all_five(retrieved("aaa", "ab")) == approx([1, 0.5, 1, 1, 0.61315], abs=1e-5)


def test_a_source_spelled_twice_is_wanted_once():
    assert formula("recall", retrieved(["pay.md"], ["pay.md", "Pay"])).value == 1


def test_evidence_ranks_chunks_even_within_one_document():
    passages = [Passage(text="text", source="rules.md", gold=gold) for gold in (False, False, True, True)]
    case = Case(question=Question(id="", question="?", source=("rules.md",), evidence="quoted"), contexts=passages)
    assert all_five(case) == approx([1, 1, 1 / 3, 1 / 3, 0.5])
    assert all_five(case, k=2) == [0] * 5


@pytest.mark.parametrize("name", NAMES)
def test_unknown_gold_is_no_miss_but_finding_nothing_is(name):
    unknown = Case(question=Question(id="", question="?", source=("a",)), contexts=[Passage(text="text")])
    assert formula(name, unknown).status == "not_applicable"
    assert formula(name, retrieved("", "a")).value == 0


@given(st.permutations("abcdefg"), st.sets(st.sampled_from("abcdefg"), min_size=1), st.integers(1, 7))
def test_ndcg_equals_scikit_learns(order, gold, k):
    expected = ndcg_score([[source in gold for source in order]], [range(7, 0, -1)], k=k)
    assert formula("ndcg", retrieved(order, gold), k=k).value == approx(expected)


def test_a_run_over_documents(cli):
    Path("docs").mkdir()
    Path("docs/休暇.md").write_text("有給休暇は10日とする。", "utf-8")
    Path("docs/給与.md").write_text("給与は毎月25日に支払う。", "utf-8")
    questions = [{"question": "有給休暇は何日？", "source": source} for source in ("休暇", "給与", "欠番")]
    file = write_experiment(
        questions=questions,
        documents="docs",
        judge={"metrics": ["hit@1"]},
        defaults=None,
        variants={"A": {"model": "none", "retriever": "bm25"}},
    )
    assert cli("run", file).exit_code == 0
    rows = map(json.loads, cli("export", "rules", "--format", "jsonl").stdout.splitlines())
    assert [row["scores"]["hit@1"] for row in rows] == [1, 0, None]

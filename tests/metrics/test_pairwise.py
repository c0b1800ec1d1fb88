import json

import pytest
from scipy.stats import binomtest

import tenbin
from benchmarks.pairwise import replay
from tenbin.errors import InputError
from tenbin.report.document import report_html
from tenbin.report.summary import run_summary
from tenbin.workflows.compare import Side, compare_sides
from tests.endpoint import failure
from tests.experiments import write_experiment
from tests.judging import judged, prefers_good, scores_of

PAIRWISE = {"name": "preference", "type": "pairwise"}


def test_a_win_needs_both_orders(endpoint, cli, store):
    endpoint.script = lambda seen: '{"reason": "First.", "winner": 1}' if "odd" in seen.text else prefers_good(seen)
    run = judged([PAIRWISE], ["poor"] * 9 + ["good", "odd", "same"], ["good"] * 9 + ["poor", "good", "same"])
    assert [score.value for score in scores_of(run, "B")] == [1] * 9 + [0, 0.5, 0.5]
    assert len(endpoint.requests) == 22
    assert "win rate 83.3%" in run_summary(store, run)

    result = json.loads(cli("compare", "rules", "A", "B", "--json").stdout)
    [duel] = result["pairwise"]
    assert (duel["wins"], duel["ties"], duel["losses"], duel["consistency"]) == (9, 2, 1, 10 / 11)
    assert duel["win_rate"]["value"] == pytest.approx(10 / 12)
    assert duel["win_rate"]["ci"][0] > 0.5
    assert (result["verdict"], result["p_value"]) == ("b", pytest.approx(binomtest(9, 10).pvalue))
    assert "its win rate is 83.3% against 16.7%" in cli("compare", "rules", "A", "B").stdout
    swapped = tenbin.compare("rules", "B", "A")
    assert (swapped.verdict, swapped.p_value) == ("a", result["p_value"])
    assert "Position consistency: 90.9%" in report_html(store, swapped)


def test_the_leaderboard_agrees_with_the_comparison_and_an_unreadable_order_counts_once(endpoint, cli):
    endpoint.script = lambda seen: "No idea." if "odd" in seen.part("answer_1") else prefers_good(seen)
    judged([PAIRWISE], ["poor"] * 9, ["good"] * 6 + ["poor", "poor", "odd"])
    comparison, (first, baseline) = tenbin.compare("rules", "A", "B"), tenbin.leaderboard("rules").entries
    assert (comparison.verdict, first.standing, first.level) == ("b", "best", comparison.b.level)
    assert baseline.p_value == comparison.p_value == pytest.approx(2 / 2**6)
    assert baseline.level.ci == (0.5, 0.5)
    assert "The unscored rows (1) could overturn" in cli("compare", "rules", "A", "B").stdout


def test_sides_that_never_met_are_said_to_be_compared_indirectly(endpoint, store):
    endpoint.script = prefers_good
    variants = {"A": {"answers": "a"}, "B": {"answers": "b"}, "C": {"answers": "c"}}
    run = judged([PAIRWISE | {"baseline": "C"}], row={"c": "plain"}, variants=variants)
    comparison = tenbin.compare("rules", "A", "B")
    assert "indirect" in comparison.caveats
    assert tenbin.leaderboard("rules").caveats == ("indirect",)
    assert [(duel.variant, duel.baseline, duel.wins) for duel in comparison.findings.duels] == [
        ("A", "C", 0),
        ("B", "C", 1),
    ]
    again = judged([PAIRWISE | {"baseline": "C"}], row={"c": "good"}, variants=variants)
    with pytest.raises(InputError, match="only within one run"):
        compare_sides(store, Side(run, "C"), Side(again, "B"))


def test_a_failed_baseline_is_no_win_and_resuming_mends_it(endpoint):
    def script(seen):
        return prefers_good(seen) if seen.is_judge else "good" if seen.text.startswith("is value") else "poor"

    endpoint.script = lambda seen: failure(400, "No.") if seen.text.startswith("unsure") else script(seen)
    path = write_experiment(2, judge={"model": "openai:judge", "metrics": [PAIRWISE]})
    assert [score.value for score in scores_of(tenbin.run(path), "B")] == [1, None]
    endpoint.script = script
    assert [score.value for score in scores_of(tenbin.run(path), "B")] == [1, 1]


def test_one_variant_has_nothing_to_be_set_against():
    with pytest.raises(InputError, match="needs two variants"):
        judged([PAIRWISE], variants={"A": {"answers": "a"}})


@pytest.mark.parametrize(("judge", "known"), [("gpt-4", [95, 96, 93, 95]), ("chatgpt", [80, 83, 67, 71])])
def test_llmbars_recorded_verdicts_give_its_figures(public_data, store, judge, known):
    figures = replay(public_data / "llmbar" / f"natural-{judge}.json", store)
    assert [figures[name] for name in ("original", "swapped", "both", "same winner")] == known

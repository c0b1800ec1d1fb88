import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import cohen_kappa_score

from tenbin.analysis import agreement
from tenbin.analysis.agreement import coincidences, pairs_of


def pairs(first, second, levels, questions=None):
    questions = range(len(first)) if questions is None else questions
    return pairs_of([(a, b, 1, q) for a, b, q in zip(first, second, questions, strict=True)], (levels, levels))


def width(estimate):
    return estimate.ci[1] - estimate.ci[0]


@pytest.mark.parametrize("levels", [2, 3, 5])
def test_kappa_and_spearman_equal_the_reference_implementations(levels):
    random = np.random.default_rng(levels)
    first = random.integers(levels, size=80)
    second = np.where(random.random(80) < 0.6, first, random.integers(levels, size=80))
    table = pairs(first, second, levels).table
    assert agreement.cohen_kappa(table) == pytest.approx(cohen_kappa_score(first, second, weights="quadratic"))
    assert agreement.spearman(table) == pytest.approx(stats.spearmanr(first, second).statistic)
    assert agreement.exact_share(table) == pytest.approx(np.mean(first == second))
    assert agreement.within_one_share(table) == pytest.approx(np.mean(abs(first - second) <= 1))


def test_a_grade_that_nobody_gave_keeps_its_place_on_the_scale():
    first, second = [0, 0, 1, 4, 4], [0, 1, 4, 4, 1]
    expected = cohen_kappa_score(first, second, labels=range(5), weights="quadratic")
    assert agreement.cohen_kappa(pairs(first, second, 5).table) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("observers", "levels", "alpha"),
    [
        # Krippendorff, "Computing Krippendorff's Alpha-Reliability" (2011): binary data, and ordinal data with gaps.
        (["1211111121", "2221121111"], 2, 0.095),
        (["123321412...", "1233224125.3", ".3332342251.", "12332441251."], 5, 0.815),
    ],
)
def test_alpha_equals_the_published_examples(observers, levels, alpha):
    units = [[int(value) - 1 for value in unit if value != "."] for unit in zip(*observers, strict=True)]
    table = coincidences(units, range(len(units)), levels).table
    assert agreement.krippendorff_alpha(table) == pytest.approx(alpha, abs=0.0005)


def test_false_passes_and_fails_are_shares_of_the_people_s_verdicts():
    table = np.array([[6.0, 2], [1, 9]])
    assert (agreement.false_pass_rate(table), agreement.false_fail_rate(table)) == (0.25, 0.1)


def test_what_is_undefined_is_none():
    unanimous = pairs([1] * 9, [1] * 9, 2)
    assert unanimous.estimate(agreement.cohen_kappa) is None
    assert unanimous.estimate(agreement.spearman) is None
    assert unanimous.estimate(agreement.false_pass_rate) is None
    assert pairs([], [], 2).estimate(agreement.exact_share) is None


def test_a_small_sample_without_a_disagreement_is_not_certain():
    found = pairs([0, 1] * 5, [0, 1] * 5, 2).estimate(agreement.cohen_kappa)
    assert found.value == found.ci[1] == 1
    assert found.ci[0] < 0.6


def test_more_answers_to_the_same_questions_do_not_narrow_the_interval():
    first, second = [0, 1] * 20, [0, 1] * 15 + [1, 0] * 5
    once = pairs(first, second, 2).estimate(agreement.exact_share)
    copied = pairs(first * 9, second * 9, 2, [*range(40)] * 9).estimate(agreement.exact_share)
    independent = pairs(first * 9, second * 9, 2).estimate(agreement.exact_share)
    assert width(copied) == pytest.approx(width(once), rel=0.15)
    assert width(independent) == pytest.approx(width(once) / 3, rel=0.15)

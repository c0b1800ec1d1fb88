import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from statsmodels.stats.contingency_tables import mcnemar

from benchmarks.verdict import FAMILIES, simulate
from tenbin.analysis import estimate_mean, mcnemar_p, paired_difference, questions_needed
from tenbin.analysis.paired import mcnemar_interval
from tenbin.analysis.power import mcnemar_power

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def passes(up, down, n):
    a = np.array([0] * up + [1] * (n - up), dtype=float)
    b = np.array([1] * up + [0] * down + [1] * (n - up - down), dtype=float)
    return paired_difference(a, b)


def tables(n):
    return [(up, down) for up in range(n + 1) for down in range(n + 1 - up)]


def assert_sound(difference, span=1):
    low, high = difference.ci
    assert -span <= low < high <= span
    assert low - 1e-9 <= difference.value <= high + 1e-9
    assert (low > 0 or high < 0) == (difference.p_value < 0.05) == (difference.verdict != "undecided")


@pytest.mark.parametrize("n", [1, 6, 20])
def test_every_table_has_mcnemars_p_value_and_an_interval_that_agrees(n):
    for up, down in tables(n):
        difference = passes(up, down, n)
        assert difference.p_value == pytest.approx(mcnemar([[0, up], [down, 0]], exact=True).pvalue)
        assert_sound(difference)


@pytest.mark.parametrize(
    ("up", "down", "n"),
    [(10, 5, 80), (3, 0, 80), (9, 0, 20), (1, 7, 500), (70, 2, 80), (900, 800, 10_000), (2, 18, 20)],
)
def test_the_low_end_is_the_quantile_that_defines_the_melded_interval(up, down, n):
    rng, draws, changed = np.random.default_rng(0), 400_000, up + down
    lead = 2 * rng.beta(up, down + 1, draws) - 1
    most = rng.beta(changed + 1, n - changed, draws) if changed < n else 1
    melded = lead * np.where(lead > 0, rng.beta(changed, n - changed + 1, draws), most)
    assert np.mean(melded < mcnemar_interval(up, down, n)[0]) == pytest.approx(0.025, abs=0.001)


def test_each_end_errs_at_most_half_the_time_allowed_whatever_the_truth():
    counts = np.array(tables(20))
    lows = np.array([mcnemar_interval(up, down, 20)[0] for up, down in counts])
    cells = np.column_stack([counts, 20 - counts.sum(axis=1)])
    for up, down in itertools.product(np.arange(0, 50, 3) / 50, repeat=2):
        if up + down < 1:
            assert stats.multinomial.pmf(cells, 20, [up, down, 1 - up - down])[lows > up - down].sum() <= 0.025


def test_the_interval_is_no_wider_than_it_needs_to_be():
    assert passes(0, 0, 80).ci == pytest.approx((-0.045, 0.045), abs=0.0001)
    low, high = passes(50, 40, 500).ci
    assert high - low < 1.07 * 2 * 1.96 * np.sqrt(90 - 10**2 / 500) / 500


@pytest.mark.parametrize("family", FAMILIES)
def test_false_winners_are_rare_and_intervals_cover(family):
    cases = list(FAMILIES[family]())
    for case, n in zip(cases[:: len(cases) // 6], itertools.cycle((20, 80, 500))):
        winners, gap_covered, mean_covered = simulate(case, n, draws=150)
        assert case.gap or winners <= 0.07  # 5%, and the noise of so few draws
        assert min(gap_covered, mean_covered) >= 0.92


@given(st.lists(st.tuples(*[st.one_of(st.integers(1, 5), st.floats(1, 5))] * 2), min_size=1, max_size=40))
def test_any_scores_give_sound_and_symmetric_results(pairs):
    a, b = np.array(pairs, dtype=float).T
    forward, backward = paired_difference(a, b, 1, 5), paired_difference(b, a, 1, 5)
    assert_sound(forward, span=4)
    assert forward.ci == pytest.approx((-backward.ci[1], -backward.ci[0]))
    mean = estimate_mean(a, 1, 5)
    assert 1 <= mean.ci[0] <= mean.value <= mean.ci[1] <= 5
    assert mean.ci[0] < mean.ci[1]
    assert questions_needed(forward, 0.2) > 0


def test_with_many_questions_means_are_not_much_wider_than_by_the_t_test():
    rng = np.random.default_rng(0)
    a = rng.beta(40, 5, 1000)
    b = np.minimum(a + rng.normal(0.003, 0.02, 1000), 1)
    ours, theirs = paired_difference(a, b, -1, 1), stats.ttest_rel(b, a).confidence_interval()
    assert ours.verdict == "b"
    assert np.ptp(ours.ci) < 1.3 * np.ptp(theirs)
    assert paired_difference(a, b, -np.inf, 1, higher_is_better=False).verdict == "a"
    assert np.ptp(estimate_mean(a).ci) < 1.1 * np.ptp(stats.ttest_1samp(a, 0).confidence_interval())


def test_repeats_that_all_agree_add_no_evidence():
    a, b = np.repeat([[0.0], [1.0]], [5, 15], axis=0).repeat(3, axis=1), np.ones((20, 3))
    assert paired_difference(a.mean(axis=1), b.mean(axis=1)).p_value == mcnemar_p(5, 0)


@pytest.mark.parametrize(("passed", "n"), [(0, 20), (1, 1), (13, 20), (80, 80), (431, 500)])
def test_a_rates_interval_is_clopper_pearsons(passed, n):
    rate = estimate_mean((np.arange(n) < passed).astype(float))
    assert rate.ci == pytest.approx(tuple(stats.binomtest(passed, n).proportion_ci()))


def test_power_is_that_of_the_test_itself():
    counts = np.array(tables(60))
    wins = [up > down and mcnemar_p(up, down) < 0.05 for up, down in counts]
    chances = stats.multinomial.pmf(np.column_stack([counts, 60 - counts.sum(axis=1)]), 60, [0.25, 0.05, 0.7])
    assert mcnemar_power(60, 0.3, 0.2) == pytest.approx(chances[wins].sum(), abs=1e-5)


@pytest.mark.parametrize("gap", [0.01, 0.05, 0.3, 1])
@pytest.mark.parametrize("changed", [0, 4, 16, 80])
def test_questions_needed_is_where_power_reaches_80_percent(changed, gap):
    needed = questions_needed(passes(changed // 2, changed // 2, 80), gap)
    discordance = max(changed / 80, gap)
    assert mcnemar_power(needed - 1, discordance, gap) < 0.8 <= mcnemar_power(needed, discordance, gap)


def test_with_no_discordant_pair_it_takes_enough_questions_to_expect_six():
    needed = questions_needed(passes(0, 0, 30))
    assert stats.binom.sf(5, needed - 1, 0.05) < 0.8 <= stats.binom.sf(5, needed, 0.05)

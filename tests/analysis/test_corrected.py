import numpy as np
import pytest
from scipy import stats

from tenbin.analysis.corrected import corrected_mean, labels_needed


def verdicts(random, size, rate, false_pass, false_fail):
    people = random.random(size) < rate
    wrong = random.random(size) < np.where(people, false_fail, false_pass)
    return people.astype(float), (people ^ wrong).astype(float)


def test_the_value_is_the_regression_of_labels_on_the_judge_at_the_judge_s_mean():
    people, judge = verdicts(np.random.default_rng(0), 500, 0.6, 0.4, 0.05)
    line = stats.linregress(judge[:60], people[:60])
    found = corrected_mean(people[:60], judge[:60], judge)
    assert found.weight == pytest.approx(line.slope)
    assert found.value == pytest.approx(line.intercept + line.slope * judge.mean())


@pytest.mark.parametrize("passes", [0, 3, 20, 40])
def test_with_every_question_labelled_the_interval_is_wilson_s(passes):
    people = (np.arange(40) < passes).astype(float)
    level = 2 * stats.norm.cdf(stats.t.ppf(0.975, 38)) - 1
    expected = stats.binomtest(passes, 40).proportion_ci(level, "wilson")
    assert corrected_mean(people, people, people).ci == pytest.approx(tuple(expected), abs=1e-3)


@pytest.mark.parametrize("signed", [False, True])
def test_labels_that_all_agree_leave_room_for_errors_not_yet_seen(signed):
    judge = np.zeros(1000) if signed else np.ones(1000)
    low, high = corrected_mean(judge[:30], judge[:30], judge, signed=signed).ci
    assert high - low > 0.1


@pytest.mark.parametrize("n", [30, 100])
@pytest.mark.parametrize("world", [(0.55, 0.15, 0.15), (0.9, 0.5, 0.01), (0.5, 0.08, 0), (0.7, 0.7, 0.3)])
def test_the_interval_covers_the_rate_and_the_difference(world, n):
    random, covered = np.random.default_rng(n), []
    for _ in range(500):
        (a, judge_a), (b, judge_b) = verdicts(random, 400, 0.5, 0.1, 0.1), verdicts(random, 400, *world)
        rate = corrected_mean(b[:n], judge_b[:n], judge_b).ci
        gap = corrected_mean((b - a)[:n], (judge_b - judge_a)[:n], judge_b - judge_a, signed=True).ci
        covered.append((rate[0] <= world[0] <= rate[1], gap[0] <= world[0] - 0.5 <= gap[1]))
    assert np.mean(covered, axis=0).min() >= 0.93  # 95%, less two standard errors of this simulation


def test_the_labels_said_to_be_needed_find_the_gap_about_four_times_in_five():
    random = np.random.default_rng(1)

    def trial(n):
        (a, judge_a), (b, judge_b) = (verdicts(random, 2000, rate, 0.1, 0.1) for rate in (0.5, 0.6))
        return corrected_mean((b - a)[:n], (judge_b - judge_a)[:n], judge_b - judge_a, signed=True)

    seen = trial(2000)
    needed = labels_needed(seen, 2000, 0.1)
    assert 0.72 < np.mean([trial(needed).ci[0] > 0 for _ in range(300)]) < 0.88
    assert labels_needed(seen, 100, 0.1) is None
    assert labels_needed(seen, 300, 0.1) == 300  # short of 80% power, but worth doing
    assert labels_needed(seen, 2000, 0) is None

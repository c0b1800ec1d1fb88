import numpy as np
import pytest
from scipy import stats

from benchmarks.monitor_alarms import delays, false_alarms
from tenbin.analysis.drops import Tally, fall_z, find_drops, rate_change


@pytest.mark.parametrize("table", [((3360, 2240), (200, 200)), ((5488, 112), (380, 20)), ((900, 100), (10, 9))])
def test_z_is_close_to_fishers_exact_test(table):
    exact = stats.norm.isf(stats.fisher_exact(table, alternative="greater").pvalue)
    assert fall_z(*np.array(table)[:, :, None]) == pytest.approx(exact, abs=0.1)
    assert fall_z(*np.array(table[::-1])[:, :, None]) == pytest.approx(0, abs=1e-4)


@pytest.mark.parametrize(("rate", "series"), [(0.6, 1), (0.6, 5), (0.8, 1), (0.98, 1)])
def test_few_false_alarms_and_a_drop_caught_in_two_days(rate, series):
    random = np.random.default_rng(1)
    assert false_alarms(random, rate, series, years=5) <= 1
    assert np.mean(delays(random, rate, series, trials=100) <= 48) >= 0.95


@pytest.mark.parametrize(("levels", "days"), [((9, 6, 6, 6), [10]), ((9, 6, 3, 3), [10, 20]), ((9, 5, 9, 4), [10, 30])])
def test_a_level_that_stays_low_is_one_drop_and_another_fall_is_a_second(levels, days):
    passed = np.repeat(levels, 240)
    assert [drop.last_hour // 24 for drop in find_drops(np.arange(960), passed, 10 - passed, 1)] == days


def test_the_interval_is_the_one_in_newcombes_paper():
    assert rate_change(Tally(48, 32), Tally(56, 14)).ci == pytest.approx((0.0524, 0.3339), abs=1e-4)

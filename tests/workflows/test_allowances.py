import time

import pytest

from tenbin.config import Settings
from tenbin.errors import InputError
from tenbin.records import Usage
from tenbin.store.housekeeping import delete_run
from tenbin.store.journal import Call, Entries, commit
from tenbin.store.runs import run_lock, set_state
from tenbin.workflows.allowances import allowance, limits_for, start_within_limits
from tests.experiments import MODEL
from tests.stored import stored_run


def capped(**dashboard):
    return Settings.check({"dashboard": dashboard}, "settings")


def pay(store, job, dollars, when=None):
    commit(store, job, Entries(calls=[Call(MODEL, "answer", Usage(cost=dollars), when or time.time())]))


def test_the_tightest_cap_holds_and_last_months_calls_do_not_count(store):
    assert limits_for(store, Settings(), None).budget is None
    assert [limits_for(store, capped(budget=2), wish).budget for wish in (None, 1, 3)] == [2, 1, 2]
    pay(store, "old", 100, time.time() - 32 * 86400)
    run = stored_run(store, {"A": [5]})
    pay(store, run.id, 9)
    delete_run(store, run)
    assert limits_for(store, capped(budget=2, monthly_budget=10)).budget == 1


def test_a_job_under_way_holds_its_share_of_the_month(store):
    settings = capped(budget=6, monthly_budget=10)
    with allowance(store, settings, "test", [MODEL]) as (job, first):
        pay(store, job, 1)
        with allowance(store, settings, "test", [MODEL]) as (_, second):
            assert (first.budget, second.budget) == (6, 4)
            with pytest.raises(InputError, match="no budget left"), allowance(store, settings, "test", [MODEL]):
                pass
            with allowance(store, settings, "test", ["local:free"]) as (_, free):
                assert free.budget == 0
    assert limits_for(store, capped(monthly_budget=10)).budget == 9


def test_a_background_run_holds_its_share_for_as_long_as_it_lives(store):
    settings, run = capped(monthly_budget=10), stored_run(store, {"A": [5]})
    with run_lock(store, run.id, 0):
        start_within_limits(store, settings, [MODEL], 7, lambda _: set_state(store, run.id, "running") or run)
        start_within_limits(store, settings, [MODEL], 1, lambda _: run)
        assert limits_for(store, settings).budget == 3
    assert limits_for(store, settings).budget == 10

import random
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import tenbin
from tenbin.config import dump_yaml
from tenbin.errors import InputError
from tenbin.store.monitors import list_alerts, list_monitors
from tenbin.workflows.monitoring import backlog
from tenbin.workflows.monitoring.history import change_effects, daily_history, prompt_changes, tally
from tests.endpoint import failure, verdict
from tests.experiments import MODEL
from tests.monitored import (
    CHECKLIST,
    DAY,
    HOUR,
    START,
    day,
    distinct,
    history,
    judges_manners,
    record,
    totals,
    write_log,
)


def watch(*files, **options):
    return tenbin.monitor(*files, **{"name": "live", "judge": MODEL} | options)


def test_overlapping_reordered_and_simultaneous_passes_judge_a_record_once(endpoint):
    records = distinct(120)
    whole = watch(write_log(records), name="whole", sample=0.5)
    assert 40 < whole.sampled == len(endpoint.judged) < 80
    logs = [write_log(records[:80], "a.jsonl"), write_log(random.Random(0).sample(records[40:], 80), "b.jsonl.1")]
    with ThreadPoolExecutor() as pool:
        passes = list(pool.map(lambda log: watch(log, sample=0.5), logs * 2))
    assert sum(each.new for each in passes) == sum(each.judged for each in passes) == whole.sampled
    assert totals() == {"passed": whole.sampled}
    assert watch(*logs).new == 120 - whole.sampled
    assert (totals(), len(endpoint.judged)) == ({"passed": 120}, 120)


def test_verdicts_that_come_during_a_save_are_saved_too(endpoint, monkeypatch):
    save = backlog.save_judged
    monkeypatch.setattr(backlog, "_SAVE_EVERY", 0.01)
    monkeypatch.setattr(backlog, "save_judged", lambda *arguments: (time.sleep(0.5), save(*arguments)))
    endpoint.latency, endpoint.one_at_a_time = 0.05, True
    watch(write_log(distinct(4)))
    assert totals() == {"passed": 4}


def test_identical_requests_count_apart_by_their_time_or_id(endpoint):
    watch(write_log([record(0), record(0), record(1), record(2, request_id="a"), record(2, request_id="b")]))
    assert totals() == {"passed": 4}


def test_a_spent_budget_leaves_a_fair_sample_and_the_rest_outlives_the_log(endpoint):
    first = watch(write_log(distinct(240, step=360)), budget=0.003)
    assert first.ok and first.cost <= 0.003 and 40 < first.judged < 150
    assert totals() == {"passed": first.judged, "waiting": first.waiting}
    mornings = sum(int(seen.part("question").split()[1][:-1]) < 120 for seen in endpoint.judged)
    assert 0.35 < mornings / first.judged < 0.65
    assert watch(write_log([])).judged == first.waiting
    assert (totals(), len(endpoint.judged)) == ({"passed": 240}, 240)


def test_unscored_records_are_neither_passes_nor_failures_and_are_retried(endpoint):
    endpoint.script = lambda seen: failure(400, "Too long.") if "Question 1" in seen.text else None
    log = write_log([*distinct(2), record(9, good=False), record(10, answer=None)])
    first = watch(log)
    assert not first.ok and "Too long." in next(iter(first.unscored))
    assert totals() == {"passed": 1, "failed": 1, "unscored": 1, "not_applicable": 1}
    endpoint.script = lambda seen: None
    assert watch(log).judged == 1
    assert totals() == {"passed": 2, "failed": 1, "not_applicable": 1}


def test_a_record_that_never_gets_a_verdict_is_not_paid_for_at_every_pass(endpoint):
    endpoint.script = lambda seen: "I would rather not."
    assert [len(watch(write_log(distinct(1))).unscored) for _ in range(4)] == [1, 1, 1, 0]
    assert totals() == {"unscored": 1}


def test_a_wrong_key_is_bad_input_and_loses_no_record(endpoint):
    endpoint.script = lambda seen: failure(401)
    with pytest.raises(InputError, match="OPENAI_API_KEY"):
        watch(write_log(distinct(3)))
    assert totals() == {"waiting": 3}


def test_another_judge_starts_its_own_series_and_raises_no_alert(endpoint, store):
    watch(write_log(day(0, 20), "old.jsonl"))
    assert watch(write_log(day(1, 2)), judge="openai:gpt-4o").alerts == []
    assert totals() == {"passed": 20, "failed": 180}
    new, old = list_monitors(store)[0].metrics
    assert (new.judge, old.judge) == ("openai:gpt-4o", MODEL)
    assert daily_history(store, "live", [old], "UTC", 1).trends[0].total == {"passed": 200}


def test_a_drop_exits_with_1_and_is_posted_once(endpoint, cli, store, monkeypatch):
    monkeypatch.setenv("SLACK_WEBHOOK_URL", f"{endpoint.origin}/hook")
    endpoint.script = lambda seen: judges_manners(seen) if seen.is_judge else "ok"
    Path("ops").mkdir()
    keys = {"logs": "*.jsonl", "timezone": "JST", "judge": {"model": MODEL, "metrics": [CHECKLIST]}}
    Path("ops/live.yaml").write_text(dump_yaml(keys))
    results = []
    for number, records in enumerate([[*day(0, 18), *day(1, 18), *day(2, 18)], day(3, 12), [], day(4, 12)]):
        write_log(records, f"ops/{number}.jsonl")
        results.append(cli("monitor", "ops/live.yaml", "--slack"))
    assert [result.exit_code for result in results] == [0, 1, 0, 0]
    assert "ALERT on live: manners › polite fell from 90" in results[1].stdout
    assert {alert.criterion for alert in list_alerts(store, "live")} == {"", "polite"}
    assert results[1].stdout.count("ALERT") == 1
    assert sum(seen.path == "/hook" for seen in endpoint.requests) == 1

    for log in Path("ops").glob("*.jsonl"):
        log.write_text("{}\n")
    assert cli("monitor", "ops/live.yaml", "--slack").exit_code == 2
    assert "live.yaml could not run" in endpoint.requests[-1].body["text"]


def test_a_second_criterion_that_falls_is_news(endpoint):
    def judge(seen):
        return verdict(0) if seen.part("answer") in seen.body["messages"][0]["content"] else verdict(1)

    def traffic(number, *faults):
        return [record(number * DAY + 600 * index, answer=faults[index % len(faults)]) for index in range(144)]

    endpoint.script = judge
    days = [traffic(0, "Fine."), traffic(1, "Fine.", "polite?"), traffic(2, "brief?", "polite?")]
    alerts = [watch(write_log(log), metrics=[CHECKLIST]).alerts for log in (days[0] + days[1], days[2])]
    assert [[alert.criterion for alert in each] for each in alerts] == [["polite"], ["brief"]]


def test_a_log_that_has_lost_its_passages_is_refused(endpoint):
    watch(write_log([record(0)]))
    assert watch(write_log([record(1, contexts=None)])).ok
    with pytest.raises(InputError, match="--column contexts=NAME"):
        watch(write_log([record(index, contexts=None) for index in range(20)]))


def test_days_follow_the_chosen_zone(endpoint):
    watch(write_log([record(14 * HOUR), record(16 * HOUR, good=False), record(28.5 * HOUR)]))

    def days(zone):
        found = history(zone)
        return {f"{date:%d}": tally(each).judged for date, each in zip(found.days, found.trends[0].days, strict=True)}

    assert days("UTC") == {"01": 2, "02": 1}
    assert days("Asia/Tokyo") == {"01": 1, "02": 2}
    assert days("America/New_York") == {"01": 3}  # a day of 25 hours


def test_a_rollback_is_a_change_and_a_split_of_traffic_is_one(endpoint, store):
    split = [each | {"prompt_version": "v3" if index % 2 else "v1"} for index, each in enumerate(day(3, 20))]
    versions = [*day(0, 18, prompt_version="v1"), *day(1, 10, prompt_version="v2"), *day(2, 18, prompt_version="v1")]
    metrics = watch(write_log(versions + split)).monitor.metrics
    changes = prompt_changes(store, "live")
    assert [((it.time - START) // DAY, it.old, it.new) for it in changes] == [
        (1, "v1", "v2"),
        (2, "v2", "v1"),
        (3, "v1", "v3"),
    ]
    effects = [change_effects(store, "live", metrics, changes, index)[0] for index in range(3)]
    assert [(it.before.judged, it.after.judged) for it in effects] == [(200, 200), (200, 201), (300, 100)]
    assert effects[0].change.value == pytest.approx(-0.4)


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"metrics": "answer_correctness"}, "needs a reference"),
        ({"metrics": "hit"}, "needs a reference"),
        ({"metrics": "selfcheckgpt"}, "needs a run"),
        ({"metrics": {"name": "duel", "type": "pairwise"}}, "pairwise"),
        ({"metrics": "coherence", "judge": None}, "needs a language model"),
        ({"columns": {"contexts": ""}}, "needs the retrieved passages"),
        ({"timezone": "Tokio"}, "not a time zone"),
        ({"sample": 10}, "sample"),
        ({"name": None}, "--name"),
    ],
)
def test_what_cannot_work_is_refused_before_anything_is_stored_or_paid(endpoint, store, options, complaint):
    with pytest.raises(InputError, match=complaint):
        watch(write_log(distinct(1)), **options)
    assert not endpoint.requests and not list_monitors(store)


def test_the_zone_is_kept_so_that_a_local_time_stays_one_record(endpoint):
    log = write_log([record(0, time="2026/11/1 9:00")])
    watch(log, timezone="Asia/Tokyo")
    assert watch(log).new == 0
    with pytest.raises(InputError, match="Asia/Tokyo"):
        watch(log, timezone="UTC")


def test_the_builtin_judge_needs_no_key(cli):
    passages = {"contexts": ["Employees get ten days of paid leave."], "question": "How much paid leave is there?"}
    answers = ["Employees get ten days of paid leave.", "Employees get ninety days of paid leave and a car."]
    result = cli("monitor", write_log([record(0, answer=it, **passages) for it in answers]), "--name", "live")
    assert result.exit_code == 0 and "50.0% (1/2)" in result.stdout

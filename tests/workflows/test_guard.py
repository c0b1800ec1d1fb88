import asyncio
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import tenbin
from tenbin.errors import InputError
from tenbin.models.client import Client
from tests.endpoint import HANG, failure, verdict
from tests.experiments import MODEL
from tests.monitored import CHECKLIST, judges_manners, record, totals, write_log

QUESTION, GOOD, BAD, PASSAGES = "How long?", "Ten days.", "Ninety days.", ["Ten days."]


@pytest.fixture
def guard(endpoint):
    with tenbin.Guard(judge=MODEL) as made:
        yield made


def test_pass_and_fail_with_reasons_and_nothing_stored(guard, store):
    good, bad = guard.check(QUESTION, GOOD, PASSAGES), guard.check(QUESTION, BAD, PASSAGES)
    assert good and good.passed and good.reasons == ()
    assert not bad and bad.judged and bad.reasons == ("faithfulness: Compared the texts.",)
    guard.close()
    assert not store.home.exists()


def test_what_was_not_judged_never_passes(endpoint):
    with tenbin.Guard(["coherence", "faithfulness"], judge=MODEL) as guard:
        results = [guard.check(QUESTION, GOOD), guard.check(QUESTION, " ", PASSAGES), guard.check(QUESTION, None)]
        assert results[0].reasons == ("faithfulness was not judged: No passages came with the answer.",)
        endpoint.script = lambda seen: "Looks fine to me."
        results.append(guard.regenerate("Another?", lambda _: GOOD, PASSAGES))
    assert not any(result or result.judged for result in results)
    assert len(results[-1].attempts) == 1  # a new answer would not mend the judge


def test_a_slow_judge_is_given_up_and_the_callers_loop_runs_meanwhile(endpoint):
    endpoint.script = lambda seen: HANG

    async def serve(guard):
        checking, ticks = asyncio.ensure_future(guard.acheck(QUESTION, GOOD, PASSAGES)), 0
        while not checking.done():
            await asyncio.sleep(0.01)
            ticks += 1
        return checking.result(), ticks

    with tenbin.Guard(judge=MODEL, timeout=0.5) as guard:
        result, ticks = asyncio.run(serve(guard))
    assert not result and "no verdict in 0.5 s" in result.reasons[0] and ticks > 3


def test_it_works_again_after_the_judge_refused_every_call(endpoint, guard):
    endpoint.script = lambda seen: failure(401)
    assert not guard.check(QUESTION, GOOD, PASSAGES) and not guard.check(QUESTION, GOOD, PASSAGES)
    endpoint.script = lambda seen: None
    time.sleep(1.05)
    assert guard.check(QUESTION, GOOD, PASSAGES)


@pytest.mark.parametrize("manner", ["sync", "async", "thread", "lambda"])
def test_regenerate_hands_over_the_judges_feedback(endpoint, manner):
    endpoint.script, heard = judges_manners, []

    def generate(feedback):
        heard.append((feedback, threading.current_thread() is threading.main_thread()))
        return GOOD if feedback else BAD

    async def agenerate(feedback):
        return generate(feedback)

    with tenbin.Guard(CHECKLIST, judge=MODEL) as guard:
        if manner == "sync":
            result = guard.regenerate(QUESTION, generate)
        else:
            writer = {"async": agenerate, "thread": generate, "lambda": lambda it: agenerate(it)}[manner]
            result = asyncio.run(guard.aregenerate(QUESTION, writer))
    assert result and result.answer == GOOD and [attempt.passed for attempt in result.attempts] == [False, True]
    assert heard[0] == (None, manner != "thread") and BAD in heard[1][0] and "polite: It is curt." in heard[1][0]


def test_regenerating_ends_after_n_times_and_the_callers_error_is_its_own(guard, endpoint):
    result = guard.regenerate(QUESTION, lambda _: BAD, PASSAGES, times=3)
    assert not result and (len(result.attempts), len(endpoint.judged)) == (4, 1)
    with pytest.raises(ZeroDivisionError):
        guard.regenerate(QUESTION, lambda _: 1 / 0)
    with pytest.raises(InputError, match="aregenerate"):
        guard.regenerate(QUESTION, lambda _: asyncio.sleep(0))


def test_passages_in_any_usual_form_and_a_cut_emoji(guard):
    class Document:
        def __init__(self):
            self.page_content, self.metadata = GOOD, {"source": "rules.md"}

    for contexts in (GOOD, (GOOD, "\ud83d"), [{"text": GOOD}], [Document()]):
        assert guard.check("How long \ud83d", GOOD, contexts, history=[{"role": "user", "content": "Hi"}])


def test_many_threads_and_loops_share_one_client_and_each_check_is_logged(endpoint, monkeypatch):
    clients, connect = [], Client._connect
    monkeypatch.setattr(Client, "_connect", lambda self: clients.append(self) or connect(self))

    async def ten(thread):
        checks = (guard.acheck(f"{thread} {n}?", GOOD if n % 2 else BAD, PASSAGES) for n in range(10))
        return list(map(bool, await asyncio.gather(*checks)))

    with tenbin.Guard(judge=MODEL, monitor="live") as guard, ThreadPoolExecutor(6) as pool:
        assert list(pool.map(lambda thread: asyncio.run(ten(thread)), range(6))) == [[False, True] * 5] * 6
    assert (totals(), len(clients)) == ({"passed": 30, "failed": 30}, 1)
    assert tenbin.monitor(name="live", judge=MODEL).judged == 0
    assert tenbin.monitor(write_log([record(0, question="0 1?")]), name="logs", judge=MODEL).judged == 1
    assert len(endpoint.judged) == 60


def test_a_request_is_logged_once_with_its_first_answer(endpoint):
    with tenbin.Guard(judge=MODEL, monitor="live") as guard:
        assert guard.regenerate(QUESTION, lambda feedback: GOOD if feedback else BAD, PASSAGES, prompt_version=2)
    assert totals() == {"failed": 1}


def test_a_busy_or_broken_store_fails_no_check_and_gets_them_later(endpoint, store, caplog):
    with tenbin.Guard(judge=MODEL, monitor="live") as guard:
        store.home.mkdir()
        store.path.write_text("not a database")
        assert guard.check(QUESTION, GOOD, PASSAGES)
        assert not guard.flush() and "not yet logged" in caplog.text
        store.path.unlink()
        with store.lock("store"):
            assert guard.check(QUESTION, GOOD, PASSAGES)
            assert not guard.flush(timeout=0.05)
    assert totals() == {"passed": 2}


def test_guards_share_the_steps_that_a_judge_writes(endpoint):
    endpoint.script = lambda seen: verdict(5) if seen.is_judge else '{"steps": ["Read it.", "Weigh it.", "Score it."]}'
    for _ in range(2):
        with tenbin.Guard({"name": "tone", "type": "geval", "criteria": "Is it kind?"}, judge=MODEL) as guard:
            assert guard.check(QUESTION, GOOD)
    assert len(endpoint.requests) - len(endpoint.judged) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="it forks")
def test_a_forked_worker_judges_and_a_program_that_just_ends_has_logged(endpoint):
    Path("service.py").write_text(f"""
import os, tenbin
guard = tenbin.Guard(judge={MODEL!r}, monitor="live")
assert guard.check("Before?", "a", ["a"])
child = os.fork()
assert guard.check(f"After {{child}}?", "a", ["a"])
if child:
    assert os.wait()[1] == 0
""")
    ended = subprocess.run([sys.executable, "-Wignore", "service.py"], capture_output=True, text=True, timeout=120)
    assert (ended.returncode, ended.stderr) == (0, "")
    assert totals() == {"passed": 3}

"""Real processes that are interrupted, killed, starved of disk or run side by side."""

import resource
import signal
import subprocess
import sys
import time

import pytest

import tenbin
from tenbin.runs import Limits, plan_file, request_stop, resume_in_background, run_in_background
from tenbin.store import get_run, list_runs
from tests.experiments import write_experiment


def start(file, **options):
    command = [sys.executable, "-m", "tenbin", "run", file, "--concurrency", "4"]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, **options)


def wait_until(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.15)


@pytest.mark.parametrize(("sent", "exit_code"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_an_interrupted_run_is_finished_without_paying_again(endpoint, store, sent, exit_code):
    endpoint.latency = 0.2
    file = write_experiment(40)
    process = start(file, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler))
    wait_until(lambda: len(endpoint.answered) >= 60)
    assert list_runs(store)[0].state == "running"
    process.send_signal(sent)
    assert "Traceback" not in process.communicate()[1]
    assert process.returncode == exit_code
    (dead,) = list_runs(store)
    assert dead.state == "interrupted"
    endpoint.latency = 0
    finished = tenbin.run(file)
    assert (finished.id, finished.complete, finished.answered) == (dead.id, True, 80)
    assert len(endpoint.requests) <= 160 + 4 * 4


def test_a_full_disk_stops_the_spending_and_loses_nothing_stored(endpoint, store):
    tenbin.run(write_experiment(1, name="earlier"))
    endpoint.latency = 0.1
    file = write_experiment(100)
    process = start(file)
    wait_until(lambda: len(endpoint.answered) >= 60)
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (100, 100))
    message = process.communicate()[1]
    assert process.returncode == 1
    assert "Check that the disk has room" in message
    assert "Traceback" not in message
    endpoint.latency = 0
    assert tenbin.run(file).complete
    assert len(endpoint.requests) < 400 + 100
    assert all(run.complete for run in list_runs(store))


def test_runs_side_by_side_with_a_reader_all_finish(endpoint, store):
    endpoint.latency = 0.05
    other = write_experiment(20, name="other", file="other.yaml", defaults={"model": "openai:gpt-4o"})
    same = write_experiment(20)
    processes = [start(file) for file in (other, same, same)]
    wait_until(lambda: list_runs(store) and all(process.poll() is not None for process in processes))
    assert [process.returncode for process in processes] == [0, 0, 0]
    assert [run.complete for run in list_runs(store)] == [True] * 3
    assert sum(seen.body["model"] == "gpt-4o-mini" and not seen.is_judge for seen in endpoint.requests) == 40


def test_a_background_run_stops_on_request_and_resumes(endpoint, store):
    endpoint.latency = 0.1
    plan = plan_file(write_experiment(50))
    run = run_in_background(store, plan, Limits(concurrency=2))
    assert run_in_background(store, plan, Limits()).id == run.id
    wait_until(lambda: endpoint.answered)
    request_stop(store, run)
    wait_until(lambda: get_run(store, run.id).state == "stopped")
    endpoint.latency = 0
    resume_in_background(store, get_run(store, run.id), Limits())
    wait_until(lambda: get_run(store, run.id).complete)
    assert len(endpoint.requests) == 200

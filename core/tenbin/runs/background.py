"""Runs in a process of their own, which outlives the page that started it."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from typing import TypeVar

from tenbin.config import load_settings
from tenbin.errors import TenbinError
from tenbin.models.gateway import Limits, check_models
from tenbin.runs.lifecycle import resumable_plan, resumable_run, start_run
from tenbin.runs.plan import Plan
from tenbin.runs.steps import write_steps
from tenbin.store import Run, Store, get_run
from tenbin.store.runs import new_run_id
from tenbin.store.tunings import Tuning

Job = TypeVar("Job", Run, Tuning)


def run_in_background(store: Store, plan: Plan, limits: Limits, *, fresh: bool = False) -> Run:
    """As `run_plan`, but returns as soon as the run is under way."""
    settings = load_settings()
    check_models(plan.models, settings, limits)
    new_id = new_run_id()
    plan, limits = write_steps(store, plan, settings, new_id, limits)
    with store.lock("launch"):  # a double click starts one run
        earlier = resumable_run(store, plan, settings, fresh=fresh)
        run_id = earlier.id if earlier else new_id
        if not earlier:
            start_run(store, plan, settings, run_id, fresh=fresh)
        return _launch(store, run_id, limits)


def resume_in_background(store: Store, run: Run, limits: Limits) -> Run:
    resumable_plan(store, run, load_settings(), limits)
    with store.lock("launch"):
        return _launch(store, run.id, limits)


def _launch(store: Store, run_id: str, limits: Limits) -> Run:
    return launch(store, ["resume", run_id], limits, lambda: get_run(store, run_id))


def launch(store: Store, arguments: Sequence[str], limits: Limits, look: Callable[[], Job]) -> Job:
    """Start `tenbin ARGUMENTS`, and wait until `look` shows that it has taken up its job."""
    before = look()
    if before.state == "running":
        return before
    options: list[str] = [f"--{name}={value}" for name, value in vars(limits).items() if value is not None]
    log_path = store.home / "background.log"
    with log_path.open("ab") as log:
        process = subprocess.Popen(
            # -P keeps the working folder, which may hold users' files, off the import path.
            [sys.executable, "-P", "-m", "tenbin", arguments[0], *options, *arguments[1:]],
            env=os.environ | {"TENBIN_HOME": str(store.home)},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=log,
            start_new_session=True,
        )
    threading.Thread(target=process.wait, daemon=True).start()
    while True:
        time.sleep(0.1)
        ended = process.returncode is not None
        run = look()
        if run.state == "running" or run.updated != before.updated:
            return run
        if ended:
            raise TenbinError("The run could not be started. {path} says why.", path=log_path)

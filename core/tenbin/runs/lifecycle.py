"""Starting, resuming and stopping runs."""

from contextlib import suppress
from pathlib import Path

from filelock import Timeout

from tenbin.config import Settings, load_settings
from tenbin.digest import digest
from tenbin.errors import InputError, RunStopped, SetupError, TenbinError
from tenbin.models.gateway import Gateway, Limits, check_models, identity
from tenbin.records import Progress, no_progress
from tenbin.runs.answering import Answerer
from tenbin.runs.execute import Execution
from tenbin.runs.plan import Plan, plan_stored
from tenbin.runs.steps import write_steps
from tenbin.store import Run, Store, get_run, list_runs
from tenbin.store.journal import settled_cells
from tenbin.store.runs import create_run, new_run_id, run_lock, set_dropped, set_state, stop_flag
from tenbin.sync import run_sync

_NO_LIMITS = Limits()


def fingerprint(plan: Plan, settings: Settings) -> str:
    """Equal for two runs with identical inputs. The name is left out, so that a renamed run still resumes."""
    spec = plan.spec.model_dump(mode="json", exclude={"experiment": {"name"}})
    # A run that went on after its function was edited would pass off old answers as the new code's.
    places = [Path(each.python.function.rpartition(":")[0]) for each in plan.variants.values() if each.python]
    code = [place.read_bytes().hex() for place in places if place.is_file() and not plan.answers_from]
    return digest(spec, [identity(model, settings) for model in plan.models], *code)


def resumable_run(store: Store, plan: Plan, settings: Settings, *, fresh: bool) -> Run | None:
    """The latest run with these very inputs, if it is unfinished."""
    wanted = fingerprint(plan, settings)
    run = next((run for run in list_runs(store, plan.experiment.name) if run.fingerprint == wanted), None)
    if run is None or run.complete:
        return None
    # Asking afresh goes on only with an attempt to do so that was cut short.
    return None if fresh and not (run.spec.fresh and run.state != "finished") else run


def start_run(store: Store, plan: Plan, settings: Settings, run_id: str, *, fresh: bool) -> None:
    spec = plan.spec.model_copy(update={"fresh": fresh})
    create_run(store, run_id, fingerprint(plan, settings), spec, plan.questions, plan.corpora)
    if plan.answers_from:
        set_dropped(store, run_id, get_run(store, plan.answers_from).dropped)


def run_plan(
    store: Store, plan: Plan, limits: Limits = _NO_LIMITS, *, fresh: bool = False, progress: Progress = no_progress
) -> Run:
    """Resume the unfinished run with these inputs, or start a new one. A wrong key or model raises SetupError."""
    settings = load_settings()
    check_models(plan.models, settings, limits)
    new_id = new_run_id()
    plan, limits = write_steps(store, plan, settings, new_id, limits)
    # A second process with the same inputs waits, and then finds every reply in the cache.
    turn = store.lock(f"inputs-{fingerprint(plan, settings)}")
    try:
        turn.acquire(timeout=0)
    except Timeout:
        progress("Waiting for an identical run", 0, 1)
        turn.acquire()
    try:
        earlier = resumable_run(store, plan, settings, fresh=fresh)
        run_id = earlier.id if earlier else new_id
        with run_lock(store, run_id, timeout=-1):
            if not earlier:
                start_run(store, plan, settings, run_id, fresh=fresh)
            return _execute(store, plan, settings, get_run(store, run_id), limits, progress)
    finally:
        turn.release()


def resume_run(store: Store, run: Run, limits: Limits = _NO_LIMITS, progress: Progress = no_progress) -> Run:
    """Go on with a run from the inputs that it stored."""
    try:
        with run_lock(store, run.id, timeout=2):
            settings = load_settings()
            return _execute(store, resumable_plan(store, run, settings, limits), settings, run, limits, progress)
    except Timeout:
        raise InputError("Run {run} is running already.", run=run.id) from None


def resumable_plan(store: Store, run: Run, settings: Settings, limits: Limits) -> Plan:
    plan = plan_stored(store, run)
    check_models(plan.models, settings, limits)
    if fingerprint(plan, settings) != run.fingerprint:
        raise InputError(
            "A rubric, model or endpoint has changed since run {run} began, and its scores cannot be mixed with new "
            "ones. Start a new run.",
            run=run.id,
        )
    return plan


def request_stop(store: Store, run: Run) -> None:
    """The run's process finishes the calls in flight, stores them and ends."""
    stop_flag(store, run.id).touch()


def _execute(store: Store, plan: Plan, settings: Settings, run: Run, limits: Limits, progress: Progress) -> Run:
    async def fill() -> RunStopped | None:
        async with Gateway(store, settings, run.id, limits, fresh=run.spec.fresh) as gateway:
            execution = Execution(plan, gateway, Answerer(gateway, plan.corpora, progress), progress, settled)
            if plan.experiment.race and not plan.answers_from:
                await execution.race()
            else:
                await execution.fill(list(plan.variants), range(len(plan.questions)))
            return gateway.stop.reason

    stop_flag(store, run.id).unlink(missing_ok=True)
    settled = settled_cells(store, run.id) if run.answered else set()
    if run.state != "running":
        set_state(store, run.id, "running")
    try:
        stopped = run_sync(fill())
    except TenbinError as error:
        with suppress(TenbinError):  # the store itself may be what failed
            set_state(store, run.id, "stopped", str(error))
        raise
    set_state(store, run.id, "stopped" if stopped else "finished", str(stopped) if stopped else None)
    if isinstance(stopped, SetupError):
        raise stopped
    return get_run(store, run.id)

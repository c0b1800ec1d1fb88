"""Proposing, racing and confirming within one budget. Each step is stored, so a tuning goes on where it stopped."""

from contextlib import suppress
from dataclasses import replace

from filelock import Timeout

from tenbin.config import load_settings
from tenbin.config.paths import without_paths
from tenbin.digest import digest
from tenbin.errors import InputError, RunStopped, SetupError, TenbinError
from tenbin.models.budget import BudgetSpent, is_budget_stop
from tenbin.models.gateway import Gateway, check_models
from tenbin.records import Progress, no_progress
from tenbin.runs import Limits, Plan, resume_run
from tenbin.runs.background import launch
from tenbin.runs.lifecycle import start_run
from tenbin.store import Run, Store, find_run, get_run, list_runs
from tenbin.store.journal import cost_of_job
from tenbin.store.runs import new_run_id, run_lock, stop_flag
from tenbin.store.tunings import Proposal, Tuning, find_tuning, other_trials, record_trial, save_tuning
from tenbin.sync import run_sync
from tenbin.workflows.compare import Side, compare_sides
from tenbin.workflows.tuning.costs import kept_back
from tenbin.workflows.tuning.order import FEWEST_QUESTIONS, PROPOSALS, Order, read_order
from tenbin.workflows.tuning.outcome import Outcome, race_leader, read_outcome
from tenbin.workflows.tuning.proposing import propose


def tune(
    experiment: str,
    variant: str,
    *,
    run: str | None = None,
    metric: str | None = None,
    model: str | None = None,
    proposals: int = PROPOSALS,
    seed: int = 0,
    budget: float | None = None,
    concurrency: int | None = None,
    progress: Progress = no_progress,
) -> Outcome:
    """Look for a better prompt for a variant of an experiment's run (by default the latest), or go on looking.

    `Outcome.better` is true only for a significant win on questions that the proposing `model` never saw.
    """
    store = Store()
    order = read_order(store, Side(find_run(store, experiment, run), variant), metric, model, proposals, seed)
    return run_tuning(store, order, Limits(budget, concurrency), progress)


def run_tuning(store: Store, order: Order, limits: Limits, progress: Progress = no_progress) -> Outcome:
    check_models(order.models, load_settings(), limits)
    try:
        with run_lock(store, order.tuning.id, timeout=2):
            return _Stages(store, order, limits, progress).run()
    except Timeout:
        raise _running_already() from None


def tune_in_background(store: Store, order: Order, limits: Limits) -> Tuning:
    """As `run_tuning` in a process of its own. It returns as soon as that is under way."""
    check_models(order.models, load_settings(), limits)
    tuning = order.tuning
    wish = {"run": tuning.source, "metric": tuning.metric, "model": tuning.model, "proposals": tuning.count}
    options = [f"--{name}={value}" for name, value in (wish | {"seed": tuning.seed}).items()]

    def look() -> Tuning:
        return find_tuning(store, tuning.id) or tuning

    with store.lock("launch"):
        if look().state == "running":
            raise _running_already()
        return launch(store, ["tune", *options, "--", order.run.experiment, tuning.variant], limits, look)


def stop_tuning(store: Store, tuning: Tuning) -> None:
    for job in tuning.jobs:
        stop_flag(store, job).touch()


def _running_already() -> InputError:
    return InputError("This tuning is running already.")


class _Stages:
    def __init__(self, store: Store, order: Order, limits: Limits, progress: Progress) -> None:
        self._store = store
        self._order = order
        self._limits = limits
        self._progress = progress
        self._tuning = find_tuning(store, order.tuning.id) or order.tuning
        self._forget_deleted_runs()
        self._paid_before = self._paid()

    def run(self) -> Outcome:
        stop_flag(self._store, self._tuning.id).unlink(missing_ok=True)
        self._save(state="running", message=None)
        try:
            self._advance()
        except TenbinError as error:
            with suppress(TenbinError):  # the store itself may be what failed
                self._save(state="stopped", message=without_paths(str(error)))
            if isinstance(error, SetupError) or not isinstance(error, RunStopped):
                raise
        else:
            self._save(state="finished")
        if outcome := read_outcome(self._store, self._tuning):
            return outcome
        raise TenbinError("A run of this tuning was deleted meanwhile. Start the tuning again.")

    def _advance(self) -> None:
        if not self._tuning.proposals:
            self._propose()
        if self._tuning.racers and not (self._tuning.race and self._tuning.winner):
            self._race()
        for racer in self._tuning.racers:
            if racer.name == self._tuning.winner:
                self._confirm(racer)

    def _propose(self) -> None:
        limits = self._limits_before_confirming([self._order.stand_in(0)])

        async def ask() -> list[Proposal]:
            async with Gateway(self._store, load_settings(), self._tuning.id, limits) as gateway:
                return await propose(gateway, self._order)

        self._progress("Proposing", 0, 1)
        try:
            proposals = run_sync(ask())
        except BudgetSpent:
            raise self._out_of_budget() from None
        self._progress("Proposing", 1, 1)
        if all(proposal.dropped == "failed" for proposal in proposals):
            raise RunStopped(
                "No proposal came from {model}. Try again, or choose another model to propose. {cause}",
                model=self._tuning.model,
                cause=proposals[0].detail,
            )
        self._save(proposals=tuple(proposals))

    def _race(self) -> None:
        """A race that has used its share of the budget ends with its leader, if that is a proposal."""
        racers, earlier = self._tuning.racers, self._tuning.race
        retrying = earlier is not None and get_run(self._store, earlier).state == "finished"
        race = self._execute("race", "Racing", self._order.race(racers), self._limits_before_confirming(racers))
        leader = race_leader(self._store, race, FEWEST_QUESTIONS)
        if race.message and not (is_budget_stop(race.message) and leader not in (None, self._tuning.variant)):
            raise self._stop_of(race.message)
        # The original's answers are cached, so an outage hits only its rivals. What fails twice counts against them.
        doubtful = leader == self._tuning.variant and race.unscored > race.answered / 10 and not retrying
        if leader is None or doubtful:
            raise RunStopped(
                "Too few answers of the race could be scored to choose a winner. Resuming retries them; "
                "run {run} has the causes.",
                run=race.id,
            )
        self._save(winner=self._tuning.winner or leader)

    def _confirm(self, winner: Proposal) -> None:
        plan, keys = self._order.confirmation(winner), self._order.untouched_keys
        if not self._tuning.confirmation:
            trial = digest(list(plan.variants.values()), self._tuning.metric)
            self._save(earlier_uses=len(other_trials(self._store, self._tuning.id, keys) - {trial}))
            record_trial(self._store, self._tuning.id, trial, keys)
        run = self._execute("confirmation", "Confirming", plan, self._left())
        if run.message:
            raise self._stop_of(run.message)
        try:
            compare_sides(self._store, Side(run, self._tuning.variant), Side(run, self._tuning.tuned))
        except InputError as nothing_paired:
            raise RunStopped("{cause}", cause=nothing_paired) from None

    def _execute(self, field: str, stage: str, plan: Plan, limits: Limits) -> Run:
        """The run is stored before it starts, so that a page can follow it and stop it."""
        if not (run_id := getattr(self._tuning, field)):
            start_run(self._store, plan, load_settings(), run_id := new_run_id(), fresh=False)
            self._save(**{field: run_id})

        def advance(name: str, done: int, total: int) -> None:
            if stop_flag(self._store, self._tuning.id).exists():  # asked before this run was listening
                stop_tuning(self._store, self._tuning)
            self._progress(f"{stage}: {name.lower()}", done, total)

        run = get_run(self._store, run_id)
        return run if run.complete else resume_run(self._store, run, limits, advance)

    def _limits_before_confirming(self, racers: list[Proposal]) -> Limits:
        left = self._left()
        if left.budget is None:
            return left
        needed = kept_back(self._store, self._order, racers)
        if needed and needed >= left.budget:
            raise RunStopped(
                "Confirming a winner needs about ${needed} kept back, and the budget has ${left} left. "
                "Resume with a larger budget: nothing is paid for twice.",
                needed=f"{needed:.3g}",
                left=f"{left.budget:.3g}",
            )
        return replace(left, budget=left.budget - needed)

    def _left(self) -> Limits:
        budget = self._limits.budget
        return self._limits if budget is None else replace(self._limits, budget=max(0, budget - self._spent()))

    def _stop_of(self, message: str) -> RunStopped:
        return self._out_of_budget() if is_budget_stop(message) else RunStopped("{cause}", cause=message)

    def _out_of_budget(self) -> RunStopped:
        """A stage's own message would name only its share."""
        return RunStopped(
            "The budget of ${cap} does not cover the tuning and its confirmation; ${spent} is spent. "
            "Resume with a larger budget: nothing is paid for twice.",
            cap=f"{self._limits.budget:g}",
            spent=f"{self._spent():.3g}",
        )

    def _spent(self) -> float:
        return self._paid() - self._paid_before

    def _paid(self) -> float:
        return sum(cost_of_job(self._store, job) for job in self._tuning.jobs)

    def _forget_deleted_runs(self) -> None:
        """They are then made again, from the cache."""
        stored = {run.id for run in list_runs(self._store)}
        gone = [field for field in ("race", "confirmation") if getattr(self._tuning, field) not in stored]
        self._tuning = self._tuning.model_copy(update=dict.fromkeys(gone))

    def _save(self, **changes: object) -> None:
        self._tuning = save_tuning(self._store, self._tuning.model_copy(update=changes))

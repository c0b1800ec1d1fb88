"""Runs: their inputs, state and totals."""

import json
import secrets
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal

from filelock import FileLock, Timeout

from tenbin.config import Experiment, Variant
from tenbin.config.paths import without_paths
from tenbin.errors import InputError, unknown_name
from tenbin.records import Document, MetricInfo, Question, Record
from tenbin.store.database import Store, insert, json_text
from tenbin.store.inputs import save_corpus, save_questions

# finished: every row was tried. stopped: it ended early, and `message` says why. interrupted: its process died.
State = Literal["running", "finished", "stopped", "interrupted"]


class RunSpec(Record):
    """The exact inputs of a run."""

    experiment: Experiment  # as it was written
    variants: dict[str, Variant]  # resolved
    metrics: tuple[MetricInfo, ...]
    dataset: str
    size: int  # the number of questions
    corpora: dict[str, str]  # content hashes, by the variants' `corpus`
    fresh: bool = False
    answers_from: str | None = None  # the run whose answers this one judges again

    @property
    def repeats(self) -> int:
        return self.experiment.repeats

    def metric(self, name: str | None = None) -> MetricInfo:
        """The metric of this name; by default the first one listed."""
        for metric in self.metrics:
            if name in (None, metric.name):
                return metric
        raise unknown_name("metric", str(name), [metric.name for metric in self.metrics])


class Run(Record):
    id: str
    experiment: str
    fingerprint: str
    spec: RunSpec
    started: float  # Unix time
    updated: float  # changes whenever its rows do, so it serves as a cache key
    state: State
    message: str | None
    adaptations: tuple[str, ...]  # parameters that an endpoint refused, and what was done instead
    dropped: dict[str, int]  # variants that left a race, with the number of questions they had seen
    answered: int
    unscored: int  # scores that were tried and could not be had
    calls: int
    cost: float | None  # what this run paid; None where a price is unknown

    @property
    def planned(self) -> int:
        """The number of answers in the whole run."""
        return self.spec.repeats * sum(self.dropped.get(name, self.spec.size) for name in self.spec.variants)

    @property
    def complete(self) -> bool:
        return self.state == "finished" and not self.unscored


def new_run_id() -> str:
    return secrets.token_hex(4)


def create_run(
    store: Store,
    run_id: str,
    fingerprint: str,
    spec: RunSpec,
    questions: Sequence[Question],
    corpora: Mapping[str, Sequence[Document]],
) -> None:
    now = time.time()
    written = spec.model_dump(mode="json") | {"experiment": spec.experiment.given()}
    row = {
        "id": run_id,
        "experiment": spec.experiment.name,
        "fingerprint": fingerprint,
        "spec": json_text(written),
    }
    state = {"started": now, "updated": now, "state": "running", "adaptations": [], "dropped": "{}"}
    with store.write() as connection:
        save_questions(connection, spec.dataset, questions)
        for name, documents in corpora.items():
            save_corpus(connection, spec.corpora[name], documents)
        insert(connection, "runs", [row | state])


def set_state(store: Store, run_id: str, state: State, message: str | None = None) -> None:
    with store.write() as connection:
        connection.execute(
            "UPDATE runs SET state = ?, message = ?, updated = ? WHERE id = ?",
            [state, message and without_paths(message), time.time(), run_id],
        )


def set_dropped(store: Store, run_id: str, dropped: Mapping[str, int]) -> None:
    with store.write() as connection:
        connection.execute(
            "UPDATE runs SET dropped = ?, updated = ? WHERE id = ?", [json_text(dropped), time.time(), run_id]
        )


def run_lock(store: Store, run_id: str, timeout: float) -> FileLock:
    """Held by the process that executes the run: a free lock on a running run means that it died."""
    return store.lock(f"run-{run_id}", timeout)


def stop_flag(store: Store, run_id: str) -> Path:
    """The file whose presence asks the run's process to stop."""
    return store.home / "locks" / f"run-{run_id}.stop"


def list_runs(store: Store, experiment: str | None = None) -> list[Run]:
    """Newest first."""
    return _select(store, "true") if experiment is None else _select(store, "experiment = ?", experiment)


def get_run(store: Store, run_id: str) -> Run:
    if found := _select(store, "id = ?", run_id):
        return found[0]
    raise InputError("There is no run '{run}'. `tenbin runs` lists them.", run=run_id)


def find_run(store: Store, experiment: str, run_id: str | None = None) -> Run:
    """The named run of an experiment, by default its latest."""
    runs = {run.id: run for run in list_runs(store, experiment)}
    if not runs:
        if names := [name for (name,) in store.rows("SELECT DISTINCT experiment FROM runs ORDER BY 1")]:
            raise unknown_name("experiment", experiment, names)
        raise InputError("{home} holds no runs yet. Start one with `tenbin run FILE`.", home=store.home)
    if run_id is not None and run_id not in runs:
        raise unknown_name("run", run_id, runs)
    return runs[run_id or next(iter(runs))]


def _select(store: Store, condition: str, *parameters: object) -> list[Run]:
    with store.read() as connection:
        result = connection.execute(
            f"""WITH chosen AS (SELECT * FROM runs WHERE {condition})
            SELECT chosen.*, coalesce(answered, 0) AS answered, coalesce(unscored, 0) AS unscored,
                   coalesce(calls, 0) AS calls, CASE WHEN unpriced THEN NULL ELSE coalesce(paid, 0) END AS cost
            FROM chosen
            LEFT JOIN (SELECT run AS id, count(*) AS answered FROM answers GROUP BY run) USING (id)
            LEFT JOIN (SELECT run AS id, count(*) AS unscored FROM scores WHERE status = 'unscored' GROUP BY run)
                USING (id)
            LEFT JOIN (SELECT run AS id, count(*) AS calls, sum(cost) AS paid, bool_or(cost IS NULL) AS unpriced
                       FROM calls GROUP BY run) USING (id)
            ORDER BY updated DESC""",
            parameters,
        )
        names = [name for name, *_ in result.description]
        rows = [dict(zip(names, row, strict=True)) for row in result.fetchall()]
        # Checked inside the store's lock, so that a run cannot finish between the query and the check.
        for row in rows:
            if row["state"] == "running" and not is_alive(store, row["id"]):
                row["state"] = "interrupted"
    return [Run(**row | {key: json.loads(row[key]) for key in ("spec", "dropped")}) for row in rows]


def is_alive(store: Store, run_id: str) -> bool:
    try:
        with run_lock(store, run_id, timeout=0):
            return False
    except Timeout:
        return True

"""Tunings: what each asked for, how far it has come, and which untouched questions it used."""

import time
from collections.abc import Collection
from typing import Literal

from tenbin.records import Record
from tenbin.store.database import Store, among, json_text
from tenbin.store.runs import State, is_alive

TUNED = "-tuned"
Cause = Literal["variables", "repeat", "pasted", "failed"]


class Proposal(Record):
    name: str  # of its variant in the race
    system: str | None = None
    prompt: str = ""
    idea: str = ""  # what the proposer meant to mend
    dropped: Cause | None = None
    detail: str = ""  # the variables, the repeated variant, the pasted text or the failure


class Tuning(Record):
    id: str
    source: str  # the run that it began from
    variant: str
    metric: str
    model: str  # the proposer
    count: int
    seed: int
    sizes: tuple[int, int]  # the questions in the tuning part and in the untouched one
    state: State = "running"
    message: str | None = None
    updated: float = 0
    proposals: tuple[Proposal, ...] = ()
    race: str | None = None  # a run
    winner: str | None = None  # a variant of the race
    confirmation: str | None = None  # a run
    earlier_uses: int = 0  # other prompts that had met an original on the untouched questions

    @property
    def tuned(self) -> str:
        """The winner's name in the confirmation."""
        return self.variant + TUNED

    @property
    def racers(self) -> list[Proposal]:
        return [proposal for proposal in self.proposals if not proposal.dropped]

    @property
    def jobs(self) -> list[str]:
        return [job for job in (self.id, self.race, self.confirmation) if job]


def save_tuning(store: Store, tuning: Tuning) -> Tuning:
    tuning = tuning.model_copy(update={"updated": time.time()})
    row = [tuning.updated, json_text(tuning), tuning.id]
    with store.write() as connection:
        if not connection.execute("UPDATE tunings SET updated = ?, tuning = ? WHERE id = ?", row).fetchall()[0][0]:
            connection.execute("INSERT INTO tunings (updated, tuning, id) VALUES (?, ?, ?)", row)
    return tuning


def find_tuning(store: Store, tuning_id: str) -> Tuning | None:
    return next(iter(_select(store, "id = ?", tuning_id)), None)


def tunings_of(store: Store, run_id: str) -> list[Tuning]:
    """Those that began from this run or made it, newest first."""
    return _select(store, "? IN (tuning ->> 'source', tuning ->> 'race', tuning ->> 'confirmation')", run_id)


def record_trial(store: Store, tuning_id: str, trial: str, untouched: Collection[str]) -> None:
    with store.write() as connection:
        connection.execute(
            """UPDATE tunings SET trial = ?, untouched = from_json(?, '["VARCHAR"]') WHERE id = ?""",
            [trial, json_text(list(untouched)), tuning_id],
        )


def other_trials(store: Store, tuning_id: str, untouched: Collection[str]) -> set[str]:
    """The trials that other tunings held on any of these questions."""
    rows = store.rows(
        """SELECT trial FROM tunings WHERE id <> ? AND list_has_any(untouched, from_json(?, '["VARCHAR"]'))""",
        tuning_id,
        json_text(list(untouched)),
    )
    return {trial for (trial,) in rows}


def cost_of_tuning(store: Store, tuning: Tuning) -> float | None:
    """US dollars; None where a price is unknown."""
    [(paid, unpriced)] = store.rows(
        f"SELECT coalesce(sum(cost), 0), bool_or(cost IS NULL) FROM calls WHERE {among('run')}", json_text(tuning.jobs)
    )
    return None if unpriced else float(paid)


def _select(store: Store, condition: str, value: str) -> list[Tuning]:
    with store.read() as connection:
        query = f"SELECT tuning FROM tunings WHERE {condition} ORDER BY updated DESC"
        found = [Tuning.model_validate_json(text) for (text,) in connection.execute(query, [value]).fetchall()]
        # Checked inside the store's lock, so that a tuning cannot finish between the query and the check.
        return [
            tuning.model_copy(update={"state": "interrupted"})
            if tuning.state == "running" and not is_alive(store, tuning.id)
            else tuning
            for tuning in found
        ]

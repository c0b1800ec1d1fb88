"""What a job has produced since its last commit, written as one transaction."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field

from pydantic_core import to_json

from tenbin.config.paths import without_paths
from tenbin.records import Cell, Usage
from tenbin.store.database import Connection, Store, among, insert, json_text


@dataclass(frozen=True)
class Call:
    model: str
    purpose: str
    usage: Usage
    time: float = field(default_factory=time.time)


@dataclass
class Entries:
    cells: list[Cell] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    cached: dict[str, str] = field(default_factory=dict)
    adaptations: set[str] = field(default_factory=set)

    def __bool__(self) -> bool:
        return any(vars(self).values())

    def absorb(self, other: "Entries") -> None:
        self.cells += other.cells
        self.calls += other.calls
        self.cached |= other.cached
        self.adaptations |= other.adaptations


def commit(store: Store, run_id: str, entries: Entries) -> None:
    now = time.time()
    calls = [
        {"run": run_id, "time": call.time, "model": call.model, "purpose": call.purpose, **dict(call.usage)}
        for call in entries.calls
    ]
    cached = [{"key": key, "run": run_id, "time": now, "value": value} for key, value in entries.cached.items()]
    with store.write() as connection:
        insert(connection, "calls", calls)
        insert(connection, "cache", cached)
        if entries.cells:
            _replace_cells(connection, run_id, entries.cells)
        connection.execute(
            """UPDATE runs SET updated = ?, adaptations =
               list_sort(list_distinct(adaptations || from_json(?, '["VARCHAR"]'))) WHERE id = ?""",
            [now, json_text(entries.adaptations), run_id],
        )


def _replace_cells(connection: Connection, run_id: str, cells: Sequence[Cell]) -> None:
    keys = json_text([f"{cell.position} {cell.repeat} {cell.variant}" for cell in cells])
    positions = [cell.position for cell in cells]
    for table in ("answers", "scores"):
        connection.execute(
            f"""DELETE FROM {table} WHERE run = ? AND position BETWEEN ? AND ?
                AND {among("concat_ws(' ', position, repeat, variant)")}""",
            [run_id, min(positions), max(positions), keys],
        )
    answers, scores = [], []
    for cell in cells:
        key = {"run": run_id, "variant": cell.variant, "position": cell.position, "repeat": cell.repeat}
        answer = cell.answer
        contexts = None if answer.contexts is None else to_json(answer.contexts, exclude_none=True).decode()
        # Failures are shown to viewers, and go into reports and exports.
        error = answer.error and without_paths(answer.error)
        answers.append(key | {"text": answer.text, "contexts": contexts, "error": error, **dict(answer.usage)})
        for metric, score in cell.scores.items():
            details = json_text(score.details) if score.details else None
            reason = without_paths(score.reason) if score.status == "unscored" else score.reason
            scores.append(key | dict(score) | {"metric": metric, "reason": reason, "details": details})
    insert(connection, "answers", answers)
    insert(connection, "scores", scores)


def settled_cells(store: Store, run_id: str) -> set[tuple[str, int, int]]:
    """The (variant, position, repeat) that a resumed run need not try again."""
    return set(
        store.rows(
            """SELECT variant, position, repeat FROM scores WHERE run = ?
               GROUP BY ALL HAVING bool_and(status <> 'unscored')""",
            run_id,
        )
    )


def cost_of_job(store: Store, job: str) -> float:
    """What the calls with a known price have cost, in US dollars."""
    return float(store.rows("SELECT coalesce(sum(cost), 0) FROM calls WHERE run = ?", job)[0][0])

"""Notes on a run's questions, and decisions on comparisons."""

import secrets
import time
from typing import Literal, NamedTuple

from tenbin.errors import InputError
from tenbin.store.database import Store, among, json_text

Choice = Literal["a", "b", "open"]
VariantOfRun = tuple[str, str]  # a run's id and a variant's name


class Note(NamedTuple):
    id: str
    run: str
    position: int
    time: float
    text: str


class Decision(NamedTuple):
    time: float
    choice: Choice
    text: str


def add_note(store: Store, run_id: str, position: int, text: str) -> None:
    if not text.strip():
        raise InputError("The note is empty. Write something before saving it.")
    with store.write() as connection:
        row = Note(secrets.token_hex(8), run_id, position, time.time(), text.strip())
        connection.execute("INSERT INTO notes VALUES (?, ?, ?, ?, ?)", row)


def delete_note(store: Store, note_id: str) -> None:
    with store.write() as connection:
        connection.execute("DELETE FROM notes WHERE id = ?", [note_id])


def list_notes(store: Store, *run_ids: str) -> list[Note]:
    """Oldest first."""
    rows = store.rows(f"SELECT * FROM notes WHERE {among('run')} ORDER BY time", json_text(run_ids))
    return [Note(*row) for row in rows]


def record_decision(store: Store, a: VariantOfRun, b: VariantOfRun, choice: Choice, text: str) -> None:
    with store.write() as connection:
        connection.execute(
            "INSERT INTO decisions VALUES (?, ?, ?, ?, ?, ?, ?)", [*a, *b, time.time(), choice, text.strip()]
        )


def list_decisions(store: Store, a: VariantOfRun, b: VariantOfRun) -> list[Decision]:
    """Newest first. One that was taken with the sides swapped still names the same variant."""
    pair = "run_a = ? AND variant_a = ? AND run_b = ? AND variant_b = ?"
    rows = store.rows(
        f"""SELECT time, choice, text FROM decisions WHERE {pair}
            UNION ALL
            SELECT time, CASE choice WHEN 'a' THEN 'b' WHEN 'b' THEN 'a' ELSE choice END, text
            FROM decisions WHERE {pair}
            ORDER BY time DESC""",
        *a,
        *b,
        *b,
        *a,
    )
    return [Decision(*row) for row in rows]

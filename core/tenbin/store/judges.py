"""Saved judges, and the details that judges leave with their scores."""

import json
import time
from typing import Any, NamedTuple

from tenbin.config.judges import Definition, read_definition
from tenbin.store.database import Store, json_text


class SavedJudge(NamedTuple):
    definition: Definition
    time: float


def add_judge(store: Store, definition: Definition) -> None:
    with store.write() as connection:
        row = [definition.name, definition.version, time.time(), json_text(definition.given())]
        connection.execute("INSERT INTO judges VALUES (?, ?, ?, ?)", row)


def list_judges(store: Store) -> list[SavedJudge]:
    """Every version once, the one saved last first."""
    rows = store.rows(
        "SELECT name, any_value(definition), max(time) FROM judges GROUP BY name, version ORDER BY max(rowid) DESC"
    )
    return [SavedJudge(read_definition(json.loads(text), name), saved) for name, text, saved in rows]


def score_details(store: Store, run_id: str, metric: str, variant: str, path: str) -> list[tuple[int, int, Any]]:
    """The position, the repeat and the value at a JSON `path`, for each score whose details have one."""
    rows = store.rows(
        """SELECT position, repeat, to_json(json_extract(details, ?)) AS found FROM scores
           WHERE run = ? AND metric = ? AND variant = ? AND found IS NOT NULL""",
        path,
        run_id,
        metric,
        variant,
    )
    return [(position, repeat, json.loads(found)) for position, repeat, found in rows]

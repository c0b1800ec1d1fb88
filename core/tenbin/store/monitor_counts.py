"""Reading a monitor: counts are made in the database, and only a page of records leaves it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tenbin.analysis.drops import Integers
from tenbin.records import Exchange, Score
from tenbin.store.database import Store, among, json_text
from tenbin.store.monitors import Outcome, load_exchanges

_STRETCH = 20  # records in a row, by which a prompt version is taken to have all the traffic


class Count(NamedTuple):
    period: int  # the index of its start
    version: str
    criterion: str
    prompt: str | None
    outcome: Outcome
    records: int


def time_span(store: Store, monitor: str, versions: Sequence[str]) -> tuple[float, float] | None:
    query = f"SELECT min(time), max(time) FROM monitor_scores WHERE monitor = ? AND {among('version')}"
    [(first, last)] = store.rows(query, monitor, json_text(versions))
    return None if first is None else (first, last)


def count_periods(
    store: Store, monitor: str, versions: Sequence[str], starts: Sequence[float], prompts: Sequence[str] = ()
) -> list[Count]:
    """Outcomes from each of the ascending `starts` to the next. Only the `prompts` that are named are told apart."""
    rows = store.rows(
        f"""WITH periods AS (
                SELECT unnest(starts) AS start, generate_subscripts(starts, 1) - 1 AS period
                FROM (SELECT from_json(?, '["DOUBLE"]') AS starts))
            SELECT period, version, criterion, CASE WHEN {among("prompt")} THEN prompt END, outcome, count(*)
            FROM (FROM monitor_scores WHERE monitor = ? AND {among("version")} AND time >= ?)
            ASOF JOIN periods ON time >= start GROUP BY 1, 2, 3, 4, 5""",
        json_text(starts),
        json_text(prompts),
        monitor,
        json_text(versions),
        starts[0],
    )
    return [Count(*row) for row in rows]


def count_hours(store: Store, monitor: str) -> dict[tuple[str, str], Integers]:
    """By version and criterion, three rows: ascending hours since 1970, and the passes and failures of each."""
    rows = store.rows(
        """SELECT version, criterion, list([hour, passed, failed] ORDER BY hour) FROM (
               SELECT version, criterion, floor(time / 3600)::BIGINT AS hour,
                      count(*) FILTER (outcome = 'passed') AS passed, count(*) FILTER (outcome = 'failed') AS failed
               FROM monitor_scores WHERE monitor = ? AND outcome IN ('passed', 'failed') GROUP BY ALL)
           GROUP BY ALL ORDER BY version, criterion""",
        monitor,
    )
    return {(version, criterion): np.array(counts).T for version, criterion, counts in rows}


def prompt_stretches(store: Store, monitor: str) -> list[tuple[float, str, bool]]:
    """In order, when each prompt version was first seen (False), and when it began to have all the traffic (True)."""
    return store.rows(
        """WITH records AS (SELECT time, prompt FROM monitor_records WHERE monitor = ? AND prompt IS NOT NULL),
           numbered AS (SELECT *, row_number() OVER (ORDER BY time, prompt) AS place,
                               lag(prompt) OVER (ORDER BY time, prompt) AS previous FROM records),
           switches AS (SELECT time, prompt, lead(place, 1, (SELECT count(*) + 1 FROM records)) OVER (ORDER BY place)
                               - place AS length FROM numbered WHERE prompt IS DISTINCT FROM previous)
           SELECT min(time), prompt, false FROM records GROUP BY prompt
           UNION ALL SELECT time, prompt, true FROM switches WHERE length >= ? ORDER BY 1, 3, 2""",
        monitor,
        _STRETCH,
    )


def find_records(
    store: Store, monitor: str, series: tuple[str, str], outcome: Outcome, span: tuple[float, float], page: slice
) -> list[tuple[Exchange, Score]]:
    """The records with this outcome for a version and criterion, the latest first."""
    rows = store.rows(
        """SELECT key, score FROM monitor_scores WHERE monitor = $1 AND version = $2 AND criterion = '' AND key IN (
               SELECT key FROM monitor_scores WHERE monitor = $1 AND version = $2 AND criterion = $3 AND outcome = $4
               AND time >= $5 AND time < $6 ORDER BY time DESC, key LIMIT $7 OFFSET $8)
           ORDER BY time DESC, key""",
        monitor,
        *series,
        outcome,
        *span,
        page.stop - page.start,
        page.start,
    )
    exchanges = load_exchanges(store, monitor, [key for key, _ in rows])
    return [(exchanges[key], Score.model_validate_json(score)) for key, score in rows]

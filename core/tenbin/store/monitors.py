"""Monitors: their records, what is still to be judged, and their alerts."""

import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from tenbin.analysis.drops import Tally
from tenbin.config.paths import without_paths
from tenbin.records import Exchange, MetricInfo, Record, Score
from tenbin.store.database import Connection, Store, among, insert, json_text

Outcome = Literal["passed", "failed", "unscored", "not_applicable", "waiting"]

WHOLE = ""  # the criterion that stands for a metric's own pass mark
_PROMPT_TRIES = 3  # after these, an unscored record is tried once a day, since each try may be paid for
_BATCH = 5000


@dataclass(frozen=True)
class StoredMonitor:
    name: str
    zone: str | None
    updated: float
    metrics: tuple[MetricInfo, ...]  # every version, the one last used first


@dataclass(frozen=True)
class Judged:
    """What one metric made of one record."""

    exchange: Exchange
    version: str
    score: Score
    outcome: Outcome
    criteria: Mapping[str, bool] = field(default_factory=dict)
    tries: int = 1


class Alert(Record):
    metric: str
    version: str
    criterion: str
    since: float
    until: float
    before: Tally
    during: Tally


def list_monitors(store: Store) -> list[StoredMonitor]:
    """The one last written to comes first."""
    rows = store.rows(
        """SELECT name, zone, updated, list(info ORDER BY used DESC, monitor_metrics.rowid)
           FROM monitors JOIN monitor_metrics ON monitor = name GROUP BY ALL ORDER BY updated DESC"""
    )
    return [
        StoredMonitor(name, zone, updated, tuple(map(MetricInfo.model_validate_json, infos)))
        for name, zone, updated, infos in rows
    ]


def enqueue(
    store: Store, monitor: str, zone: str | None, metrics: Sequence[MetricInfo], exchanges: Mapping[str, Exchange]
) -> int:
    """Have these records, by key, wait for each metric that has not met them. Gives how many are new."""
    with store.write() as connection:
        _register(connection, monitor, zone, metrics)
        added = _add_records(connection, monitor, exchanges)
        for metric in metrics:
            connection.execute(
                f"""INSERT INTO monitor_scores SELECT monitor, key, time, prompt, ?, '', 'waiting', NULL, 0, NULL
                    FROM monitor_records WHERE monitor = ? AND {among("key")}
                    AND key NOT IN (SELECT key FROM monitor_scores WHERE monitor = ? AND version = ?)""",
                [metric.version, monitor, json_text(list(exchanges)), monitor, metric.version],
            )
    return added


def due(store: Store, monitor: str, versions: Sequence[str]) -> dict[str, dict[str, int]]:
    """By record and version, the tries so far. The order is that of the hash, so any first part is a fair sample."""
    rows = store.rows(
        f"""SELECT key, list(version), list(tries) FROM monitor_scores WHERE monitor = ? AND {among("version")}
            AND (outcome = 'waiting' OR outcome = 'unscored' AND (tries < ? OR tried < ?))
            GROUP BY key ORDER BY min(tries) >= 2, key""",
        monitor,
        json_text(versions),
        _PROMPT_TRIES,
        time.time() - 86_400,
    )
    return {key: dict(zip(waiting, tries, strict=True)) for key, waiting, tries in rows}


def load_exchanges(store: Store, monitor: str, keys: Sequence[str]) -> dict[str, Exchange]:
    query = f"SELECT key, exchange FROM monitor_records WHERE monitor = ? AND {among('key')}"
    return {key: Exchange.model_validate_json(text) for key, text in store.rows(query, monitor, json_text(keys))}


def save_judged(store: Store, monitor: str, metrics: Sequence[MetricInfo], judged: Iterable[Judged]) -> None:
    """In place of whatever was stored for the same record and version."""
    latest = {(each.exchange.key(), each.version): each for each in judged}
    now, rows = time.time(), []
    for (key, version), each in latest.items():
        exchange, score = each.exchange, each.score
        if score.status == "unscored":
            score = score.model_copy(update={"reason": without_paths(score.reason)})
        row = {"monitor": monitor, "key": key, "time": exchange.time, "prompt": exchange.prompt_version}
        row |= {"version": version, "tries": each.tries, "tried": now}
        rows.append(row | {"criterion": WHOLE, "outcome": each.outcome, "score": score.model_dump_json()})
        rows += [
            row | {"criterion": name, "outcome": "passed" if met else "failed"} for name, met in each.criteria.items()
        ]
    with store.write() as connection:
        _register(connection, monitor, None, metrics)
        _add_records(connection, monitor, {key: each.exchange for (key, _), each in latest.items()})
        for metric in metrics:
            connection.execute(
                f"DELETE FROM monitor_scores WHERE monitor = ? AND version = ? AND {among('key')}",
                [monitor, metric.version, json_text([key for key, version in latest if version == metric.version])],
            )
        insert(connection, "monitor_scores", rows)


def list_alerts(store: Store, monitor: str) -> list[Alert]:
    """The latest first."""
    rows = store.rows("SELECT alert FROM monitor_alerts WHERE monitor = ? ORDER BY until DESC, rowid", monitor)
    return [Alert.model_validate_json(text) for (text,) in rows]


def save_alerts(store: Store, monitor: str, alerts: Sequence[Alert]) -> None:
    rows = [{"monitor": monitor, "until": alert.until, "alert": alert.model_dump_json()} for alert in alerts]
    with store.write() as connection:
        insert(connection, "monitor_alerts", rows)
        connection.execute("UPDATE monitors SET updated = ? WHERE name = ?", [time.time(), monitor])


def delete_monitor(store: Store, monitor: str) -> None:
    with store.write() as connection:
        connection.execute("DELETE FROM monitors WHERE name = ?", [monitor])
        for table in ("metrics", "records", "scores", "alerts"):
            connection.execute(f"DELETE FROM monitor_{table} WHERE monitor = ?", [monitor])


def _register(connection: Connection, monitor: str, zone: str | None, metrics: Sequence[MetricInfo]) -> None:
    now = time.time()
    known = connection.execute("DELETE FROM monitors WHERE name = ? RETURNING zone", [monitor]).fetchone()
    connection.execute("INSERT INTO monitors VALUES (?, ?, ?)", [monitor, zone or (known and known[0]), now])
    versions = json_text([metric.version for metric in metrics])
    connection.execute(f"DELETE FROM monitor_metrics WHERE monitor = ? AND {among('version')}", [monitor, versions])
    rows = [{"monitor": monitor, "version": it.version, "info": it.model_dump_json(), "used": now} for it in metrics]
    insert(connection, "monitor_metrics", rows)


def _add_records(connection: Connection, monitor: str, exchanges: Mapping[str, Exchange]) -> int:
    query = f"SELECT key FROM monitor_records WHERE monitor = ? AND {among('key')}"
    known = {key for (key,) in connection.execute(query, [monitor, json_text(list(exchanges))]).fetchall()}
    new = [(key, exchange) for key, exchange in exchanges.items() if key not in known]
    for start in range(0, len(new), _BATCH):
        rows = [
            {"monitor": monitor, "key": key, "time": it.time, "prompt": it.prompt_version}
            | {"exchange": it.model_dump_json(exclude_defaults=True)}
            for key, it in new[start : start + _BATCH]
        ]
        insert(connection, "monitor_records", rows)
    return len(new)

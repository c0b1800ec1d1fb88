"""Production logs as the exchanges that they record."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import tzinfo
from functools import partial
from pathlib import Path

from pydantic import JsonValue

from tenbin.errors import InputError, unknown_name
from tenbin.ingest.cells import parse_history, parse_passages, parse_text
from tenbin.ingest.columns import KNOWN_NAMES, standard_column
from tenbin.ingest.growing import read_growing
from tenbin.ingest.table import Table
from tenbin.ingest.times import parse_time
from tenbin.records import Exchange
from tenbin.text import column_key


def _as_in_datasets(name: str) -> str:
    return " ".join(sorted(alias for alias in KNOWN_NAMES if standard_column(alias) == name))


# For each of Tenbin's names, the usual others, in groups from the surest to the loosest.
_ALIASES = {
    "time": (
        "timestamp @timestamp datetime created_at ts 日時 タイムスタンプ 質問日時 受付日時 作成日時",
        "時刻",
        "date 日付",
    ),
    "question": (_as_in_datasets("question"),),
    "answer": ("response output actual_output completion 回答 回答文 回答内容 応答 出力",),
    "contexts": (_as_in_datasets("contexts"),),
    "history": (_as_in_datasets("history"),),
    "prompt_version": ("プロンプトバージョン プロンプト版 プロンプトの版 prompt_id", "version バージョン 版"),
    "id": ("request_id リクエストID", "trace_id"),
}
_GROUPS = {name: [set(map(column_key, group.split())) for group in (name, *rest)] for name, rest in _ALIASES.items()}
_REQUIRED = ("time", "question", "answer")
_DAY_COLUMNS = {"date", "日付"}
_CLOCK = re.compile(r"(午前|午後)?\s*\d{1,2}[:：時]")


@dataclass(frozen=True)
class Log:
    exchanges: list[Exchange]
    unfinished: bool  # a half-written last line was left for the next time


def read_log(path: Path, zone: tzinfo | None = None, columns: Mapping[str, str] | None = None) -> Log:
    """`zone` is for times that name none. `columns` maps Tenbin's column names to the file's."""
    chosen = {column_key(name): column for name, column in (columns or {}).items()}
    for name in chosen.keys() - set(map(column_key, _ALIASES)):
        raise unknown_name("columns", name, _ALIASES)
    groups = {
        name: [{column_key(chosen[column_key(name)])}] if column_key(name) in chosen else usual
        for name, usual in _GROUPS.items()
    }
    expected = {key for each in groups.values() for group in each for key in group}
    table, unfinished = read_growing(path, expected, set().union(*groups["question"]))
    if not table.rows:
        return Log([], unfinished)
    for column in filter(None, chosen.values()):
        if column_key(column) not in map(column_key, table.columns):
            raise unknown_name(path, column, table.columns)
    matched = {name: found for name in groups if (found := _column(table, name, groups[name]))}
    _join_day_and_clock(table, matched["time"])
    parsers: dict[str, Callable[[JsonValue], object]] = {
        "time": partial(parse_time, zone=zone),
        "question": _question,
        "contexts": parse_passages,
        "history": parse_history,
    }
    rows = (
        {name: table.parse(row, column, parsers.get(name, parse_text)) for name, column in matched.items()}
        for row in table.rows
    )
    return Log(list(map(Exchange.model_validate, rows)), unfinished)


def _column(table: Table, name: str, groups: list[set[str]]) -> str | None:
    for group in groups:
        found = [column for column in table.columns if column_key(column) in group]
        if len(found) > 1:
            raise InputError(
                "{path}: both '{first}' and '{second}' could be the {name} column. Choose with --column {name}=NAME.",
                path=table.path,
                first=found[0],
                second=found[1],
                name=name,
            )
        if found:
            return found[0]
    if name in _REQUIRED:
        raise InputError(
            "{path} has no {name} column; its columns are {columns}. Choose one with --column {name}=NAME.",
            path=table.path,
            name=name,
            columns=", ".join(table.columns)[:300],
        )
    return None


def _join_day_and_clock(table: Table, column: str) -> None:
    """A sheet may give the day a column of its own."""
    days = [other for other in table.columns if column_key(other) in _DAY_COLUMNS and other != column]
    for row in table.rows if days else ():
        clock = row.cells[column]
        if isinstance(clock, str) and _CLOCK.match(clock):
            row.cells[column] = f"{row.cells[days[0]]} {clock}"


def _question(value: JsonValue) -> str:
    if not (text := parse_text(value)):
        raise InputError("the question is empty.")
    return text

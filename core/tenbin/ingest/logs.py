"""Production logs as the exchanges that they record."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import tzinfo
from functools import partial
from pathlib import Path

from pydantic import JsonValue

from tenbin.errors import InputError
from tenbin.ingest.cells import parse_history, parse_passages, parse_text
from tenbin.ingest.columns import DATASET_COLUMNS, Aliases, header_names, match_columns, require_columns
from tenbin.ingest.growing import read_growing
from tenbin.ingest.table import Table
from tenbin.ingest.times import parse_time
from tenbin.records import Exchange
from tenbin.text import column_key

_ALIASES: Aliases = {
    "time": (
        "timestamp @timestamp datetime created_at ts 日時 タイムスタンプ 質問日時 受付日時 作成日時",
        "時刻",
        "date 日付",
    ),
    "question": DATASET_COLUMNS["question"],
    "answer": ("response output actual_output completion 回答 回答文 回答内容 応答 出力",),
    "contexts": DATASET_COLUMNS["contexts"],
    "history": DATASET_COLUMNS["history"],
    "prompt_version": ("プロンプトバージョン プロンプト版 プロンプトの版 prompt_id", "version バージョン 版"),
    "id": ("request_id リクエストID", "trace_id"),
}
_DAY_COLUMNS = {"date", "日付"}
_CLOCK = re.compile(r"(午前|午後)?\s*\d{1,2}[:：時]")


@dataclass(frozen=True)
class Log:
    exchanges: list[Exchange]
    unfinished: bool  # a half-written last line was left for the next time


def read_log(path: Path, zone: tzinfo | None = None, columns: Mapping[str, str] | None = None) -> Log:
    """`zone` is for times that name none. `columns` maps Tenbin's column names to the file's."""
    table, unfinished = read_growing(path, **header_names(columns, _ALIASES))
    if not table.rows:
        return Log([], unfinished)
    matched = match_columns(table, columns, _ALIASES)
    require_columns(table, matched, "time", "question", "answer")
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

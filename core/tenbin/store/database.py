"""Short, exclusive connections, so that the CLI and the dashboard can take turns on one file."""

import itertools
import json
import os
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import duckdb
from filelock import FileLock, Timeout
from pydantic_core import to_json

from tenbin.config import home_folder
from tenbin.errors import InputError, TenbinError

Connection = duckdb.DuckDBPyConnection

_MIGRATIONS = sorted((Path(__file__).parent / "migrations").glob("*.sql"))
_WAIT_FOR_TURN = 120
_WAIT_FOR_OTHER_PROGRAM = 10
_aliases = itertools.count()


class Store:
    """One home folder. It holds no connection between calls, so threads may share it."""

    def __init__(self, home: Path | None = None) -> None:
        self.home = home or home_folder()
        self.path = self.home / "tenbin.duckdb"
        self._migrated = False

    @contextmanager
    def read(self) -> Iterator[Connection]:
        with self._connect(read_only=True) as connection:
            yield connection

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """One transaction."""
        with self._connect(read_only=False) as connection:
            connection.begin()
            yield connection
            connection.commit()

    def rows(self, sql: str, *parameters: object) -> list[tuple[Any, ...]]:
        with self.read() as connection:
            return connection.execute(sql, parameters).fetchall()

    def lock(self, name: str, timeout: float = -1) -> FileLock:
        """A lock between processes and threads, which the system frees if its holder dies."""
        folder = self.home / "locks"
        folder.mkdir(parents=True, exist_ok=True)
        return FileLock(folder / f"{name}.lock", timeout=timeout, poll_interval=0.004)

    @contextmanager
    def _connect(self, *, read_only: bool) -> Iterator[Connection]:
        try:
            with self.lock("store", _WAIT_FOR_TURN):
                if not self._migrated or not self.path.exists():
                    self._migrate()
                with _attached(self.path, read_only=read_only) as connection:
                    yield connection
        except (OSError, Timeout, duckdb.OperationalError, duckdb.FatalException) as error:
            raise TenbinError(
                "Cannot use the store {path}: {cause}\nWhat was stored is kept. Check that the disk has room "
                "and that no other program has the file open, then run the command again.",
                path=self.path,
                cause=error,
            ) from error

    def _migrate(self) -> None:
        if not self.path.exists():
            # Built aside, so that a crash or a full disk leaves no half-made store.
            draft = self.path.with_suffix(".new")
            for leftover in self.home.glob(f"{draft.name}*"):
                leftover.unlink()
            self._apply(draft, _MIGRATIONS)
            draft.replace(self.path)
        else:
            with _attached(self.path, read_only=True) as connection:
                applied = {name for (name,) in connection.execute("SELECT name FROM migrations").fetchall()}
            if applied - {script.stem for script in _MIGRATIONS}:
                raise InputError(
                    "{path} was written by a newer version of Tenbin. Upgrade Tenbin to open it.",
                    path=self.path,
                )
            if pending := [script for script in _MIGRATIONS if script.stem not in applied]:
                self._apply(self.path, pending)
        self._migrated = True

    def _apply(self, path: Path, scripts: Sequence[Path]) -> None:
        with _attached(path, read_only=False) as connection:
            connection.begin()
            connection.execute("CREATE TABLE IF NOT EXISTS migrations (name VARCHAR NOT NULL)")
            for script in scripts:
                connection.execute(script.read_text(encoding="utf-8"))
                connection.execute("INSERT INTO migrations VALUES (?)", [script.stem])
            connection.commit()
            connection.execute("CHECKPOINT")


@cache
def _engine(process: int) -> Connection:
    """Holds no file. Attaching one to it takes a tenth of the time of a new connection.

    It is kept by process, since its threads do not survive a fork.
    """
    return duckdb.connect(config={"autoinstall_known_extensions": False})


@contextmanager
def _attached(path: Path, *, read_only: bool) -> Iterator[Connection]:
    alias, engine = f"store_{next(_aliases)}", _engine(os.getpid())
    quoted = str(path).replace("'", "''")
    attach = f"ATTACH '{quoted}' AS {alias} (TYPE duckdb, READ_ONLY {read_only}); USE {alias}"
    try:
        with engine.cursor() as connection:
            _when_unlocked(connection, attach)
            yield connection
    finally:
        try:
            with engine.cursor() as connection:
                connection.execute(f"DETACH DATABASE IF EXISTS {alias}")
        except duckdb.Error:
            # A checkpoint failed, as on a full disk. What was committed is in the log; only the engine is spent.
            _engine.cache_clear()


def _when_unlocked(connection: Connection, statement: str) -> None:
    deadline = time.monotonic() + _WAIT_FOR_OTHER_PROGRAM
    while True:
        try:
            connection.execute(statement)
            return
        except duckdb.IOException as error:
            if "lock" not in str(error).replace("block", "") or time.monotonic() > deadline:
                raise
            time.sleep(0.05)


def insert(connection: Connection, table: str, rows: Sequence[Mapping[str, object]]) -> None:
    """Add rows in one statement. They travel as one JSON text: binding values one by one is far slower."""
    if rows:
        columns = connection.execute(f"SELECT * FROM {table} LIMIT 0").description
        shape = json.dumps([{name: str(kind) for name, kind, *_ in columns}])
        connection.execute(
            f"INSERT INTO {table} BY NAME SELECT unnest(from_json(?, '{shape}'), max_depth := 2)",
            [json_text(rows)],
        )


def json_text(value: object) -> str:
    return to_json(value).decode()


def among(column: str, kind: str = "VARCHAR") -> str:
    """SQL that tests a column against a list, which is bound as one `json_text` parameter."""
    return f"""{column} IN (SELECT unnest(from_json(?, '["{kind}"]')))"""

"""Any table that a user brings (questions, labels, logs) as named columns and numbered rows."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from pydantic import JsonValue

from tenbin.errors import InputError
from tenbin.ingest import delimited, limits, objects
from tenbin.ingest.files import reading, unix_lines
from tenbin.ingest.grid import NumberedObject, check_distinct, grid_objects
from tenbin.text import column_key

T = TypeVar("T")

TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".json", ".jsonl", ".ndjson", ".parquet")


@dataclass(frozen=True, slots=True)
class Row:
    number: int  # the row in a spreadsheet or CSV file, the line in JSON Lines, the item in JSON and Parquet; from 1
    cells: dict[str, JsonValue]  # every column; None where the cell is empty


@dataclass(frozen=True)
class Table:
    path: Path
    columns: tuple[str, ...]
    rows: list[Row]

    def parse(self, row: Row, column: str, parser: Callable[[JsonValue], T]) -> T:
        """One cell through a parser, whose InputError gains the file, row and column."""
        try:
            return parser(row.cells[column])
        except InputError as error:
            raise InputError(
                "{path}, row {row}, column '{column}': {cause}",
                path=self.path,
                row=row.number,
                column=column,
                cause=error,
            ) from error


def looks_like_table(path: Path) -> bool:
    return path.suffix.lower() in TABLE_SUFFIXES and path.suffix.lower() != ".txt"


def read_table(path: Path, *, expected: Collection[str] = (), required: Collection[str] = ()) -> Table:
    """The table in a file, without empty rows. Cells of CSV files and spreadsheets are text, as the user saw them.

    `expected` holds column names that the caller hopes for. They tell the header from a title; where none is found,
    the header is the first of the fullest rows at the top. `required` holds the names of a column that the caller
    cannot do without: the row, and in a workbook the one sheet, that has any of them is the table's.
    """
    with reading(path):
        keys = ({column_key(name) for name in names if name} for names in (expected, required))
        return _table(path, _objects(path, *keys))


def _objects(path: Path, expected: set[str], required: set[str]) -> Iterable[NumberedObject]:
    match path.suffix.lower():
        case ".csv" | ".tsv" | ".txt":
            return grid_objects(path, delimited.read_grid(path, expected), expected, required, ragged=False)
        case ".xlsx" | ".xlsm":
            from tenbin.ingest import workbook

            return grid_objects(path, workbook.read_grid(path, expected, required), expected, required, ragged=True)
        case ".json" | ".jsonl" | ".ndjson":
            return objects.read_json(path)
        case ".parquet":
            return objects.read_parquet(path)
    raise InputError(
        "{path} is not a table that Tenbin reads. Save it as one of: {known}.",
        path=path,
        known=", ".join(TABLE_SUFFIXES),
    )


def _table(path: Path, records: Iterable[NumberedObject]) -> Table:
    spellings: dict[str, str] = {}  # the first spelling of each column, by its key
    column_of: dict[str, str] = {}
    rows: list[Row] = []
    for number, record in records:
        for name in record:
            if name not in column_of:
                column_of[name] = spellings.setdefault(column_key(name), name.strip())
        cells = {column_of[name]: _tidy(value) for name, value in record.items()}
        if len(cells) < len(record):
            check_distinct(path, number, record)
        if any(value is not None for value in cells.values()):
            rows.append(Row(number, cells))
            limits.check_table(path, len(rows), len(rows) * len(spellings))
    if not spellings:
        raise InputError("{path} is empty.", path=path)
    columns = tuple(spellings.values())
    for index, row in enumerate(rows):
        if tuple(row.cells) != columns:
            rows[index] = Row(row.number, {column: row.cells.get(column) for column in columns})
    return Table(path, columns, rows)


def _tidy(value: JsonValue) -> JsonValue:
    return (unix_lines(value).strip() or None) if isinstance(value, str) else value

"""Writing rows as JSON Lines, CSV, XLSX or Parquet, a few at a time."""

import csv
import io
import itertools
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, BinaryIO

from pydantic_core import to_json

from tenbin.errors import InputError, unknown_name
from tenbin.report.i18n import t
from tenbin.text import defuse

FORMATS = ("jsonl", "csv", "xlsx", "parquet")

# Each column's name and type: str, int, float or bool. A list or mapping in a str column is written as JSON.
Columns = Mapping[str, type]
Rows = Iterable[Mapping[str, object]]

_SHEET_ROWS = 1_048_576
_CELL_UNITS = 32_767  # Excel counts UTF-16 units, of which a character takes one or two
_PART = 16_000
_PARQUET_BATCH = 2000


def format_of(path: Path) -> str:
    """The format that a file's extension asks for."""
    extension = path.suffix.lower().removeprefix(".")
    if extension not in FORMATS:
        raise InputError(
            "The name {path} does not say which format to write. End it with one of: {known}.",
            path=path,
            known=", ".join(f".{name}" for name in FORMATS),
        )
    return extension


def write_table(file: BinaryIO, format: str, columns: Columns, rows: Rows, *, wrap: bool = False) -> None:
    """JSON Lines takes each row as it is; the other formats take `columns` from it. `wrap` is for a sheet to read."""
    if format not in FORMATS:
        raise unknown_name("format", format, FORMATS)
    if format == "jsonl":
        file.writelines(to_json(row) + b"\n" for row in rows)
        return
    records = ([_flat(row[name]) for name in columns] for row in rows)
    if format == "xlsx":
        _write_xlsx(file, columns, records, wrap)
    else:
        {"csv": _write_csv, "parquet": _write_parquet}[format](file, columns, records)


def _flat(value: object) -> object:
    return to_json(value).decode() if isinstance(value, list | tuple | dict) else value


def _write_csv(file: BinaryIO, columns: Columns, records: Iterator[list[object]]) -> None:
    # Without the byte order mark, Japanese Excel reads the file as Shift-JIS.
    file.write("\ufeff".encode())
    text = io.TextIOWrapper(file, encoding="utf-8", newline="")
    try:
        csv.writer(text).writerows(map(_defused, record) for record in itertools.chain([columns], records))
    finally:
        text.detach()


def _defused(value: object) -> object:
    return defuse(value) if isinstance(value, str) else value


def _write_xlsx(file: BinaryIO, columns: Columns, records: Iterator[list[object]], wrap: bool) -> None:
    import xlsxwriter
    from xlsxwriter.exceptions import FileCreateError

    # Rows wait on disk until the book is closed, and must not stay there if it never is.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        book = xlsxwriter.Workbook(file, {"constant_memory": True, "use_zip64": True, "tmpdir": folder})
        style = book.add_format({"text_wrap": True, "valign": "top"}) if wrap else None
        table = _Sheets(book, "data", list(columns), style)
        overflow = _Sheets(book, "long_text", ["text_number", "part", "text"])
        numbers = itertools.count(1)

        def fitted(value: object) -> object:
            if not isinstance(value, str) or len(value.encode("utf-16-le")) <= 2 * _CELL_UNITS:
                return value
            number = next(numbers)
            for part, start in enumerate(range(0, len(value), _PART), 1):
                overflow.append([number, part, value[start : start + _PART]])
            note = t("[Too long for a cell: the whole text is number {number} on the sheet long_text.]", number=number)
            return f"{value[:_PART]}\n{note}"

        table.start()
        for record in records:
            table.append([fitted(value) for value in record])
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None


class _Sheets:
    """A table that goes on in a further sheet when one is full."""

    def __init__(self, book: Any, name: str, header: list[str], style: Any = None) -> None:
        self._book, self._header, self._style = book, header, style
        self._names = (name if number == 1 else f"{name}_{number}" for number in itertools.count(1))
        self._row = _SHEET_ROWS

    def start(self) -> None:
        self._sheet = self._book.add_worksheet(next(self._names))
        self._sheet.freeze_panes(1, 0)
        self._sheet.set_column(0, len(self._header) - 1, 36 if self._style else 24, self._style)
        self._row = 0
        self.append(self._header)

    def append(self, record: Iterable[object]) -> None:
        if self._row == _SHEET_ROWS:
            self.start()
        for column, value in enumerate(record):
            if not isinstance(value, str):
                self._sheet.write(self._row, column, value)
            elif value.startswith("<r>") and value.endswith("</r>"):
                # XlsxWriter would paste this into the sheet as XML; in pieces it is text.
                self._sheet.write_rich_string(self._row, column, "<", "r", value[2:])
            else:
                self._sheet.write_string(self._row, column, value)
        self._row += 1


def _write_parquet(file: BinaryIO, columns: Columns, records: Iterator[list[object]]) -> None:
    import pyarrow
    import pyarrow.parquet

    kinds = {str: pyarrow.string(), int: pyarrow.int64(), float: pyarrow.float64(), bool: pyarrow.bool_()}
    schema = pyarrow.schema({name: kinds[kind] for name, kind in columns.items()})
    with pyarrow.parquet.ParquetWriter(file, schema) as writer:
        while batch := list(itertools.islice(records, _PARQUET_BATCH)):
            writer.write_batch(pyarrow.record_batch(list(zip(*batch, strict=True)), schema=schema))

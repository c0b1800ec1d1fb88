"""A table that another program may still be appending to, or has rotated and compressed."""

import codecs
import gzip
import json
import re
import tempfile
import time
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from tenbin.errors import InputError
from tenbin.ingest import delimited, limits
from tenbin.ingest.files import reading
from tenbin.ingest.table import Table, read_table
from tenbin.text import decode

_LINE_FORMAT = re.compile(r"\.(jsonl|ndjson|json|log|csv|tsv|txt)(?:[._-]\d[\d._-]*)?(?:\.gz)?$", re.IGNORECASE)
_QUIET = 600  # seconds without a write, after which a whole row with no line end is taken as finished
_LONGEST_ROW = limits.MEGABYTE


def read_growing(path: Path, expected: Collection[str], required: Collection[str]) -> tuple[Table, bool]:
    """The finished rows, and whether a half-written one follows them."""
    if path.is_file() and not path.stat().st_size:  # just rotated
        return Table(path, (), []), False
    if not (named := _LINE_FORMAT.search(path.name)):
        return read_table(path, expected=expected, required=required), False
    with reading(path), (gzip.open if path.suffix.lower() == ".gz" else open)(path, "rb") as file:
        data = file.read(limits.FILE_BYTES + 1)
        limits.check_unpacked(path, len(data), limits.FILE_BYTES)
        quiet = time.time() - path.stat().st_mtime > _QUIET
    kind = named[1].lower()
    is_json = kind in ("jsonl", "ndjson", "json", "log") or data.startswith(b'{"')
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / f"log.{'jsonl' if is_json and kind != 'json' else kind}"
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # saved by a spreadsheet, in one piece
            finished = data
        else:
            finished = _finished_json(data) if is_json else _finished_rows(data, copy, quiet)
        copy.write_bytes(finished)
        try:
            table = read_table(copy, expected=expected, required=required) if finished.strip() else Table(path, (), [])
        except InputError as error:
            raise InputError(error.template, **error.values | {"path": path}) from error
    return replace(table, path=path), bool(data[len(finished) :].strip())


def _whole_lines(data: bytes) -> bytes:
    return data[: max(data.rfind(b"\n"), data.rfind(b"\r")) + 1]


def _finished_json(data: bytes) -> bytes:
    lines = _whole_lines(data)
    last = data[len(lines) :].removeprefix(codecs.BOM_UTF8)
    if last.startswith(b"{"):
        try:
            json.loads(decode(last), strict=False)
        except ValueError:
            return lines
    return data


def _finished_rows(data: bytes, scratch: Path, quiet: bool) -> bytes:
    """A row that is cut short inside its last cell looks whole, so only time can vouch for it."""
    lines = _whole_lines(data)
    if lines != data and quiet:
        widths = _widths(data, scratch)
        # Half a character would make the whole file look like another encoding.
        if widths and widths[-1] == max(widths) and decode(data).startswith(decode(lines)):
            return data
    if lines.count(b'"') % 2 == 0 or _widths(lines, scratch):
        return lines
    # A quoted cell of several lines is still open: its row starts where the quotes last paired up.
    end, open_quote = len(lines), True
    for line in reversed(lines[-_LONGEST_ROW:].splitlines(keepends=True)):
        end, open_quote = end - len(line), open_quote != (line.count(b'"') % 2 == 1)
        if not open_quote:
            return lines[:end]
    return lines


def _widths(data: bytes, scratch: Path) -> list[int]:
    """The number of cells in each row; none where the rows cannot be read."""
    scratch.write_bytes(data)
    try:
        return [len(cells) for _, cells in delimited.read_grid(scratch, set())]
    except InputError:
        return []

"""CSV and TSV files, whichever separator they use."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from tenbin.errors import InputError
from tenbin.ingest import limits
from tenbin.ingest.blocks import Cell, Grid
from tenbin.ingest.files import read_data
from tenbin.ingest.grid import HEADER_WITHIN, NumberedCells, find_header, header_fit
from tenbin.text import undefuse

_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_DECLARED_SEPARATOR = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)


def read_grid(path: Path, expected: set[str]) -> Iterator[NumberedCells]:
    """The rows that are not empty, numbered as a spreadsheet would show them."""
    text = read_data(path)
    csv.field_size_limit(limits.FILE_BYTES)
    if declared := _DECLARED_SEPARATOR.match(text):
        return _rows(path, text[declared.end() :], declared[1])
    separators = ",;\t|" if path.suffix.lower() == ".csv" else "\t,;|"
    if path.suffix.lower() == ".tsv" and "\t" in text.partition("\n")[0]:
        separators = "\t"  # or a sentence full of commas could pass for a wider header
    separator = max(separators, key=lambda separator: _fit(path, text, separator, expected))
    return _rows(path, text, separator, quoted=not (separator == "\t" and _is_bare_tsv(path, text)))


def read_grids(path: Path) -> Iterator[Grid]:
    """The file as part of a document: each title line, then the table."""
    rows = list(islice(read_grid(path, set()), limits.ROWS + 1))
    limits.check_table(path, len(rows), sum(len(cells) for _, cells in rows))
    start = find_header(rows[:HEADER_WITHIN], set()) if rows else 0
    for stretch in [*([row] for row in rows[:start]), rows[start:]]:
        yield Grid([Cell(number, column, text) for number, cells in stretch for column, text in enumerate(cells)])


def _fit(path: Path, text: str, separator: str, expected: set[str]) -> tuple[int, int]:
    """How good a header the separator gives."""
    top: list[NumberedCells] = []
    with suppress(InputError):  # the wrong separator breaks quoting; the right one reports it when it is read
        top.extend(islice(_rows(path, text, separator), HEADER_WITHIN))
    return header_fit(top[find_header(top, expected)][1], expected) if top else (0, 0)


def _is_bare_tsv(path: Path, text: str) -> bool:
    """TSV as registered has no quoting: each line is a whole row, and a quote that opens a cell is just text."""
    if '"' not in text or len({line.count("\t") for line in text.split("\n") if line.strip()}) > 1:
        return False
    try:
        deque(_rows(path, text, "\t"), maxlen=0)
    except InputError:
        return True
    return False


def _rows(path: Path, text: str, separator: str, *, quoted: bool = True) -> Iterator[NumberedCells]:
    lines = (match[0] for match in _LINE.finditer(text))
    quote = '"' if quoted else None
    number = 0
    try:
        reader = csv.reader(lines, delimiter=separator, quotechar=quote, skipinitialspace=True, strict=True)
        for number, cells in enumerate(reader, 1):
            if any(cell.strip() for cell in cells):
                yield number, [undefuse(cell) for cell in cells]
    except csv.Error as error:
        raise InputError(
            "{path}, row {row}: a cell starts with a double quote but does not end with one."
            ' Put the whole cell in quotes, and write each quote inside it as "".',
            path=path,
            row=number + 1,
        ) from error

"""The cells of an XLSX workbook, as text."""

import re
import warnings
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, islice
from operator import attrgetter
from pathlib import Path
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils import get_column_letter
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from tenbin.errors import InputError
from tenbin.ingest import limits
from tenbin.ingest.blocks import Block, Cell, Grid, Heading, Paragraph
from tenbin.ingest.files import check_office, unix_lines
from tenbin.ingest.grid import HEADER_WITHIN, NumberedCells, find_header, header_fit
from tenbin.ingest.number_formats import BUILT_IN, shown
from tenbin.text import column_key

_TITLES = 4  # rows, with the header
_ESCAPED_CONTROL = re.compile(r"_x(00[01][0-9A-F])_")
_VALUE_END = re.compile(rb"</(?:\w+:)?(?:v|is)>")
_ROW_END = re.compile(rb"</(?:\w+:)?row>")


@dataclass
class Sheet:
    name: str
    rows: dict[int, dict[int, str]] = field(default_factory=dict)  # the filled cells, by row and column from 1
    spans: dict[tuple[int, int], tuple[int, int]] = field(default_factory=dict)  # of merged cells: rows, columns
    uncalculated: str | None = None  # the first formula that was saved without its result
    failed: list[tuple[int, int]] = field(default_factory=list)  # the cells that show #N/A or the like


class _Parser(WorkSheetParser):  # type: ignore[misc]
    """openpyxl's streaming parser. Its public readers either lose merged cells or hold every blank one in memory."""

    def parse_cell(self, element: Any) -> Any:
        cell = super().parse_cell(element)
        missing = cell["value"] is None and element.get("t") != "str"
        return cell | {"uncalculated": missing and element.find(FORMULA_TAG) is not None}


def _read_sheets(path: Path) -> list[Sheet]:
    """The visible sheets."""
    check_office(path)
    # openpyxl warns of each feature that it would not write back.
    with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
        book = load_workbook(file, read_only=True, data_only=True, keep_links=False)
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        _check_size(path, visible)
        custom = dict(enumerate(book._number_formats, 164))
        codes = [custom.get(style.numFmtId) or BUILT_IN.get(style.numFmtId, "General") for style in book._cell_styles]
        return [_sheet(path, sheet, dict(enumerate(codes))) for sheet in visible]


def read_grid(path: Path, expected: set[str], required: set[str]) -> Iterator[NumberedCells]:
    """The rows of the sheet that has a required column, or else an expected one."""
    sheets = [sheet for sheet in _read_sheets(path) if sheet.rows]
    if not sheets:
        return iter(())
    best = [sheet for sheet in sheets if _has_any(sheet, required or expected)] or sheets[:1]
    if len(best) > 1:
        raise InputError(
            "{path}: the sheets '{first}' and '{second}' could both be the table. Join them, or hide or delete one.",
            path=path,
            first=best[0].name,
            second=best[1].name,
        )
    sheet = best[0]
    _check_calculated(path, sheet)
    top = list(_rows(sheet, HEADER_WITHIN))
    header = _join_header(sheet, top[find_header(top, expected, required)][0], expected)
    names = sheet.rows[header]
    for (row, column), (_, width) in sheet.spans.items():  # one cell across several columns heads a group of rows
        if row > header and len(sheet.rows[row]) == 1 and sum(column <= other < column + width for other in names) > 1:
            sheet.rows[row] = {}
    last = max(sheet.rows)
    for (row, column), (height, _) in sheet.spans.items():  # a cell merged downwards counts in each of its rows
        for number in range(row + 1, min(row + height, last + 1)):
            if sheet.rows.get(number) and column in sheet.rows[row] and (row > header or number == header):
                sheet.rows[number][column] = sheet.rows[row][column]
    for row, column in sheet.failed:
        if row > header and column in sheet.rows[row] and column_key(names.get(column, "")) in expected:
            raise InputError(
                "{path}, sheet '{sheet}', cell {cell}: Excel shows the error {value}. Fix the formula, empty the"
                " cell or, if that is its text, type an apostrophe before it.",
                path=path,
                sheet=sheet.name,
                cell=f"{get_column_letter(column)}{row}",
                value=sheet.rows[row][column],
            )
    return _rows(sheet)


def _join_header(sheet: Sheet, first: int, expected: set[str]) -> int:
    """Make one row of a header whose names are merged downwards beside others in tiers, and give its number.

    A column gets its lowest name and, where others have that too, the names above it.
    """
    known = [column for column, name in sheet.rows[first].items() if column_key(name) in expected]
    height = max((sheet.spans.get((first, column), (1, 1))[0] for column in known), default=1)
    tiers = [number for number in range(first, first + height) if number in sheet.rows]
    if len(tiers) == 1:
        return first
    names: dict[int, list[str]] = {column: [] for number in tiers for column in sheet.rows[number]}
    for number in tiers:
        for start, name in sheet.rows[number].items():
            for column in names.keys() & range(start, start + sheet.spans.get((number, start), (1, 1))[1]):
                names[column].append(name)
    lowest = Counter(each[-1] for each in names.values())
    header = {column: each[-1] if lowest[each[-1]] == 1 else " ".join(each) for column, each in names.items()}
    sheet.rows |= {number: {} for number in tiers} | {tiers[-1]: header}
    return tiers[-1]


def read_workbook(path: Path) -> Iterator[Block]:
    """The workbook as a document, each sheet under its name."""
    for sheet in _read_sheets(path):
        _check_calculated(path, sheet)
        if sheet.rows:
            yield Heading(1, sheet.name)
            for grid in _grids(sheet):
                yield from _under_titles(grid)


def _grids(sheet: Sheet) -> Iterator[Grid]:
    """The sheet's stretches of filled rows; a title or a note in a row of its own is one too."""
    cells: list[Cell] = []
    end = 0  # the first row below the stretch
    columns: set[int] = set()
    for number, row in sheet.rows.items():
        lone_above = len(cells) == 1 and number >= end
        # Blank rows inside a table only space it out, unless what follows is a title or has other columns.
        after_gap = number > end and (len(row) == 1 or not set(row) <= columns or number > end + 1)
        if cells and (lone_above or after_gap):
            yield Grid(cells)
            cells, columns = [], set()
        for column, text in row.items():
            cells.append(Cell(number, column, text, *sheet.spans.get((number, column), (1, 1))))
            end = max(end, number + cells[-1].rows)
        columns.update(row)
    if cells:
        yield Grid(cells)


def _under_titles(grid: Grid) -> Iterator[Block]:
    """A line such as a date on the left and a unit on the right leaves most columns empty, and is not the header."""
    columns = {cell.column for cell in grid.cells}
    start = 0
    for _, group in islice(groupby(grid.cells, attrgetter("row")), _TITLES):
        cells = list(group)
        if 2 * sum(cell.columns for cell in cells) > len(columns) or any(cell.rows > 1 for cell in cells):
            yield from (Paragraph(cell.text) for cell in grid.cells[:start])
            yield Grid(grid.cells[start:])
            return
        start += len(cells)
    yield grid


def _check_size(path: Path, sheets: list[Any]) -> None:
    """Count values in the raw XML, which is many times quicker than parsing it."""
    rows = cells = 0
    for sheet in sheets:
        with sheet._get_source() as source:
            while block := source.read(limits.MEGABYTE):
                counts = [len(_VALUE_END.findall(row)) for row in _ROW_END.split(block)]
                rows += sum(count > 0 for count in counts[:-1])
                cells += sum(counts)
                limits.check_table(path, rows - HEADER_WITHIN, cells)


def _sheet(path: Path, source: Any, codes: dict[int, str]) -> Sheet:
    size = 0  # a text that many cells share is stored once
    sheet = Sheet(source.title)
    with source._get_source() as xml:
        parser = _Parser(xml, source._shared_strings, data_only=True)
        for number, cells in parser.parse():
            for cell in cells:
                if cell["uncalculated"] and not sheet.uncalculated:
                    sheet.uncalculated = f"{get_column_letter(cell['column'])}{number}"
                if text := _text(cell["value"], codes.get(cell["style_id"], "General"), source.parent.epoch):
                    sheet.rows.setdefault(number, {})[cell["column"]] = text
                    size += len(text)
                    if cell["data_type"] == "e":
                        sheet.failed.append((number, cell["column"]))
            limits.check_unpacked(path, size)
    for area in parser.merged_cells.mergeCell if parser.merged_cells else ():
        if area.min_col in sheet.rows.get(area.min_row, ()):
            sheet.spans[area.min_row, area.min_col] = area.size["rows"], area.size["columns"]
    return sheet


def _text(value: object, code: str, epoch: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return shown(value, code, epoch)
    return unix_lines(_ESCAPED_CONTROL.sub(lambda match: chr(int(match[1], 16)), str(value))).strip()


def _rows(sheet: Sheet, limit: int | None = None) -> Iterator[NumberedCells]:
    for number in list(sheet.rows)[:limit]:
        if row := sheet.rows[number]:
            yield number, [row.get(column, "") for column in range(1, max(row) + 1)]


def _has_any(sheet: Sheet, names: set[str]) -> bool:
    return any(header_fit(cells, names)[0] for _, cells in _rows(sheet, HEADER_WITHIN))


def _check_calculated(path: Path, sheet: Sheet) -> None:
    if sheet.uncalculated:
        raise InputError(
            "{path}, sheet '{sheet}', cell {cell}: the formula has no saved result. Save the file again in Excel.",
            path=path,
            sheet=sheet.name,
            cell=sheet.uncalculated,
        )

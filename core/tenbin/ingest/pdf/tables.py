"""Ruled tables on a PDF page."""

from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from pdfplumber.table import cells_to_tables, edges_to_intersections, intersections_to_cells, merge_edges
from pdfplumber.utils.geometry import obj_to_edges

from tenbin.ingest.blocks import Cell
from tenbin.ingest.pdf.lines import Char, join, lines_of

Edge = dict[str, Any]
Box = tuple[float, float, float, float]

_NEAR = 3  # points
_MOST_CROSSINGS = 10_000  # more than this is hatching or a map, and would take minutes


@dataclass(frozen=True, eq=False)
class RuledTable:
    cells: list[Cell]  # empty ones too
    borders: list[float]  # of its columns
    top: float
    bottom: float
    chars: frozenset[int]  # the places of its characters among the page's

    @property
    def left(self) -> float:
        return self.borders[0]

    @property
    def right(self) -> float:
        return self.borders[-1]

    def continues(self, start: "RuledTable") -> bool:
        """Whether it has the same columns. Facing pages may set them at different places."""
        return len(self.borders) == len(start.borders) and all(
            abs((mine - self.left) - (theirs - start.left)) <= _NEAR
            for mine, theirs in zip(self.borders, start.borders, strict=True)
        )

    def holds(self, shape: Edge) -> bool:
        across = self.left - _NEAR <= shape["x0"] and shape["x1"] <= self.right + _NEAR
        return bool(across and self.top - _NEAR <= shape["top"] and shape["bottom"] <= self.bottom + _NEAR)


def find_tables(page: Any, chars: list[Char]) -> list[RuledTable]:
    rules = _rules(page)
    across = [rule for rule in rules if rule["orientation"] == "h"]
    down = [rule for rule in rules if rule["orientation"] == "v"]
    if len(across) * len(down) > 100 * _MOST_CROSSINGS:
        return []
    crossings = edges_to_intersections(
        _merged(rules + _open_sides(across, down) + _bands(page, across, down)), _NEAR, _NEAR
    )
    if len(crossings) > _MOST_CROSSINGS:
        return []
    tables: list[RuledTable] = []
    free = dict(enumerate(chars))
    for boxes in sorted(cells_to_tables(intersections_to_cells(crossings)), key=len, reverse=True):
        if table := _table(boxes, free):
            tables.append(table)
            free = {index: char for index, char in free.items() if index not in table.chars}
    return tables


def _rules(page: Any) -> list[Edge]:
    """Drawn lines. A cell's shading is no rule: it is often inset, and would split the cell."""
    shapes = [
        shape
        for shape in page.lines + page.rects + page.curves
        if shape["stroke"] or min(shape["width"], shape["height"]) <= _NEAR
    ]
    edges = [edge for shape in shapes for edge in obj_to_edges(shape)]
    straight = [edge for edge in edges if edge["orientation"] and min(edge["width"], edge["height"]) < 1]
    return [edge for edge in _merged(straight) if max(edge["width"], edge["height"]) > _NEAR]


def _merged(edges: list[Edge]) -> list[Edge]:
    return merge_edges(edges, _NEAR, _NEAR, _NEAR, _NEAR)


def _open_sides(across: list[Edge], down: list[Edge]) -> list[Edge]:
    """The outer borders that many tables leave undrawn."""
    sides = []
    for rule in down:
        met = [
            other
            for other in across
            if other["x0"] + _NEAR < rule["x0"] < other["x1"] - _NEAR
            and rule["top"] - _NEAR <= other["top"] <= rule["bottom"] + _NEAR
        ]
        if len(met) > 2:
            sides += [rule | {"x0": x, "x1": x} for x in (min(m["x0"] for m in met), max(m["x1"] for m in met))]
    return sides


def _bands(page: Any, across: list[Edge], down: list[Edge]) -> list[Edge]:
    """Where only shading parts two rows: its edges that run from one side of a frame to the other."""
    shaded = [edge for rect in page.rects if rect["fill"] for edge in obj_to_edges(rect) if edge["orientation"] == "h"]
    bands = []
    for edge in _merged(shaded):
        met = [rule["x0"] for rule in down if rule["top"] + _NEAR < edge["top"] < rule["bottom"] - _NEAR]
        framed = len(met) > 1 and abs(min(met) - edge["x0"]) <= _NEAR and abs(max(met) - edge["x1"]) <= _NEAR
        if framed and all(abs(rule["top"] - edge["top"]) > _NEAR for rule in across):
            bands.append(edge)
    return bands


def _parted(columns: range, indexes: list[int], chars: dict[int, Char], xs: list[float]) -> dict[range, list[int]]:
    """A box across several columns is one merged cell, unless its text stands in those columns with gaps between."""
    pieces: dict[int, list[int]] = defaultdict(list)
    for index in indexes:
        pieces[_place(xs, chars[index]["x0"], chars[index]["x1"])].append(index)
    ordered = [[chars[index] for index in pieces[column]] for column in sorted(pieces)]
    apart = len(ordered) > 1 and all(
        min(char["x0"] for char in right) - max(char["x1"] for char in left) > 0.7 * left[0]["height"]
        for left, right in pairwise(ordered)
    )
    # Japanese spreads a short label over its whole cell, one character at a time.
    in_words = any(b["x0"] - a["x1"] < 0.2 * a["height"] for piece in ordered for a, b in pairwise(piece))
    if apart and in_words:
        return {range(column, column + 1): piece for column, piece in pieces.items()}
    return {columns: indexes}


def _place(borders: list[float], start: float, end: float) -> int:
    return bisect_right(borders, (start + end) / 2) - 1


def _cell_text(chars: list[Char], width: float) -> str:
    """A line that stops well short of the cell's width was ended by its writer, not wrapped."""
    lines = lines_of(chars)
    text = lines[0].text if lines else ""
    for above, line in pairwise(lines):
        wrapped = above.right - above.left > width - 3 * above.size
        text = join(text, line.text) if wrapped else f"{text} {line.text}"
    return text


def _table(boxes: list[Box], chars: dict[int, Char]) -> RuledTable | None:
    xs = sorted({x for box in boxes for x in (box[0], box[2])})
    ys = sorted({y for box in boxes for y in (box[1], box[3])})
    areas = [(range(ys.index(top), ys.index(low)), range(xs.index(x0), xs.index(x1))) for x0, top, x1, low in boxes]
    area_at = {(row, column): area for area in areas for row in area[0] for column in area[1]}
    inside: dict[tuple[range, range], list[int]] = {area: [] for area in areas}
    for index, char in chars.items():
        if area := area_at.get((_place(ys, char["top"], char["bottom"]), _place(xs, char["x0"], char["x1"]))):
            inside[area].append(index)
    cells = []
    for (rows, whole), indexes in inside.items():
        for columns, piece in _parted(whole, indexes, chars, xs).items():
            text = _cell_text([chars[index] for index in piece], xs[columns.stop] - xs[columns.start])
            cells.append(Cell(rows.start, columns.start, text, len(rows), len(columns)))
    # A frame, a row of boxes and a chart's gridlines are not tables.
    filled = [cell for cell in cells if cell.text]
    rows_filled, columns_filled = len({cell.row for cell in filled}), len({cell.column for cell in filled})
    if columns_filled < 2 or len(filled) <= rows_filled or len(filled) < len(boxes) / 8:
        return None
    taken = frozenset(index for indexes in inside.values() for index in indexes)
    return RuledTable(cells, xs, ys[0], ys[-1], taken)

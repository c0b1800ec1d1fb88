"""The parts that every format is read into, and their Markdown and plain text."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from tenbin.errors import InputError
from tenbin.ingest import limits

_LOOKS_LIKE_MARKUP = re.compile(r"^(?=#{1,6}\s|\||```|~~~|<!--|[-=]{3,}$)", re.MULTILINE)
_RAISED = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")


@dataclass(frozen=True)
class Heading:
    level: int
    text: str


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True)
class Item:
    text: str
    depth: int = 0
    marker: str = "-"


@dataclass(frozen=True)
class Code:
    text: str


@dataclass(frozen=True)
class PageStart:
    number: int


@dataclass(frozen=True)
class Picture:
    data: bytes  # in whatever format it was embedded


class Cell(NamedTuple):
    row: int
    column: int
    text: str
    rows: int = 1
    columns: int = 1


@dataclass(frozen=True)
class Grid:
    cells: list[Cell]
    header_rows: int = 1


Block = Heading | Paragraph | Item | Code | PageStart | Picture | Grid


def markdown(blocks: Iterable[Block]) -> str:
    return "".join(piece for _, piece in markdown_pieces(blocks))


def markdown_pieces(blocks: Iterable[Block]) -> Iterator[tuple[Block, str]]:
    """Each block with what it adds to the document."""
    return _pieces(blocks, _markdown)


def plain(blocks: Iterable[Block]) -> str:
    return "".join(piece for _, piece in _pieces(blocks, _plain))


def raised(text: str) -> str:
    """A superscript's text. With ordinary digits, 10³ would read as 103, and so would 10 with the note 3."""
    return text.translate(_RAISED)


def one_line(blocks: Iterable[Block]) -> str:
    """The blocks as the text of a table's cell."""
    return " ".join(plain(blocks).split())


def _pieces(blocks: Iterable[Block], write: Callable[[Block], str]) -> Iterator[tuple[Block, str]]:
    previous: Block | None = None
    for block in blocks:
        if text := write(block):
            if previous:
                text = ("\n" if isinstance(previous, Item) and isinstance(block, Item) else "\n\n") + text
            previous = block
        yield block, text


def _markdown(block: Block) -> str:
    match block:
        case Heading(level, text) if text.strip():
            return f"{'#' * min(level, 6)} {' '.join(text.split())}"
        case Paragraph(text):
            return _LOOKS_LIKE_MARKUP.sub(r"\\", text.strip())
        case Item(text, depth, marker) if text.strip():
            return f"{'  ' * depth}{marker} {' '.join(text.split())}"
        case Code(text) if text.strip():
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
            return f"{fence}\n{text}\n{fence}"
        case PageStart(number):
            return f"<!-- page {number} -->"
        case Grid():
            return _table(block)
    return ""


def _plain(block: Block) -> str:
    match block:
        case Item(text, _, marker) if marker != "-":
            return f"{marker} {text.strip()}"
        case Heading(text=text) | Paragraph(text) | Item(text) | Code(text):
            return text.strip()
        case Grid(cells):
            rows: dict[int, list[str]] = {}
            for cell in sorted(cell for cell in cells if cell.text.strip()):
                rows.setdefault(cell.row, []).append(cell.text.strip())
            return "\n".join(" ".join(row) for row in rows.values())
    return ""


def _table(grid: Grid) -> str:
    """A pipe table. A merged cell's text stands in each place that it covers, so that every row can be read alone."""
    cells = [cell for cell in grid.cells if cell.text.strip()]
    rows = sorted({cell.row for cell in cells})
    columns = sorted({cell.column for cell in cells})
    if len(columns) < 2:  # a box around text
        return markdown(Paragraph(cell.text) for cell in sorted(cells))
    size = sum(len(cell.text) * min(cell.rows, len(rows)) * min(cell.columns, len(columns)) for cell in cells)
    if len(rows) * len(columns) > limits.CELLS or size > limits.PARSED_BYTES:
        raise InputError("a table is too large with its merged and empty cells written out. Split it.")
    lines = [[""] * len(columns) for _ in rows]
    for cell in cells:
        text = " ".join(cell.text.split()).replace("|", r"\|")
        left, right = bisect_left(columns, cell.column), bisect_left(columns, cell.column + cell.columns)
        for line in lines[bisect_left(rows, cell.row) : bisect_left(rows, cell.row + cell.rows)]:
            line[left:right] = [text] * (right - left)
    caption = []
    if len(lines) > 2 and sum(cell.row == rows[0] for cell in cells) == 1 and len(set(lines[0])) == 1:
        caption = [_markdown(Paragraph(lines[0][0])), ""]  # one cell across the top is the table's title
    first = 1 if caption else 0
    depth = max(first + 1, _header_end(cells, rows, first), bisect_left(rows, rows[0] + grid.header_rows))
    header = [" / ".join(dict.fromkeys(filter(None, texts))) for texts in zip(*lines[first:depth], strict=True)]
    body = [header, ["---"] * len(columns), *lines[depth:]]
    return "\n".join(caption + [f"| {' | '.join(line)} |" for line in body])


def _header_end(cells: list[Cell], rows: list[int], first: int) -> int:
    """Where a header of several rows ends: it has cells merged across, beside others merged down to its end."""
    top = [cell for cell in cells if cell.row == rows[first]]
    end = bisect_left(rows, max(cell.row + cell.rows for cell in top))
    return end if any(cell.columns > 1 for cell in top) and end < len(rows) and end - first <= 3 else 0

"""A PDF's lines as headings and paragraphs."""

import re
from collections import Counter
from itertools import pairwise

from tenbin.ingest.blocks import Block, Cell, Grid, Heading, Item, PageStart, Paragraph
from tenbin.ingest.outline import CAPTION, CONTENTS_LINE, rank_of
from tenbin.ingest.pdf.furniture import without_furniture
from tenbin.ingest.pdf.headings import heading_levels
from tenbin.ingest.pdf.lines import BULLET, Line, body_type, join, text_of
from tenbin.ingest.pdf.pages import Page
from tenbin.ingest.pdf.tables import RuledTable

_NUMBERED = re.compile(
    r"[①-⑳※]|[（(](?:\d{1,2}|[a-zア-ン一二三四五六七八九十])[）)]\s|\d{1,2}[.．)）](?!\d)|[０-９]{1,2}\s"
)
_PROSE = re.compile(r"[、。]|[a-z][,.](?: |$)")
_SENTENCE_END = re.compile(r"。[」）]?|[.!?](?=\s|$)")


def structured(pages: list[Page]) -> list[Block]:
    body = body_type(part for page in pages for part in page.parts if isinstance(part, Line))
    contents = list(without_furniture(pages, body.size))
    margins = _right_margins(pages, contents)
    grouped = [
        _title_first(_paragraphs(parts, margins[page.height]), body.size)
        for page, parts in zip(pages, contents, strict=True)
    ]
    levels = heading_levels([[group for group in groups if isinstance(group, list)] for groups in grouped], body)
    blocks: list[Block] = []
    last: list[Line] | RuledTable | None = None  # what the page before ended with
    for page, groups in zip(pages, grouped, strict=True):
        new = [_block(group, levels) for group in groups]
        first = groups[0] if groups else None
        if isinstance(last, RuledTable) and isinstance(first, RuledTable) and first.continues(last):
            new[0] = _with_header(first, blocks[-1])
        elif isinstance(last, list) and isinstance(first, list):
            runs_on = _wraps(last[-1], first[0], margins[page.height])
            blocks[-1], new[0] = _finish_sentence(blocks[-1], new[0]) if runs_on else (blocks[-1], new[0])
        blocks += [PageStart(page.number), *new]
        last = groups[-1] if groups else None
    return _without_skipped_levels(blocks)


def _right_margins(pages: list[Page], contents: list[list[Line | RuledTable]]) -> dict[float, float]:
    """By the page's height, since landscape pages have their own. A few lines overhang it."""
    ends: dict[float, list[float]] = {page.height: [0] for page in pages}
    for page, parts in zip(pages, contents, strict=True):
        ends[page.height] += [part.right for part in parts if isinstance(part, Line)]
    return {height: sorted(rights)[-1 - len(rights) // 50] for height, rights in ends.items()}


def _wraps(line: Line, following: Line, margin: float) -> bool:
    """Whether `following` goes on with the same paragraph, judged by their type and their ends."""
    if abs(line.size - following.size) > 0.6 or line.bold != following.bold or CONTENTS_LINE.search(line.text):
        return False
    text = following.text
    bullet = BULLET.match(text) and not line.text.endswith("・")
    if bullet or CAPTION.fullmatch(text) or rank_of(text) is not None or _NUMBERED.match(text):
        return False
    if line.right - line.left < 8 * line.size or line.tabular or following.tabular:
        return False
    word = re.match(r"[!-~]*", text)
    room_needed = line.size * (2 + 0.55 * (word.end() if word else 0))
    if line.text.endswith("。") and following.left > line.left + 0.5 * line.size:
        return False  # the indent of a new paragraph
    mid_sentence = line.text.endswith(("、", ",")) or (
        text[0].islower() and line.text.count(" ") > 2 and not line.text.endswith((".", "。"))
    )
    return line.right > margin - room_needed or mid_sentence


def _paragraphs(parts: list[Line | RuledTable], margin: float) -> list[list[Line] | RuledTable]:
    groups: list[list[Line] | RuledTable] = []
    for index, part in enumerate(parts):
        group = groups[-1] if groups else None
        if isinstance(part, Line) and isinstance(group, list):
            above = group[-1]
            near = [other for other in parts[max(0, index - 4) : index + 3] if isinstance(other, Line)]
            if _follows(above, part, near) and _wraps(above, part, _column_margin(above, near, margin)):
                group.append(part)
                continue
        groups.append([part] if isinstance(part, Line) else part)
    return groups


def _title_first(groups: list[list[Line] | RuledTable], body_size: float) -> list[list[Line] | RuledTable]:
    """A slide may draw its title after its text."""
    starts = [group[0] if isinstance(group, list) else group for group in groups]
    top = min(starts, key=lambda start: start.top, default=None)
    if isinstance(top, Line) and top.size > body_size and 0 <= top.bottom <= starts[0].top:
        groups.insert(0, groups.pop(starts.index(top)))
    return groups


def _follows(above: Line, line: Line, near: list[Line]) -> bool:
    """Whether the line is where a paragraph would go on: at the usual distance below, or atop the next column."""
    if line.left >= above.right:
        return line.bottom < above.top and not above.text.endswith(("。", "."))
    steps = [b.top - a.top for a, b in pairwise(near) if a.size == b.size == line.size and b.top - a.top > a.size / 2]
    usual = min([*steps, 2.1 * line.size])
    return line.size / 2 < line.top - above.top < usual + 0.35 * line.size


def _column_margin(line: Line, near: list[Line], margin: float) -> float:
    """A column or a box is narrower than the page. It shows in neighbouring lines of prose that end at one place."""
    column = [other for other in near if other.left < line.right and other.right > line.left]
    edge = max((other.right for other in column), default=margin)
    full = [other.text for other in column if other.right > edge - line.size and not other.text.endswith(("。", "."))]
    return edge if len(full) > 1 and any(_PROSE.search(other.text) for other in column) else margin


def _block(group: list[Line] | RuledTable, levels: dict[Line, int]) -> Block:
    if isinstance(group, RuledTable):
        return Grid(group.cells)
    text = text_of(group)
    if level := levels.get(group[0]):
        return Heading(level, text)
    return Item(text[bullet.end() :]) if (bullet := BULLET.match(text)) else Paragraph(text)


def _with_header(table: RuledTable, start: Block) -> Grid:
    """A table that goes on from the page before, under that page's header unless it repeats it."""
    above = start.cells if isinstance(start, Grid) else []
    header, own = _header(above), _header(table.cells)
    repeats = own and [cell.text for cell in header] == [cell.text for cell in own]
    body = [cell for cell in table.cells if not (repeats and cell.row <= own[-1].row)]
    top = min((cell.row for cell in body), default=0)
    bottom = max((cell.row + cell.rows for cell in above), default=0)
    # A merged cell that the page cuts in two has its text in the first part alone.
    cut = {
        cell.column: cell.text
        for cell in above
        if cell.rows > 1 and cell.row + cell.rows == bottom and cell not in header
    }
    body = [cell._replace(text=cell.text or cut.get(cell.column, "")) if cell.row == top else cell for cell in body]
    shift = top - max((cell.row + cell.rows for cell in header), default=0)
    return Grid([cell._replace(row=cell.row + shift) for cell in header] + body)


def _header(cells: list[Cell]) -> list[Cell]:
    """The top row and, where it has cells merged across, those that its other cells are merged down into."""
    counts = Counter(cell.row for cell in cells)
    first = min((row for row, count in counts.items() if count > 1), default=0)  # a title is one cell
    top = [cell for cell in cells if cell.row == first]
    depth = max(cell.rows for cell in top) if any(cell.columns > 1 for cell in top) else 1
    end = first + depth
    return sorted(cell._replace(rows=min(cell.rows, end - cell.row)) for cell in cells if first <= cell.row < end)


def _finish_sentence(start: Block, rest: Block) -> tuple[Block, Block]:
    """Keep a sentence that crosses pages whole, on the page where it begins."""
    if not isinstance(start, Paragraph | Item) or not isinstance(rest, Paragraph) or start.text.endswith(("。", ".")):
        return start, rest
    end = _SENTENCE_END.search(rest.text)
    cut = end.end() if end else len(rest.text)
    text = join(start.text, rest.text[:cut])
    return Item(text) if isinstance(start, Item) else Paragraph(text), Paragraph(rest.text[cut:].strip())


def _without_skipped_levels(blocks: list[Block]) -> list[Block]:
    """Each heading one level under the one that holds it: a cover's many type sizes would use up all six."""
    path: list[int] = []
    for index, block in enumerate(blocks):
        if isinstance(block, Heading):
            path = [*(level for level in path if level < block.level), block.level]
            blocks[index] = Heading(len(path), block.text)
    return blocks

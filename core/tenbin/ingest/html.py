"""HTML pages as blocks."""

import re
from collections.abc import Iterator
from typing import Any

import lxml.html

from tenbin.ingest.blocks import Block, Cell, Code, Grid, Heading, Item, Paragraph, one_line, raised

_UNREAD = {"head", "script", "style", "template", "nav", "noscript", "rt", "rp", "select", "iframe"}
_UNREAD |= {"del", "s", "strike"}
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_INLINE = set(
    "a abbr b bdi bdo big cite code data dfn em font i img ins kbd label mark nobr q rb ruby samp small span"  # noqa: SIM905
    " strong sub time tt u var wbr".split()
)
_SPACE = re.compile(r"[ \t\n\f\xa0]+")
_WRAPPED_JAPANESE = re.compile(r"(?<=[\u3001-\u9fff\uff01-\uff9f])[ \t]*\n[ \t\n]*(?=[\u3001-\u9fff\uff01-\uff9f])")


def read_html(text: str) -> list[Block]:
    parser = lxml.html.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True)
    root = lxml.html.document_fromstring(text.encode() + b"<p></p>", parser)  # lxml refuses a page with no element
    if fatal := parser.error_log.filter_from_fatals():  # the parser stopped part of the way through
        raise ValueError(fatal[0].message)
    blocks = _blocks(root)
    if not any(isinstance(block, Heading) and block.level == 1 for block in blocks) and one_line(blocks):
        blocks.insert(0, Heading(1, root.findtext("head/title") or ""))
    return blocks


def _blocks(element: Any) -> list[Block]:
    """What is inside the element, with each run of text as a paragraph."""
    blocks: list[Block] = []
    run: list[str] = []
    for part in [*_content(element), Paragraph("")]:
        if isinstance(part, str):
            run.append(part)
            continue
        if text := "\n".join(re.sub(" +", " ", line).strip() for line in "".join(run).split("\n")).strip():
            blocks.append(Paragraph(text))
        run.clear()
        if part != Paragraph(""):
            blocks.append(part)
    return blocks


def _content(element: Any) -> Iterator[str | Block]:
    yield _collapse(element.text)
    for child in element:
        if child.tag not in _UNREAD and child.get("hidden") in (None, "until-found"):
            yield from _element(child)
        yield _collapse(child.tail)


def _element(element: Any) -> Iterator[str | Block]:
    tag = element.tag
    if tag == "br":
        yield "\n"
    elif tag == "img":
        yield _collapse(element.get("alt"))
    elif tag == "sup":
        yield from (raised(part) if isinstance(part, str) else part for part in _content(element))
    elif tag in _INLINE:
        yield from _content(element)
    elif tag in _HEADINGS:
        yield Heading(_HEADINGS[tag], one_line(_blocks(element)))
    elif tag == "pre":
        yield Code(element.text_content().strip("\n"))
    elif tag == "li":
        yield from _item(element)
    elif tag == "table" and not _is_layout(element):
        yield from (Paragraph(one_line(_blocks(caption))) for caption in element.findall("caption"))
        yield _grid(element)
    else:
        yield Paragraph("")  # ends the run of text around it
        yield from _content(element)
        yield Paragraph("")


def _collapse(text: str | None) -> str:
    return _SPACE.sub(" ", _WRAPPED_JAPANESE.sub("", text or ""))


def _item(element: Any) -> Iterator[Block]:
    parent = element.getparent()
    marker = "-"
    if parent.tag == "ol":
        marker = f"{_count(parent, 'start') + int(element.xpath('count(preceding-sibling::li)'))}."
    for index, block in enumerate(_blocks(element)):
        if isinstance(block, Item):
            yield Item(block.text, block.depth + 1, block.marker)
        else:
            yield Item(block.text, 0, marker) if index == 0 and isinstance(block, Paragraph) else block


def _is_layout(table: Any) -> bool:
    """Whether the table only arranges the page."""
    return table.get("role") == "presentation" or bool(table.xpath(".//td//h1 | .//td//h2 | .//td//h3"))


def _grid(table: Any) -> Grid:
    depth = int(table.xpath("count(ancestor-or-self::table)"))
    rows = table.xpath(".//tr[count(ancestor::table) = $depth]", depth=depth)
    cells: list[Cell] = []
    taken_until: dict[int, int] = {}  # by column, the first row that no cell above reaches
    for number, row in enumerate(rows):
        column = 0
        for cell in row.xpath("th | td"):
            while taken_until.get(column, 0) > number:
                column += 1
            height, width = _count(cell, "rowspan") or len(rows), min(_count(cell, "colspan") or 1, 1000)
            cells.append(Cell(number, column, one_line(_blocks(cell)), height, width))
            taken_until |= dict.fromkeys(range(column, column + width), number + height)
            column += width
    in_header = [row.getparent().tag == "thead" or row.find("td") is None for row in rows]
    return Grid(cells, in_header.index(False) if False in in_header else 1)


def _count(element: Any, attribute: str) -> int:
    value = element.get(attribute, "").strip()
    return int(value) if value.isdecimal() else 1

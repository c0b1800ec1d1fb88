"""A Markdown document as sections of pieces: the units that chunking and sentence selection work in."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tenbin.rag.sentences import sentence_spans

PAGE_MARK = re.compile(r"^[ \t]*<!--\s*page\s+(\d{1,9})\s*-->[ \t]*(?:\r?\n|\Z)", re.MULTILINE)

_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_HEADING = re.compile(r"\ufeff? {0,3}(#{1,6})[ \t\u3000]+(\S.*)")
_UNDERLINE = re.compile(r"={3,}|-{3,}")
_FENCE = re.compile(r"(`{3,})[^`]*|(~{3,}).*")
_TABLE_RULE = re.compile(r"(?=.*\|)(?=.*-)[-:| \t]+")
_LONGEST_TITLE = 200  # every chunk of the section is searched with it


class Piece(NamedTuple):
    start: int
    end: int
    kind: Literal["heading", "text", "table_header", "table_row"]
    page: int | None
    header: str = ""  # of a row's table, with its rule


@dataclass
class Section:
    heading: tuple[str, ...]
    pieces: list[Piece] = field(default_factory=list)


class _Block(NamedTuple):
    kind: Literal["heading", "text", "code", "table_header", "table_row", "page"]
    start: int
    end: int
    number: int = 0  # a heading's level, or the page
    title: str = ""


def outline(text: str) -> list[Section]:
    """Every section, each with its own pieces and not those of its subsections."""
    sections = [Section(())]
    open_headings: list[_Block] = []
    page, header = None, ""
    for block in _blocks(text):
        if block.kind == "page":
            page = block.number
            continue
        if block.kind == "heading":
            open_headings = [*(above for above in open_headings if above.number < block.number), block]
            sections.append(Section(tuple(above.title for above in open_headings)))
        pieces, content = sections[-1].pieces, text[block.start : block.end]
        if block.kind == "text":
            pieces += (Piece(block.start + a, block.start + b, "text", page) for a, b in sentence_spans(content))
            continue
        if block.kind == "table_header":
            header = content.strip()
        start, end = block.end - len(content.lstrip()), block.start + len(content.rstrip())
        kind = "text" if block.kind == "code" else block.kind
        if start < end:
            pieces.append(Piece(start, end, kind, page, header if kind == "table_row" else ""))
    return [section for section in sections if section.pieces]


def _blocks(text: str) -> Iterator[_Block]:
    """The lines by kind, with neighbouring lines of plain text as one block."""
    prose: _Block | None = None
    for block in _lines(text):
        if block.kind == "text":
            prose = _Block("text", prose.start if prose else block.start, block.end)
            continue
        if prose:
            yield prose
        prose = None
        yield block
    if prose:
        yield prose


def _lines(text: str) -> Iterator[_Block]:
    lines = list(_LINE.finditer(text))
    fence, in_table, after_blank, taken = "", False, True, 0
    for index, line in enumerate(lines):
        start, end = line.span()
        if start < taken:
            continue
        bare = line[0].strip()
        below = lines[index + 1][0].strip() if index + 1 < len(lines) else ""
        if mark := PAGE_MARK.match(line[0]):
            yield _Block("page", start, end, int(mark[1]))
            continue
        in_table = in_table and "|" in bare
        if fence:
            fence = "" if bare.startswith(fence) and not bare.strip(fence[0]) else fence
            yield _Block("code", start, end)
        elif opening := _FENCE.fullmatch(bare):
            fence = opening[1] or opening[2]
            yield _Block("code", start, end)
        elif (heading := _HEADING.match(line[0])) and len(bare) <= _LONGEST_TITLE:
            yield _Block("heading", start, end, len(heading[1]), re.sub(r"\s+#+$", "", heading[2].strip()))
        elif in_table:
            yield _Block("table_row", start, end)
        elif "|" in bare and _TABLE_RULE.fullmatch(below):
            in_table, taken = True, lines[index + 1].end()
            yield _Block("table_header", start, taken)
        elif after_blank and bare[:1].isalnum() and len(bare) <= _LONGEST_TITLE and _UNDERLINE.fullmatch(below):
            taken = lines[index + 1].end()
            yield _Block("heading", start, taken, 1 if below[0] == "=" else 2, bare)
        else:
            yield _Block("text", start, end)
        after_blank = not bare

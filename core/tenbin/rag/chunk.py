"""Cutting a document into chunks: at headings where that is enough, else between sentences."""

import re
from collections.abc import Iterator
from itertools import takewhile

from tenbin.rag.outline import PAGE_MARK, Piece, Section, outline
from tenbin.records import Document, Passage

_LAST_BREAK = re.compile(r".*[\s、，;；]", re.DOTALL)


def chunk_document(document: Document, size: int, overlap: float) -> list[Passage]:
    """Chunks of at most `size` characters, besides a table header that takes over half of that.

    Short neighbouring sections share a chunk. A long one is cut into several, each of which repeats up to
    `overlap` of `size` from the one before.
    """
    return [
        Passage(
            text=_header(run[0], size) + PAGE_MARK.sub("", document.text[run[0].start : run[-1].end]),
            source=document.path,
            heading=section.heading,
            span=(run[0].start, run[-1].end),
            page=run[0].page,
        )
        for section in _packed(outline(document.text), size)
        for run in _runs(_fitted(document.text, section.pieces, size, overlap), size, overlap)
    ]


def searchable(passage: Passage) -> str:
    """The text under the headings that it does not show itself, which often alone say whom a rule is for."""
    above = [title for title in passage.heading if f"# {title}" not in passage.text]
    return f"{' > '.join(above)}\n{passage.text}" if above else passage.text


def _packed(sections: list[Section], size: int) -> Iterator[Section]:
    """Sections, joined while they fit one chunk and stay on one page and under the first one's parent."""
    group: Section | None = None
    parent: tuple[str, ...] = ()
    for index, section in enumerate(sections):
        if group and section.heading[:-1][: len(parent)] == parent and _fits(group, section, size):
            if not _is_title(sections, index):
                pairs = zip(group.heading, section.heading, strict=False)
                group.heading = tuple(ours for ours, _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
                group.pieces += section.pieces
        elif not _is_title(sections, index):
            if group:
                yield group
            group, parent = Section(section.heading, list(section.pieces)), section.heading[:-1]
    if group:
        yield group


def _fits(group: Section, section: Section, size: int) -> bool:
    first, last = group.pieces[0], section.pieces[-1]
    return last.end - first.start <= size and last.page == first.page


def _is_title(sections: list[Section], index: int) -> bool:
    """Whether the section is only a heading over subsections, whose paths carry it."""
    section = sections[index]
    has_child = index + 1 < len(sections) and sections[index + 1].heading[:-1] == section.heading
    return has_child and section.pieces[-1].kind == "heading"


def _header(piece: Piece, size: int) -> str:
    """What a chunk that starts at this piece must repeat. A header that would drown the rows is not repeated."""
    return f"{piece.header}\n" if 0 < len(piece.header) <= 2 * size else ""


def _room(piece: Piece, size: int) -> int:
    return max(size - len(_header(piece, size)), size // 2, 1)


def _fitted(text: str, pieces: list[Piece], size: int, overlap: float) -> list[Piece]:
    """The pieces, with any that no chunk could hold cut into parts that are small enough to overlap."""
    fitted = []
    for piece in pieces:
        room = _room(piece, size)
        if piece.end - piece.start <= room:
            fitted.append(piece)
            continue
        step = min(room, max(int(size * overlap), 20)) if overlap else room
        start = piece.start
        while start < piece.end:
            end = min(start + step, piece.end)
            if end < piece.end and (pause := _LAST_BREAK.match(text, start, end)):
                end = pause.end()
            if part := text[start:end].strip():
                first = text.index(part, start)
                fitted.append(piece._replace(start=first, end=first + len(part), kind="text"))
            start = end
    return fitted


def _runs(pieces: list[Piece], size: int, overlap: float) -> Iterator[list[Piece]]:
    def fits(first: int, last: int) -> bool:
        return pieces[last].end - pieces[first].start <= _room(pieces[first], size)

    first = 0
    while first < len(pieces):
        last = first
        while last + 1 < len(pieces) and fits(first, last + 1):
            last += 1
        if last + 1 == len(pieces):
            yield pieces[first:]
            return
        if last > first and pieces[last].kind == "table_header":
            last -= 1  # it belongs with its rows
        if pieces[last].kind != "heading":  # alone, it says no more than the next chunk's path
            yield pieces[first : last + 1]
        following = last + 1
        needed = following + (pieces[following].kind == "table_header" and following + 1 < len(pieces))
        while (
            following - 1 > first
            and pieces[last].end - pieces[following - 1].start <= size * overlap
            and fits(following - 1, needed)
        ):
            following -= 1
        first = following

"""Chapters and articles that are headings by their wording alone, as in most regulations."""

import re
from collections.abc import Iterable

from tenbin.ingest.blocks import Block, Heading, PageStart, Paragraph

_NUMBER = "[0-9０-９〇一二三四五六七八九十百千]+"
_RANKS = {
    "編": 0,
    "part": 0,
    "章": 1,
    "chapter": 1,
    "附": 1,
    "付": 1,
    "節": 2,
    "section": 2,
    "款": 3,
    "条": 4,
    "article": 4,
}
ARTICLE = _RANKS["条"]
# 第5条に定める… and "Article 5 applies…" are sentences that mention one.
_LABEL = re.compile(
    rf"第\s*{_NUMBER}\s*([編章節款条])(?:の{_NUMBER})*(?=[\s（(【]|$)"
    r"|([附付])\s*則(?=[\s（(]|$)"
    r"|((?i:part|chapter|section|article)) (?:\d+(?:[-.]\d+)*|[IVX]+)[.:]?(?=$| +[^a-z ])"
)
CAPTION = re.compile(r"[（(【][^（(【。\n]{1,40}[）)】]")
# A line of a table of contents: leaders or a tab, then the page.
CONTENTS_LINE = re.compile(r"(?:[.・…‥·_-] ?){4}\s*\d+$|…\s*\d+$|\t\d+$")
_SENTENCE = re.compile(r"[。]|[.:、,]$")


def rank_of(text: str) -> int | None:
    """How deep the division is that the text opens, from 0 for a part to ARTICLE; None if it opens none."""
    label = _LABEL.match(text)
    if not label or CONTENTS_LINE.search(text):
        return None
    return _RANKS[(label[1] or label[2] or label[3]).lower()]


def reads_as_title(text: str) -> bool:
    return len(text) <= 80 and not _SENTENCE.search(text) and not CONTENTS_LINE.search(text)


def with_outline(blocks: Iterable[Block]) -> list[Block]:
    """The blocks, with chapters and articles as headings under those that the document marks itself."""
    result: list[Block] = []
    around: list[tuple[int, int]] = []  # the level and rank of each open heading; -1 for one that is no division
    for block in blocks:
        if isinstance(block, Heading):
            own = rank_of(block.text.strip())
            around = [*(each for each in around if each[0] < block.level), (block.level, -1 if own is None else own)]
        rank = rank_of(block.text.strip()) if isinstance(block, Paragraph) else None
        if rank is None or not isinstance(block, Paragraph):
            result.append(block)
            continue
        title, body = _split(block.text.strip())
        if body and rank != ARTICLE:
            result.append(block)
            continue
        place = -2 if len(result) > 1 and isinstance(result[-1], PageStart) else -1
        above = result[place] if result else None
        if rank == ARTICLE and isinstance(above, Paragraph) and CAPTION.fullmatch(above.text.strip()):
            title += above.text.strip()  # statutes put （目的） on the line above 第1条
            del result[place]
        while any(other >= rank for _, other in around):
            around.pop()
        around.append((around[-1][0] + 1 if around else 1, rank))
        result += [Heading(around[-1][0], title), Paragraph(body)]
    return result


def _split(text: str) -> tuple[str, str]:
    """The division's title, and the text that runs on after it."""
    label = _LABEL.match(text)
    end = label.end() if label else 0
    rest = text[end:].lstrip()
    if caption := CAPTION.match(rest):
        end = len(text) - len(rest) + caption.end()
    elif reads_as_title(first_line := text.partition("\n")[0]):
        end = len(first_line)
    return text[:end], text[end:].strip()

"""Running headers, footers and printed page numbers."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator

from tenbin.ingest.outline import rank_of
from tenbin.ingest.pdf.lines import Line
from tenbin.ingest.pdf.pages import Page
from tenbin.ingest.pdf.tables import RuledTable

_MARGIN = 0.12  # of the page's height
_PAGE_NUMBER = re.compile(
    r"(?i)[-–—－ ]*(?:page |p\. ?)?(?:\d{1,3}|[ivx]{1,4})(?: ?(?:/|of) ?\d+)?(?: ?ページ)?[-–—－ ]*"
)


def without_furniture(pages: list[Page], body_size: float) -> Iterator[list[Line | RuledTable]]:
    """Each page's parts, less the lines in its margins that recur on other pages."""
    margins = [_margin_lines(page, body_size) for page in pages]
    counts = Counter(
        mark
        for page, lines in zip(pages, margins, strict=True)
        for mark in {mark for line in lines for mark in _marks(line, page.number)}
    )
    enough = 2 if len(pages) <= 4 else 3
    for page, lines in zip(pages, margins, strict=True):
        dropped = {line for line in lines if any(counts[mark] >= enough for mark in _marks(line, page.number))}
        outermost = [min(lines, key=lambda line: line.top), max(lines, key=lambda line: line.top)] if lines else []
        dropped.update(line for line in outermost if _PAGE_NUMBER.fullmatch(line.text))
        yield [part for part in page.parts if part not in dropped]


def _margin_lines(page: Page, body_size: float) -> list[Line]:
    """The small lines at the top and the bottom that stand apart from the body."""
    lines = [part for part in page.parts if isinstance(part, Line) and part.top >= 0]
    outer = [line for line in lines if line.bottom < _MARGIN * page.height or line.top > (1 - _MARGIN) * page.height]
    body = [line for line in lines if line not in outer]
    return [line for line in outer if line.size <= 1.2 * body_size and not _runs_into(line, outer, body)]


def _runs_into(line: Line, outer: list[Line], body: list[Line]) -> bool:
    """Whether the line is a sentence of a body that starts or ends inside the margin."""
    near = any(abs(other.top - line.top) < 2 * line.size for other in body + outer if other is not line)
    return near and line.text.endswith(("。", "."))


def _marks(line: Line, page: int) -> Iterator[Hashable]:
    """What stays the same from page to page: the place and the words, around a number that keeps step with the page."""
    place = round(line.top / 4)
    yield place, line.text
    if rank_of(line.text) is None:
        for number in re.finditer(r"\d{1,4}", line.text):
            yield place, line.text[: number.start()], int(number[0]) - page, line.text[number.end() :]

"""Which of a PDF's paragraphs are headings, by their type and their numbers."""

import re

from tenbin.ingest.outline import ARTICLE, CAPTION, rank_of, reads_as_title
from tenbin.ingest.pdf.lines import BULLET, Line, Type, text_of

_SECTION_NUMBER = re.compile(r"\d{1,2}(?:[.．]\d{1,2})*(?=[.．]?\s)")
_CONTENTS = re.compile(r"(?i)目\s*次|(?:table of )?contents")  # set large, but no part of the outline
_UNNUMBERED = ARTICLE + 1

_Style = tuple[float, int]  # sorts the outermost heading first


def heading_levels(pages: list[list[list[Line]]], body: Type) -> dict[Line, int]:
    """The level of each heading among the pages' paragraphs, by its first line. Levels may be skipped."""
    styles = [{lines[0]: style for lines in page if (style := _style(lines, body))} for page in pages]
    if len(pages) > 2 and styles[0]:
        # A cover sets its date and its publisher large too, but only its title holds what follows.
        used = {style for page in styles[1:] for style in page.values()} | {min(styles[0].values())}
        styles[0] = {line: style for line, style in styles[0].items() if style in used or style[1] != _UNNUMBERED}
    order = sorted({style for page in styles for style in page.values()})
    return {line: order.index(style) + 1 for page in styles for line, style in page.items()}


def _style(lines: list[Line], body: Type) -> _Style | None:
    first, text = lines[0], text_of(lines)
    if len(lines) > 2 or not reads_as_title(text) or not re.search(r"[^\W\d]", text):
        return None
    if first.size < body.size or _CONTENTS.fullmatch(text) or BULLET.match(text) or CAPTION.fullmatch(text):
        return None
    number, rank = _SECTION_NUMBER.match(text), rank_of(text)
    stands_out = first.size >= 1.1 * body.size or (first.bold and not body.bold)
    # Japanese documents often set a numbered heading in Gothic, no larger or bolder than the Mincho body.
    if not stands_out and not (number and first.font != body.font and not text[-1].isascii()):
        return None
    if rank is None:
        rank = len(re.findall(r"\d+", number[0])) if number else _UNNUMBERED
    return -first.size, rank

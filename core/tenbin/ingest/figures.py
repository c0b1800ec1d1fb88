"""The pages and pictures of a document that a vision model should see."""

import hashlib
import io
import logging
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from tenbin.config import home_folder
from tenbin.files import write_whole
from tenbin.ingest.blocks import PageStart, Picture, markdown_pieces
from tenbin.ingest.convert import Conversion, convert, read_blocks
from tenbin.ingest.files import reading
from tenbin.ingest.outline import with_outline

if TYPE_CHECKING:
    from PIL.Image import Image

logger = logging.getLogger(__name__)

_LONGEST_SIDE = 1600  # pixels
_ICON_SIDE = 100
_LOGO_USES = 4

FIGURE_MARK = re.compile(r"<!-- tenbin (?P<kind>figure|scan) (?P<name>[0-9a-f]{64}) -->")


@dataclass(frozen=True)
class Figure:
    png: bytes
    offset: int  # where its description belongs in the document's Markdown: at the picture, or the end of the page
    page: int | None  # of a PDF or a deck
    scanned: bool = False  # the page has no text but what is in the picture


def figure_pages(path: Path) -> Iterator[Figure]:
    """PDF pages that hold a figure or a scan, or the pictures in a DOCX or PPTX file, in order."""
    with reading(path):
        if path.suffix.lower() == ".pdf":
            yield from _pdf_figures(path)
        elif path.suffix.lower() in (".docx", ".pptx"):
            yield from _embedded_figures(path)


def figure_file(name: str) -> Path:
    """Pictures are named by their content, and kept beside the store for the runs that use them."""
    return home_folder() / "figures" / f"{name}.png"


def with_figure_marks(path: Path) -> Conversion:
    """The file's Markdown with a mark where each figure's reading belongs."""
    plain = convert(path, "markdown")
    pieces, end = [], 0
    for figure in figure_pages(path):
        name = hashlib.sha256(figure.png).hexdigest()
        write_whole(figure_file(name), figure.png)
        kind = "scan" if figure.scanned else "figure"
        pieces += [plain.text[end : figure.offset], f"\n\n<!-- tenbin {kind} {name} -->\n\n"]
        end = figure.offset
    return Conversion(text="".join([*pieces, plain.text[end:]]), pages=plain.pages)


def _pdf_figures(path: Path) -> Iterator[Figure]:
    from tenbin.ingest.pdf import read_pages, render_page, structured

    pages = list(read_pages(path))
    ends: dict[int, int] = {}
    number = offset = 0
    for block, piece in markdown_pieces(with_outline(structured(pages))):
        number = block.number if isinstance(block, PageStart) else number
        ends[number] = offset = offset + len(piece)
    for page in pages:
        if page.has_figure:
            png = _png(render_page(path, page.number, _LONGEST_SIDE))
            yield Figure(png, ends[page.number], page.number, page.scanned)


def _embedded_figures(path: Path) -> Iterator[Figure]:
    import PIL.Image

    blocks = with_outline(read_blocks(path))
    uses = Counter(block for block in blocks if isinstance(block, Picture))
    page, offset = None, 0
    for block, piece in markdown_pieces(blocks):
        offset += len(piece)
        if isinstance(block, PageStart):
            page = block.number
        elif isinstance(block, Picture) and uses[block] < _LOGO_USES:
            try:
                image = PIL.Image.open(io.BytesIO(block.data))
                png = _png(image) if max(image.size) > _ICON_SIDE else None
            except (OSError, PIL.Image.DecompressionBombError) as error:
                logger.warning("%s: a picture cannot be drawn (%s). Save the file as PDF to include it.", path, error)
                continue
            if png:
                yield Figure(png, offset, page)


def _png(image: "Image") -> bytes:
    """On white, since black lines on a transparent ground vanish where a model fills it with black."""
    import PIL.Image

    image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    flat = PIL.Image.alpha_composite(PIL.Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    buffer = io.BytesIO()
    flat.convert("RGB").save(buffer, "PNG")
    return buffer.getvalue()

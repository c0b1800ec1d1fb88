"""What is on each page of a PDF."""

import logging
import threading
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

import pdfplumber
import pypdfium2
from pdfminer.pdftypes import LITERALS_FLATE_DECODE, PDFObjectNotFound, PDFStream
from PIL.Image import Image

from tenbin.errors import InputError
from tenbin.ingest import limits
from tenbin.ingest.pdf.lines import Char, Line, lines_of
from tenbin.ingest.pdf.tables import RuledTable, find_tables

# pdfminer remarks on each oddity of a font or colour, none of which bears on the text.
logging.getLogger("pdfminer").setLevel(logging.ERROR)

_PDFIUM = threading.Lock()  # the library is not thread-safe, and the dashboard has a thread for each visitor


@dataclass(frozen=True)
class Page:
    number: int
    height: float
    parts: list[Line | RuledTable]  # in the order of drawing
    bare_text: str  # line by line, with tables and running headers as they come
    scanned: bool  # there is something on it, but no text that can be read
    has_figure: bool


def read_pages(path: Path) -> Iterator[Page]:
    _check_pages(path)
    with pdfplumber.open(path) as pdf:
        _check_unpacked(path, pdf.doc)
        for page in pdf.pages:
            yield _page(page)
            page.close()


def render_page(path: Path, number: int, longest_side: int) -> Image:
    with _PDFIUM, closing(pypdfium2.PdfDocument(path)) as pdf:
        page = pdf[number - 1]
        image: Image = page.render(scale=longest_side / max(page.get_size())).to_pil().copy()
        return image


def _check_pages(path: Path) -> None:
    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(path)) as pdf:
            limits.check_pages(path, len(pdf))
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            raise InputError("{path} is encrypted. Save a copy with no password.", path=path) from error
        raise


def _check_unpacked(path: Path, document: Any) -> None:
    """Measure the compressed streams a piece at a time, before pdfminer unpacks one whole. It leaves images packed."""
    total = 0
    for number in {number for table in document.xrefs for number in table.get_objids()}:
        with suppress(PDFObjectNotFound, zlib.error):  # whether damage matters shows when the pages are read
            stream = document.getobj(number)
            if not isinstance(stream, PDFStream) or stream.rawdata is None or "Width" in stream:
                continue
            if not any(name in LITERALS_FLATE_DECODE for name, _ in stream.get_filters()[:1]):
                continue
            data = stream.rawdata
            if stream.decipher:
                data = stream.decipher(number, stream.genno or 0, data, stream.attrs)
            inflater, size = zlib.decompressobj(), 0
            while piece := inflater.decompress(data, limits.MEGABYTE):
                data, size, total = inflater.unconsumed_tail, size + len(piece), total + len(piece)
                limits.check_unpacked(path, size, limits.PARSED_BYTES)
                limits.check_unpacked(path, total)


def _page(page: Any) -> Page:
    chars = _legible(page.chars)
    tables = find_tables(page, chars)
    table_at = {index: table for table in tables for index in table.chars}
    parts: list[Line | RuledTable] = []
    for table, run in groupby(enumerate(chars), lambda item: table_at.get(item[0])):
        if table is None:
            parts += lines_of(char for _, char in run)
        elif table not in parts:
            parts.append(table)
    area = page.width * page.height
    pictured = sum(image["width"] * image["height"] for image in page.images) / area
    letters = sum(bool(char["text"].strip()) for char in chars)
    unmapped = sum(char["text"].startswith("(cid:") for char in page.chars)
    # A scanner or a copier may stamp a date or a page number on its picture.
    scanned = (
        unmapped > letters or (letters < 40 and pictured > 0.8) or (not letters and bool(page.images or page.curves))
    )
    has_figure = scanned or pictured > 0.03 or _drawn_shapes(page, tables) >= 4
    bare_text = "\n".join(line.text for line in lines_of(chars))
    return Page(page.page_number, page.height, parts, bare_text, scanned, has_figure)


def _legible(chars: list[Char]) -> list[Char]:
    """Without glyphs that name no character, and the second printing that fakes bold type."""
    seen: dict[tuple[str, int], list[float]] = {}
    kept = []
    for char in chars:
        places = seen.setdefault((char["text"], round(char["top"] / 2)), [])
        twice = any(abs(char["x0"] - x) < 0.15 * char["width"] for x in places)
        if not twice and not char["text"].startswith("(cid:"):
            places.append(char["x0"])
            kept.append(char)
    return kept


def _drawn_shapes(page: Any, tables: list[RuledTable]) -> int:
    """How many boxes, curves and slanted lines lie outside the tables."""
    shapes = [shape for shape in page.rects + page.curves + page.lines if min(shape["width"], shape["height"]) > 3]
    bands = [shape["width"] > page.width / 2 and shape["height"] < 40 for shape in shapes]  # behind a heading
    return sum(
        not band and not any(table.holds(shape) for table in tables) for shape, band in zip(shapes, bands, strict=True)
    )

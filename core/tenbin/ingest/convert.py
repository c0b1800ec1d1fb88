"""One file as Markdown or plain text, by the reader for its format. Each reader's library loads on first use."""

from pathlib import Path
from typing import Literal

from tenbin.errors import InputError
from tenbin.ingest.blocks import Block, Paragraph, markdown, plain
from tenbin.ingest.files import read_text
from tenbin.ingest.outline import with_outline
from tenbin.records import Record

Structure = Literal["plain", "markdown", "vision"]

MARKDOWN_SUFFIXES = (".md", ".markdown")
TEXT_SUFFIXES = (*MARKDOWN_SUFFIXES, ".txt", ".text", ".rst")
DOCUMENT_SUFFIXES = (*TEXT_SUFFIXES, ".pdf", ".docx", ".pptx", ".xlsx", ".xlsm", ".csv", ".tsv", ".html", ".htm")


class Conversion(Record):
    text: str
    pages: int = 0
    scanned_pages: tuple[int, ...] = ()


def convert(path: Path, structure: Literal["plain", "markdown"]) -> Conversion:
    suffix = path.suffix.lower()
    if suffix == ".pdf":
        return _convert_pdf(path, structure)
    if suffix in TEXT_SUFFIXES and (structure == "markdown" or suffix not in MARKDOWN_SUFFIXES):
        return Conversion(text=read_text(path))
    blocks = read_blocks(path)
    return Conversion(text=markdown(with_outline(blocks)) if structure == "markdown" else plain(blocks))


def read_blocks(path: Path) -> list[Block]:
    match path.suffix.lower():
        case ".docx":
            from tenbin.ingest.word import read_word

            return read_word(path)
        case ".pptx":
            from tenbin.ingest.slides import read_slides

            return read_slides(path)
        case ".xlsx" | ".xlsm":
            from tenbin.ingest.workbook import read_workbook

            return list(read_workbook(path))
        case ".csv" | ".tsv":
            from tenbin.ingest.delimited import read_grids

            return list(read_grids(path))
        case ".html" | ".htm":
            from tenbin.ingest.html import read_html

            return read_html(read_text(path))
        case ".md" | ".markdown":
            from markdown_it import MarkdownIt

            from tenbin.ingest.html import read_html

            return read_html(MarkdownIt().enable("table").disable("html_inline").render(read_text(path)))
    raise InputError(
        "{path} is not a document that Tenbin reads. Remove it, or save it as one of: {known}.",
        path=path,
        known=", ".join(DOCUMENT_SUFFIXES),
    )


def _convert_pdf(path: Path, structure: Structure) -> Conversion:
    from tenbin.ingest.pdf import read_pages, structured

    pages = list(read_pages(path))
    if structure == "markdown":
        text = markdown(with_outline(structured(pages)))
    else:
        text = plain(Paragraph(page.bare_text) for page in pages)
    return Conversion(text=text, pages=len(pages), scanned_pages=tuple(page.number for page in pages if page.scanned))

"""PDF files: lines and tables from each page, then the document's structure from all of them."""

from tenbin.ingest.pdf.pages import Page, read_pages, render_page
from tenbin.ingest.pdf.structure import structured

__all__ = ["Page", "read_pages", "render_page", "structured"]

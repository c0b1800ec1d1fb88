"""PowerPoint decks as blocks."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pptx
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.oxml import parse_xml
from pptx.oxml.ns import qn

from tenbin.ingest import limits
from tenbin.ingest.blocks import Block, Cell, Grid, Heading, Item, PageStart, Paragraph, Picture, raised
from tenbin.ingest.files import check_office

_FURNITURE = (PP_PLACEHOLDER.FOOTER, PP_PLACEHOLDER.SLIDE_NUMBER, PP_PLACEHOLDER.DATE)
_LISTS = (PP_PLACEHOLDER.BODY, PP_PLACEHOLDER.OBJECT)
_SMART_ART = "{http://schemas.openxmlformats.org/drawingml/2006/diagram}relIds"


def read_slides(path: Path) -> list[Block]:
    check_office(path, parsed_whole=True)
    slides = pptx.Presentation(str(path)).slides
    limits.check_pages(path, len(slides))
    blocks: list[Block] = []
    for number, slide in enumerate(slides, 1):
        _as_shown(slide.element)
        title = slide.shapes.title
        blocks += [PageStart(number), Heading(1, title.text if title is not None else "")]
        blocks += _shapes([shape for shape in slide.shapes if shape != title])
        if slide.has_notes_slide and (notes := slide.notes_slide.notes_text_frame) is not None:
            blocks.append(Paragraph(notes.text.replace("\v", "\n")))
    return blocks


def _as_shown(slide: Any) -> None:
    for text in slide.xpath(".//a:r[a:rPr/@baseline > 0]/a:t"):
        text.text = raised(text.text or "")
    for text in slide.xpath(".//a:r[a:rPr/@strike != 'noStrike']/a:t"):
        text.text = ""


def _shapes(shapes: Any) -> Iterator[Block]:
    """From the top of the slide down, since the file's order is the order of stacking."""
    for shape in sorted(shapes, key=lambda shape: (shape.top or 0, shape.left or 0)):
        role = shape.placeholder_format.type if shape.is_placeholder else None
        if hasattr(shape, "shapes"):
            yield from _shapes(shape.shapes)
        elif shape.has_text_frame and role not in _FURNITURE:
            for paragraph in shape.text_frame.paragraphs:
                text = paragraph.text.replace("\v", "\n")
                yield Item(text, paragraph.level) if role in _LISTS else Paragraph(text)
        elif getattr(shape, "has_table", False):
            yield _table(shape.table)
        elif getattr(shape, "has_chart", False):
            yield from _chart(shape.chart._chartSpace)
        else:
            yield from _embedded(shape)


def _table(table: Any) -> Grid:
    return Grid(
        [
            Cell(number, column, cell.text, cell.span_height, cell.span_width)
            for number, row in enumerate(table.rows)
            for column, cell in enumerate(row.cells)
            if not cell.is_spanned
        ]
    )


def _chart(chart: Any) -> Iterator[Block]:
    """The chart's title and its numbers. The XML is the same for every kind, where python-pptx knows only some."""
    yield Paragraph("".join(chart.xpath("c:chart/c:title//a:t/text()")))
    columns = []
    for index, series in enumerate(chart.xpath(".//c:ser")):
        if index == 0 or series.find(qn("c:xVal")) is not None:
            columns.append(("", series.xpath("(c:cat | c:xVal)//c:pt[not(../preceding-sibling::c:lvl)]")))
        columns.append((" ".join(series.xpath("c:tx//c:v/text()")) or "-", series.xpath("(c:val | c:yVal)//c:pt")))
    cells = [Cell(0, column, name) for column, (name, _) in enumerate(columns)]
    for column, (_, points) in enumerate(columns):
        cells += [Cell(int(point.get("idx")) + 1, column, point.findtext(qn("c:v")) or "") for point in points]
    yield Grid(cells)


def _embedded(shape: Any) -> Iterator[Block]:
    """A shape's pictures, and the text of its SmartArt."""
    for image in shape.element.iter(qn("a:blip")):
        if key := image.get(qn("r:embed")):
            yield Picture(shape.part.related_part(key).blob)
    for diagram in shape.element.iter(_SMART_ART):
        data = parse_xml(shape.part.related_part(diagram.get(qn("r:dm"))).blob)
        yield from (Item("".join(run.text or "" for run in line.iter(qn("a:t")))) for line in data.iter(qn("a:p")))

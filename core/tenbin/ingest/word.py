"""Word documents as blocks."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import qn

from tenbin.ingest.blocks import Block, Cell, Grid, Heading, Item, Paragraph, Picture, one_line, raised
from tenbin.ingest.files import check_office
from tenbin.ingest.outline import rank_of
from tenbin.ingest.word_numbering import Numbering, setting

# Deleted and moved text, furigana, properties, and the second copy of a drawing that is kept for old readers.
_UNREAD = {"del", "moveFrom", "rt", "pPr", "rPr", "sdtPr", "Fallback"}
_UNREAD_RUNS = ("vanish", "strike", "dstrike")  # hidden, or struck out by hand
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


def read_word(path: Path) -> list[Block]:
    check_office(path, parsed_whole=True)
    document = docx.Document(str(path))
    return list(_Reader(document).blocks(document.element.body))


def _name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def _children(element: Any, *names: str) -> Iterator[Any]:
    """The named children, also inside content controls and tracked insertions."""
    for child in element:
        if _name(child) in names:
            yield child
        elif _name(child) not in _UNREAD:
            yield from _children(child, *names)


class _Reader:
    def __init__(self, document: Any) -> None:
        self.relationships = {key: link.target_part for key, link in document.part.rels.items() if not link.is_external}
        parts = {link.reltype: link.target_part for link in document.part.rels.values() if not link.is_external}

        def entries(kind: str) -> list[Any]:
            return list(parse_xml(parts[kind].blob)) if kind in parts else []

        self.styles = {style.get(qn("w:styleId")): style for style in entries(RELATIONSHIP_TYPE.STYLES)}
        self.numbering = Numbering(entries(RELATIONSHIP_TYPE.NUMBERING))
        notes = entries(RELATIONSHIP_TYPE.FOOTNOTES) + entries(RELATIONSHIP_TYPE.ENDNOTES)
        self.notes = {(f"{_name(note)}Reference", note.get(qn("w:id"))): note for note in notes}

    def blocks(self, container: Any) -> Iterator[Block]:
        for element in _children(container, "p", "tbl"):
            yield from self._paragraph(element) if _name(element) == "p" else self._table(element)

    def _paragraph(self, element: Any) -> Iterator[Block]:
        parts = list(self._content(element))
        text = "".join(part for part in parts if isinstance(part, str)).strip()
        layers = self._with_styles(element)
        depth = int(_inherited(layers, "pPr/numPr/ilvl") or 0)
        marker = self.numbering.next(_inherited(layers, "pPr/numPr/numId"), depth)
        numbered = f"{marker} {text}" if marker and marker != "-" else text
        if text and (level := _heading_level(layers)):
            yield Heading(level, numbered)
        elif marker and rank_of(numbered) is None:
            yield Item(text, depth, marker)
        elif text:
            yield Paragraph(numbered)
        yield from (part for part in parts if not isinstance(part, str))

    def _content(self, element: Any) -> Iterator[str | Block]:
        """A paragraph's text, and the text boxes, pictures and notes that hang on it."""
        for child in element:
            name = _name(child)
            if name == "r" and any(setting(child, f"rPr/{mark}") in ("", "1", "true") for mark in _UNREAD_RUNS):
                continue
            if name == "t":
                text = child.text or ""
                yield raised(text) if setting(element, "rPr/vertAlign") == "superscript" else text
            elif name in _CHARACTERS:
                yield _CHARACTERS[name]
            elif name == "txbxContent":
                yield from self.blocks(child)
            elif name in ("blip", "imagedata"):
                if part := self.relationships.get(child.get(qn("r:embed")) or child.get(qn("r:id"))):
                    yield Picture(part.blob)
            elif (note := self.notes.pop((name, child.get(qn("w:id"))), None)) is not None:
                yield from self.blocks(note)
            elif name not in _UNREAD:
                yield from self._content(child)

    def _with_styles(self, paragraph: Any) -> list[Any]:
        """The paragraph, its style, and the styles that this is based on."""
        layers = [paragraph]
        style = self.styles.get(setting(paragraph, "pPr/pStyle") or "")
        while style is not None and style not in layers:
            layers.append(style)
            style = self.styles.get(setting(style, "basedOn") or "")
        return layers

    def _table(self, table: Any) -> Iterator[Block]:
        cells: list[Cell] = []
        pictures: list[Block] = []
        above: dict[int, int] = {}  # by column, the index of the last cell that began in it
        for number, row in enumerate(_children(table, "tr")):
            column = int(setting(row, "trPr/gridBefore") or 0)
            for cell in _children(row, "tc"):
                width = int(setting(cell, "tcPr/gridSpan") or 1)
                if setting(cell, "tcPr/vMerge") in ("", "continue") and column in above:
                    merged = cells[above[column]]
                    cells[above[column]] = merged._replace(rows=number - merged.row + 1)
                else:
                    content = list(self.blocks(cell))
                    pictures += [block for block in content if isinstance(block, Picture)]
                    above[column] = len(cells)
                    cells.append(Cell(number, column, one_line(content), 1, width))
                column += width
        yield Grid(cells)
        yield from pictures


def _inherited(layers: list[Any], path: str) -> str | None:
    return next((value for layer in layers if (value := setting(layer, path)) is not None), None)


def _heading_level(layers: list[Any]) -> int | None:
    """Built-in styles keep their English names in the file, whatever Word's language."""
    if outline := _inherited(layers, "pPr/outlineLvl"):
        return int(outline) + 1 if int(outline) < 9 else None
    for style in layers[1:]:
        kind, _, number = (setting(style, "name") or "").lower().partition(" ")
        if kind == "title" or (kind == "heading" and number.isdecimal()):
            return int(number) if number.isdecimal() else 1
    return None

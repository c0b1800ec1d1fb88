"""Columns on a terminal."""

import unicodedata
from collections.abc import Sequence


def text_table(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    padded = ([cell + " " * (width - width_of(cell)) for cell, width in zip(row, widths, strict=True)] for row in rows)
    return "\n".join("   ".join(row).rstrip() for row in padded)


def width_of(text: str) -> int:
    """In terminal columns, of which a Japanese character takes two."""
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in text)

"""Where two texts differ: by word, and by character where words have no spaces between them."""

import re
from itertools import groupby
from typing import NamedTuple

from rapidfuzz.distance import Indel

# A number is marked whole, as is a word in an alphabet or in katakana.
_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|[ァ-ヺー]+|[^\W\d\u3000-\u9fff]+|\s+|.", re.DOTALL)
_FILLER = re.compile(r"\s+|[ぁ-ん]")
# Aligning costs the product of the lengths, so what lies beyond this many tokens is compared as one piece.
_MOST_TOKENS = 10_000


class Piece(NamedTuple):
    text: str
    changed: bool


def mark_differences(a: str, b: str) -> tuple[list[Piece], list[Piece]]:
    """Each text in pieces, which join up to the text again."""
    tokens_a, tokens_b = _tokens(a), _tokens(b)
    steps = list(Indel.opcodes(tokens_a, tokens_b))
    pieces_a, pieces_b = [], []
    for index, step in enumerate(steps):
        text_a = "".join(tokens_a[step.src_start : step.src_end])
        text_b = "".join(tokens_b[step.dest_start : step.dest_end])
        # A lone space or particle between two changes is a chance match, and would only chop up the mark.
        changed = step.tag != "equal" or (0 < index < len(steps) - 1 and _FILLER.fullmatch(text_a) is not None)
        pieces_a.append(Piece(text_a, changed))
        pieces_b.append(Piece(text_b, changed))
    return _merged(pieces_a), _merged(pieces_b)


def _tokens(text: str) -> list[str]:
    tokens = _TOKEN.findall(text)
    return [*tokens[:_MOST_TOKENS], "".join(tokens[_MOST_TOKENS:])] if len(tokens) > _MOST_TOKENS else tokens


def _merged(pieces: list[Piece]) -> list[Piece]:
    runs = groupby((piece for piece in pieces if piece.text), key=lambda piece: piece.changed)
    return [Piece("".join(piece.text for piece in run), changed) for changed, run in runs]

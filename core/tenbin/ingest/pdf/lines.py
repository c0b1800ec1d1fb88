"""Characters into lines, in the order that the file draws them, which keeps columns of text apart."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise
from typing import Any, NamedTuple

from tenbin.ingest.blocks import raised

Char = dict[str, Any]

BULLET = re.compile(r"[•●○◦■□▪◆◇‣∙・]\s*|[-–−] |[–−](?=[^\d\s])")

_WIDE = re.compile(r"[\u2e80-\u9fff\uf900-\ufaff\uff01-\uff9f]")
# Fonts map some glyphs to look-alikes that no search would match: the radical ⽇ for 日, the ligature ﬁ.
_LOOK_ALIKE = re.compile(r"[\u2f00-\u2fdf\ufb00-\ufb06\ufe10-\ufe19\ufe30-\ufe44]")
_RADICALS = str.maketrans("⺟⺠⻁⻄⻑⻘⻝⻤⻨⻩⻫⻭⻯⻲\xa0", "母民虎西長青食鬼麦黄斉歯竜亀 ")
_SYMBOL_BULLET = re.compile(r"^[\uf020-\uf0ff]")


@dataclass(frozen=True, slots=True, eq=False)
class Line:
    """A line of text. Vertical writing is measured as if the page were turned to make it horizontal."""

    text: str
    left: float
    right: float
    top: float
    bottom: float
    size: float
    bold: bool
    font: str  # of its last character, since a leading number often has its own
    tabular: bool  # a row of an unruled table: it has wide gaps, beyond one after a leading term


class Type(NamedTuple):
    size: float
    bold: bool
    font: str


def body_type(lines: Iterable[Line]) -> Type:
    """The type that most of the text is set in."""
    letters = Counter({Type(10, False, ""): 0})
    for line in lines:
        letters[Type(line.size, line.bold, line.font)] += len(line.text)
    return letters.most_common(1)[0][0]


def text_of(lines: list[Line]) -> str:
    return reduce(join, (line.text for line in lines))


def lines_of(chars: Iterable[Char]) -> list[Line]:
    runs: list[list[Char]] = []
    for char in chars:
        if runs and _continues(runs[-1], char):
            runs[-1].append(char)
        elif char["text"].strip():
            runs.append([char])
    return [_line(run) for run in runs]


def join(above: str, below: str) -> str:
    """Two lines as one: Japanese is wrapped anywhere, and other text at spaces and hyphens."""
    if not above or _WIDE.match(above[-1]) or _WIDE.match(below) or re.search(r"\w[-/]$", above[-2:]):
        return above + below
    return f"{above[:-1]}{below}" if above.endswith("\xad") else f"{above} {below}"


def _is_below(last: Char, char: Char) -> bool:
    size = max(last["height"], char["height"])
    return bool(abs(char["x0"] - last["x0"]) < 0.7 * size and 0.3 * size < char["top"] - last["top"] < 1.15 * size + 1)


def _is_vertical(run: list[Char]) -> bool:
    return len(run) > 1 and bool(_WIDE.match(run[0]["text"])) and _is_below(run[0], run[1])


def _continues(run: list[Char], char: Char) -> bool:
    last = run[-1]
    size = max(last["height"], char["height"])
    if _is_vertical(run):
        return bool(abs(char["x0"] - last["x0"]) < 0.8 * size and char["top"] > last["top"] - 0.5 * size)
    if len(run) == 1 and _is_vertical([last, char]):
        return True
    if not char["upright"] and not last["upright"]:
        return bool(abs(char["x0"] - last["x0"]) < 1)
    overlap = min(last["bottom"], char["bottom"]) - max(last["top"], char["top"])
    return bool(overlap > 0.4 * min(last["height"], char["height"]))


def _line(run: list[Char]) -> Line:
    vertical = _is_vertical(run)
    start, end = ("top", "bottom") if vertical else ("x0", "x1")
    run = sorted(run, key=lambda char: char[start])  # a line in two fonts may be drawn one font at a time
    inked = [char for char in run if char["text"].strip()]
    size = Counter(round(char["height"] * 2) / 2 for char in inked).most_common(1)[0][0]
    usual = next(char for char in inked if round(char["height"] * 2) / 2 == size)
    text = run[0]["text"]
    for last, char in pairwise(run):
        # Japanese is set with a quarter space around Latin text and digits, which is no word break.
        beside_wide = (_WIDE.match(last["text"]) or _WIDE.match(char["text"])) and last["text"] not in ".)"
        gap = (char[start] - last[end]) / (char["height"] or 1)
        text += " " if gap > (0.45 if beside_wide else 0.15) else ""
        is_raised = char["height"] < 0.8 * size and char["bottom"] < usual["bottom"] - 0.25 * size
        text += raised(char["text"]) if is_raised and char["upright"] and not vertical else char["text"]
    text = _LOOK_ALIKE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text).translate(_RADICALS)
    text = _SYMBOL_BULLET.sub("•", re.sub(r"[ \t]+", " ", text).strip())
    left, right = min(char["x0"] for char in inked), max(char["x1"] for char in inked)
    top, bottom = min(char["top"] for char in inked), max(char["bottom"] for char in inked)
    bold = all("bold" in str(char["fontname"]).lower() for char in inked)
    box = (top, bottom, -right, -left) if vertical else (left, right, top, bottom)
    pieces = [char[start] for last, char in pairwise(inked) if char[start] - last[end] > 2 * size]
    tabular = bool(pieces) and (len(pieces) > 1 or pieces[-1] > (box[0] + box[1]) / 2)
    return Line(text, *box, size, bold, str(inked[-1]["fontname"]).rpartition("+")[2], tabular)

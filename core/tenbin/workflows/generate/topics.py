"""What to ask about: sentences, table rows and parts of diagrams, taken in turn from every document and section."""

import heapq
import random
import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest
from typing import Literal, NamedTuple

from tenbin.rag.chunk import chunk_document
from tenbin.rag.extractive import row_in_words
from tenbin.rag.gold import SourceNames, as_quoted
from tenbin.rag.outline import PAGE_MARK, Piece, outline
from tenbin.rag.tokenize import tokenize
from tenbin.records import Document, Passage, Question
from tenbin.text import Language, language_of

Category = Literal["text", "table", "figure"]

_PASSAGE_CHARS = 900  # with its instructions, this fits a model that reads 512 tokens
_FEWEST_TERMS = {"text": 5, "table": 2, "figure": 3}
_DROP_WEIGHT = 1 / 3  # a document whose drafts fail gets more turns, but not all of them
_DIAGRAM = re.compile(r"^ {0,3}(`{3,}|~{3,})[ \t]*(?:mermaid|plantuml|dot|graphviz)\b.*?(?:^ {0,3}\1|\Z)", re.M | re.S)
_CAPTION = re.compile(r"\W*(?:図|グラフ|(?:fig|figure|chart|graph)\b)\W*\d", re.IGNORECASE)
_BULLET = re.compile(r"^[-*+>]\s+")


class Line(NamedTuple):
    """A sentence, a table row or a line of a diagram, with its place in the document."""

    start: int
    end: int
    category: Category
    header: str = ""


class Quote(NamedTuple):
    text: str
    category: Category


@dataclass(frozen=True)
class Topic:
    document: Document
    language: Language
    passage: Passage
    lines: tuple[Line, ...]  # of the passage
    focus: Line

    @property
    def focus_text(self) -> str:
        return self._text(self.focus, self.focus)

    @property
    def focus_in_words(self) -> str:
        return row_in_words(self.focus.header, self.focus_text) if self.focus.header else self.focus_text

    def quote(self, evidence: str) -> Quote | None:
        """The whole lines that hold the evidence, as the document spells them. None if the passage lacks it.

        A bare "13,000 yen" would count every chunk with that amount as a hit.
        """
        if not (wanted := as_quoted(evidence)):
            return None
        if wanted in as_quoted(self.focus_text):
            return Quote(self.focus_text, self.focus.category)
        holding = [index for index, last in enumerate(self.lines) if wanted in self._quoted(self.lines[0], last)]
        if not holding:
            return None
        last = self.lines[holding[0]]
        first = next(line for line in self.lines[holding[0] :: -1] if wanted in self._quoted(line, last))
        return Quote(self._text(first, last), last.category)

    def _text(self, first: Line, last: Line) -> str:
        return _BULLET.sub("", PAGE_MARK.sub("", self.document.text[first.start : last.end]))

    def _quoted(self, first: Line, last: Line) -> str:
        return as_quoted(self.document.text[first.start : last.end])


class Spread:
    """Hands out topics so that the documents end up with equal numbers of questions, as far as they have material."""

    def __init__(self, documents: Sequence[Document], existing: Sequence[Question], seed: int) -> None:
        names, quoted = SourceNames(documents), defaultdict(set)
        for question in existing:
            for document in filter(None, map(names.resolve, question.source)):
                quoted[document.path].add(as_quoted(question.evidence or ""))
        shuffled = random.Random(seed).sample(list(documents), len(documents))
        self._topics = {each.path: _topics(each, quoted[each.path] - {""}, seed) for each in shuffled}
        self._taken: Counter[str] = Counter()
        self._dropped: Counter[str] = Counter()

    def take(self, count: int) -> list[Topic]:
        """Fewer than `count` only when the documents are used up."""
        queue = [(self._load(path), rank, path) for rank, path in enumerate(self._topics)]
        heapq.heapify(queue)
        taken: list[Topic] = []
        while queue and len(taken) < count:
            _, rank, path = heapq.heappop(queue)
            if topic := next(self._topics[path], None):
                taken.append(topic)
                self._taken[path] += 1
                heapq.heappush(queue, (self._load(path), rank, path))
        return taken

    def dropped(self, topic: Topic) -> None:
        self._dropped[topic.document.path] += 1

    def _load(self, path: str) -> float:
        return self._taken[path] - self._dropped[path] * (1 - _DROP_WEIGHT)


def _topics(document: Document, quoted: set[str], seed: int) -> Iterator[Topic]:
    """One line of each section, then a second of each, and so on. Lines that are already evidence are left out."""
    text, language = document.text, language_of(document.text)
    chance = random.Random(f"{seed} {document.path}")
    diagrams = [found.span() for found in _DIAGRAM.finditer(text)]
    sections = [list(_lines(text, section.pieces, diagrams)) for section in outline(text)]
    every_line = [line for section in sections for line, _ in section]
    starts = [line.start for line in every_line]
    askable = [[line for line, is_content in section if is_content] for section in sections]
    chance.shuffle(askable)
    for candidates in askable:
        chance.shuffle(candidates)
    passages = [(each.span, each) for each in chunk_document(document, _PASSAGE_CHARS, 0) if each.span]
    for focus in filter(None, chain.from_iterable(zip_longest(*askable))):
        said = as_quoted(text[focus.start : focus.end])
        if any(said in evidence or evidence in said for evidence in quoted):
            continue
        (start, end), passage = passages[bisect_right(passages, focus.start, key=lambda entry: entry[0][0]) - 1]
        inside = every_line[max(bisect_right(starts, start) - 1, 0) : bisect_right(starts, end - 1)]
        lines = tuple(_clipped(line, start, end) for line in inside if line.end > start)
        yield Topic(document, language, passage, lines, _clipped(focus, start, end))


def _lines(text: str, pieces: Sequence[Piece], diagrams: Sequence[tuple[int, int]]) -> Iterator[tuple[Line, bool]]:
    """Each piece, and whether it says enough to ask about. A table under a figure's caption is a chart's values."""
    captioned = False
    for piece in pieces:
        content = text[piece.start : piece.end]
        category: Category
        if piece.kind in ("table_header", "table_row"):
            category = "figure" if captioned else "table"
        else:
            captioned = _CAPTION.match(content) is not None
            category = "figure" if any(start <= piece.start < end for start, end in diagrams) else "text"
        is_content = piece.kind in ("text", "table_row") and len(tokenize(content)) >= _FEWEST_TERMS[category]
        yield Line(piece.start, piece.end, category, piece.header), is_content


def _clipped(line: Line, start: int, end: int) -> Line:
    return line._replace(start=max(line.start, start), end=min(line.end, end))

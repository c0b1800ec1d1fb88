"""Choosing the sentences that answer a question: as the answer itself, or as a compressed context."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tenbin.config import DEFAULT_RERANKER
from tenbin.rag.outline import Piece, outline
from tenbin.rag.query import query_text
from tenbin.rag.rerank import score_texts
from tenbin.rag.sentences import has_words
from tenbin.records import Passage, Progress, Question, no_progress
from tenbin.text import language_of

Item = tuple[Question, Sequence[Passage]]

# In logits below the best sentence.
_SECOND_SENTENCE_MARGIN = 1.0
_COMPRESSION_MARGIN = 3.0
_NOTHING_FOUND = {"en": "The documents do not contain the answer.", "ja": "資料に記載がないため、回答できません。"}
_CELL_BORDER = re.compile(r"(?<!\\)\|")
_BULLET = re.compile(r"^[-*+>]\s+")


class _Sentence(NamedTuple):
    passage: int
    piece: Piece
    title: str  # the line of the heading that it stands under, where the passage shows one
    text: str  # readable on its own
    path: tuple[str, ...]


def extract_answers(items: Sequence[Item]) -> list[str]:
    """For each question the sentence that the cross-encoder ranks best, and the next one if it is nearly as good."""
    answers = []
    for (question, _), scored in zip(items, _scored(DEFAULT_RERANKER, items, no_progress), strict=True):
        ranked = sorted(scored, key=lambda pair: -pair[1])
        close = [sentence.text for sentence, score in ranked if score >= ranked[0][1] - _SECOND_SENTENCE_MARGIN]
        answers.append("\n".join(list(dict.fromkeys(close))[:2]) or _NOTHING_FOUND[language_of(question.question)])
    return answers


def compress(model: str, items: Sequence[Item], progress: Progress) -> list[tuple[Passage, ...]]:
    """The passages with only their relevant sentences, under their headings and table headers."""
    compressed = []
    for (_, passages), scored in zip(items, _scored(model, items, progress), strict=True):
        # A positive logit means "more likely relevant than not", whatever else was found.
        mark = min(0, max((score for _, score in scored), default=0) - _COMPRESSION_MARGIN)
        kept: dict[int, list[str]] = {}
        seen = set()
        title = header = ""
        for sentence, score in scored:
            if score < mark or (sentence.path, sentence.text) in seen:
                continue
            seen.add((sentence.path, sentence.text))
            piece, lines = sentence.piece, kept.setdefault(sentence.passage, [])
            if sentence.title and (not lines or sentence.title != title):
                lines.append(sentence.title)
            if piece.header and (not lines or (sentence.title, piece.header) != (title, header)):
                lines.append(piece.header)
            title, header = sentence.title, piece.header
            lines.append(passages[sentence.passage].text[piece.start : piece.end])
        shortened = [_with_lines(passages[place], lines) for place, lines in kept.items()]
        compressed.append(tuple(shortened or passages))
    return compressed


def _with_lines(passage: Passage, lines: list[str]) -> Passage:
    # Japanese sentences have nothing between them, so a line for each could be longer than the original.
    return passage.model_copy(update={"text": min(passage.text, "\n".join(lines), key=len)})


def _scored(model: str, items: Sequence[Item], progress: Progress) -> list[list[tuple[_Sentence, float]]]:
    found = [list(_sentences(passages)) for _, passages in items]
    asks = [
        (query_text(question), [_in_context(sentence) for sentence in sentences])
        for (question, _), sentences in zip(items, found, strict=True)
    ]
    scores = score_texts(model, asks, progress)
    return [list(zip(*pair, strict=True)) for pair in zip(found, scores, strict=True)]


def _in_context(sentence: _Sentence) -> str:
    """With the document's title and the nearest heading, which tell look-alike rules apart."""
    titles = dict.fromkeys(sentence.path[:1] + sentence.path[-1:])
    return f"{' > '.join(titles)}\n{sentence.text}" if titles else sentence.text


def _sentences(passages: Sequence[Passage]) -> Iterator[_Sentence]:
    for place, passage in enumerate(passages):
        for section in outline(passage.text):
            first = section.pieces[0]
            title = passage.text[first.start : first.end] if first.kind == "heading" else ""
            for piece in section.pieces:
                text = passage.text[piece.start : piece.end]
                if piece.kind in ("text", "table_row") and has_words(text):
                    readable = row_in_words(piece.header, text) if piece.header else _BULLET.sub("", text)
                    yield _Sentence(place, piece, title, readable, passage.heading + section.heading)


def row_in_words(header: str, row: str) -> str:
    """`| Osaka | 13,000 |` as `City: Osaka; Limit: 13,000`."""
    names, values = (
        [cell.strip() for cell in _CELL_BORDER.split(line.strip().removeprefix("|").removesuffix("|"))]
        for line in (header.partition("\n")[0], row)
    )
    named = zip(names + [""] * len(values), values, strict=False)
    return "; ".join(f"{name}: {value}" if name else value for name, value in named if value)

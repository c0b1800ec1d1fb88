"""Sentences of English and Japanese Markdown. A heading, list item or table row ends with its line."""

import re
from collections.abc import Iterator

Span = tuple[int, int]

_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")
_WHOLE_LINE = re.compile(r"\||#{1,6}\s|```|~~~|<!--")
_MARKUP = re.compile(r"(?:```|~~~)[`~]*\s*[\w-]*|<!--.*-->")
_LETTERED_ITEM = re.compile(r"(?:[a-z]|[ivx]+)[.)]\s")
_ITEM_NUMBER = re.compile(r"(?:[-*+>]\s+)*\**(?:(?:Article|Section|Chapter|Rule|Step)\s)?(?:[\d.]{1,9}|[a-z]|[ivx]+)")
_MARK = re.compile(r"""[「『（]|[」』）]|[。｡！？．]+[”"]*|[.!?]+[)\]"'”’*]*""")
_NEXT = re.compile(r"(\s*)(.?)", re.DOTALL)
_ABBREVIATION = re.compile(r"(?<![\w'’])(?:Mr|Mrs|Ms|Dr|Prof|St|Mt|vs|cf|e\.g|i\.e|U\.S|U\.K|[A-Z])$")
_BEFORE_NUMBER = re.compile(r"\b(?:nos?|art|sec|fig|vol|pp?|approx|ca|ext|jan|feb|aug|sept?|oct|nov|dec)$", re.I)
_QUOTE_REACH = 200  # an opening bracket with no closing one this near is a stray


def split_sentences(text: str) -> list[str]:
    """The sentences in order, without lines that are only markup."""
    pieces = (text[start:end] for start, end in sentence_spans(text))
    return [piece for piece in pieces if has_words(piece)]


def has_words(piece: str) -> bool:
    return any(character.isalnum() for character in piece) and not _MARKUP.fullmatch(piece)


def sentence_spans(text: str) -> Iterator[Span]:
    """Offsets that cover everything but the white space between sentences."""
    for start, end in _unwrapped_lines(text):
        if _WHOLE_LINE.match(text, start):
            yield start, end
        else:
            yield from ((start + low, start + high) for low, high in _sentences_of(text[start:end]))


def _unwrapped_lines(text: str) -> Iterator[Span]:
    """Lines, joined where one was plainly wrapped in the middle of a sentence."""
    start = end = 0
    for line in _LINE.finditer(text):
        wrapped = (
            end > 0
            and text.count("\n", end, line.start()) == 1
            and not _WHOLE_LINE.match(text, start)
            and not _WHOLE_LINE.match(line[0])
            and (text[end - 1] == "、" or (line[0][0].islower() and (text[end - 1].isalpha() or text[end - 1] == ",")))
            and not _LETTERED_ITEM.match(line[0])
        )
        if not wrapped:
            if end:
                yield start, end
            start = line.start()
        end = line.end()
    if end:
        yield start, end


def _sentences_of(line: str) -> Iterator[Span]:
    start = quoted_until = 0
    for mark in _MARK.finditer(line):
        if (kind := "「『（".find(mark[0])) >= 0:
            quoted_until = max(quoted_until, line.find("」』）"[kind], mark.end(), mark.end() + _QUOTE_REACH))
        elif mark[0] not in "」』）" and mark.start() > quoted_until and _ends_sentence(line, start, mark):
            yield start, mark.end()
            start = _following(line, mark).end(1)
    if start < len(line):
        yield start, len(line)


def _following(line: str, mark: re.Match[str]) -> re.Match[str]:
    match = _NEXT.match(line, mark.end())
    assert match  # the pattern accepts anything
    return match


def _ends_sentence(line: str, start: int, mark: re.Match[str]) -> bool:
    space, following = _following(line, mark).groups()
    before = line[max(start, mark.start() - 12) : mark.start()]
    if mark[0][0] == "．":
        return not before[-1:].isdigit()
    if mark[0][0] in "。｡！？":
        return True
    if not space or following.islower():
        return False
    if mark[0][0] != ".":
        return True
    return not (
        _ABBREVIATION.search(before)
        or (following.isdigit() and _BEFORE_NUMBER.search(before))
        or (start == 0 and mark.start() < 24 and _ITEM_NUMBER.fullmatch(line, 0, mark.start()))
    )

"""A text as the judge reads it: sentences of terms, each a content word or a quantity."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from tenbin.metrics.builtin import wording
from tenbin.metrics.builtin.numerals import with_digits
from tenbin.metrics.builtin.quantities import Quantity, quantities, widths
from tenbin.rag.sentences import split_sentences
from tenbin.rag.tokenize import tokenize

_KANJI = "々\u3400-\u9fff"
_WORD = re.compile(rf"[{_KANJI}]+|[ァ-ヺ][ァ-ヺー]*|[^\W_\u3000-\u9fff]+")
_KANA_WORD = re.compile("[ぁ-ゖー]{2,}")
_NOT_FILLER = ("US", "IT", "WHO", "States")  # as written
_LONGEST_SENTENCE = 600  # longer ones are read in pieces, which keeps the work linear
_TIDY = [
    (re.compile(pattern, re.I | re.M), plain)
    for pattern, plain in {
        r"[’‘]": "'",
        r"\*\*|__|`(?!`)|\[\^?\d{1,2}\^?\]|[\u200b\ufeff]": "",
        r"^[ \t]*(?:[-*•・]|\(?\d{1,2}[.)])[ \t]+(?=\S)": "- ",
        # The number of a footnote that has lost its brackets: "Dorsey1.", "in 19871."
        r"(?<=(?-i:[a-z]){4})[1-9]{1,3}(?=[.,] |\.?$)": "",
        r"((?:\bin|\d,|ber|ary|ril|rch|may|june|july|ust) ?(?:1[5-9]|20)\d\d)[1-9]{1,3}(?=[.,] |\.?$)": r"\1",
        r"\bcan't\b|\bcan not\b": "cannot",
        r"\bwon't\b": "will not",
        r"n't\b": " not",
        r"\b[A-Z_\d]{1,20}\[(?=[^\]\n]{1,80}\])": "[",  # the id of a Mermaid node
    }.items()
]


@dataclass(eq=False)
class Term:
    text: str
    start: int
    end: int
    keys: frozenset[str] = frozenset()  # a stem, or a Japanese word's character pairs
    quantity: Quantity | None = None
    name: bool = False
    clause: int = 0
    negated: bool = False

    @property
    def japanese(self) -> bool:
        return self.text[-1] > "\u3000"

    @property
    def incidental(self) -> bool:
        """Citing an article is neither needed nor wrong, and "a day" is seldom a number."""
        return bool(self.quantity and (self.quantity.implied or self.quantity.unit == "article"))


@dataclass(eq=False)
class Sentence:
    original: str
    text: str  # with numbers as digits
    terms: list[Term]
    negative_clauses: set[int]
    declines: bool
    ranges: list[tuple[Quantity, str]] = field(default_factory=list)

    @cached_property
    def bag(self) -> "Bag":
        return Bag([self])

    @property
    def claims(self) -> bool:
        """Whether it asserts anything: declining and courtesy do not."""
        return not self.declines and not wording.COURTESY.search(self.text)

    def gap(self, index: int) -> str:
        """What stands between this term and the one before."""
        start = self.terms[index - 1].end if index else 0
        return self.text[start : self.terms[index].start if index < len(self.terms) else None]


class Bag:
    """The terms of some sentences, for looking up."""

    def __init__(self, sentences: Iterable[Sentence]) -> None:
        self.sentences = list(sentences)
        self.terms = [term for sentence in self.sentences for term in sentence.terms]
        self.quantities = [term.quantity for term in self.terms if term.quantity]
        self.quantities += [width for s in self.sentences for width, ends in s.ranges if ends != width.unit]
        self.keys = {key for term in self.terms for key in term.keys}
        self.keys.update([letter for key in self.keys if key > "\u3000" for letter in key])

    @cached_property
    def text(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)

    @cached_property
    def _by_value(self) -> dict[float, list[Quantity]]:
        found: dict[float, list[Quantity]] = {}
        for quantity in self.quantities:
            for key in quantity.keys:
                found.setdefault(key, []).append(quantity)
        return found

    def share(self, term: Term) -> float:
        """How much of the term is here, from 0 to 1."""
        if term.quantity:
            alike = (quantity for key in term.quantity.keys for quantity in self._by_value.get(key, ()))
            return float(any(map(term.quantity.equals, alike)))
        return len(term.keys & self.keys) / len(term.keys)

    def has(self, term: Term) -> bool:
        return self.share(term) > 0.6

    def coverage(self, terms: Iterable[Term]) -> float:
        """How much of the terms is here; all of it where there are none."""
        weighted = [(weight(term), self.share(term)) for term in terms]
        return sum(size * share for size, share in weighted) / sum(size for size, _ in weighted) if weighted else 1.0


def weight(term: Term) -> float:
    """An initial or a lone kanji says little, and a compound as much as several English words."""
    if term.quantity:
        return 2
    if len(term.text) == 1:
        return 0.4
    return min(len(term.text) / 2, 3) if term.japanese and term.text[0] > "\u30ff" else 1


def listed(terms: Iterable[Term]) -> str:
    """For a reason. A lone kanji is mostly a verb without its ending, so it is shown only for want of more."""
    words = list(dict.fromkeys(term.text for term in terms))
    words = [word for word in words if len(word) > 1 or word.isascii()] or words
    return ("、" if any(word[-1] > "\u3000" for word in words) else ", ").join(words)


def read(text: str) -> list[Sentence]:
    sentences = []
    for original in split_sentences(_tidy(text)):
        for part in filter(str.strip, _parts(unicodedata.normalize("NFKC", original))):
            sentences += [_sentence(piece) for piece in _pieces(part)]
    return sentences


def _parts(sentence: str) -> list[str]:
    """A refusal or a courtesy is parted from a claim that shares its sentence: "Not stated, but usually 10 days"."""
    if wording.DECLINES.search(sentence):
        return wording.TURN.split(sentence)
    if courtesy := wording.COURTESY.search(sentence):
        cut = max(sentence.rfind(mark, 0, courtesy.start()) for mark in (", ", "; ", "、"))
        if cut > 0 and sentence[:cut].casefold() not in wording.FILLER and not wording.OFFER.search(sentence[:cut]):
            return [sentence[:cut], sentence[cut + 1 :]]
    return [sentence]


def _tidy(text: str) -> str:
    text = re.sub("(?<!m)[¹²³⁴-⁹⁰]+", "", text)
    # Sentence marks keep their width until the text is split.
    text = re.sub("[^！？．（）]+", lambda run: unicodedata.normalize("NFKC", run[0]), text)
    for pattern, plain in _TIDY:
        text = pattern.sub(plain, text)
    return text


def _pieces(sentence: str) -> Iterator[str]:
    start = 0
    while len(sentence) - start > _LONGEST_SENTENCE:
        limit = start + _LONGEST_SENTENCE
        cut = max(sentence.rfind(mark, start + 1, limit) for mark in " 、") + 1 or limit
        yield sentence[start:cut]
        start = cut
    yield sentence[start:]


def _sentence(original: str) -> Sentence:
    text = with_digits(original)
    found = quantities(text)
    terms = []
    rest = list(text)
    for quantity in found:
        written = text[quantity.start : quantity.end]
        inner = frozenset(tokenize(written) if written.isascii() else ())  # the "sick" of "6 sick days"
        terms.append(Term(written, quantity.start, quantity.end, inner, quantity))
        rest[quantity.start : quantity.end] = " " * (quantity.end - quantity.start)
        if quantity.side and text.endswith(("前", "後"), 0, quantity.start):
            rest[quantity.start - 1] = " "  # part of the quantity, not of the word before: 出産前6週間
    words = list(_WORD.finditer("".join(rest)))
    content = [word for word in words if word[0].casefold() not in wording.FILLER or word[0] in _NOT_FILLER]
    if not content and not terms and len(words) <= 3 and not (wording.YES.match(text) or wording.NO.match(text)):
        content = words or list(_KANA_WORD.finditer(text))  # "The Who", "ひらがな"
    for word in content:
        if keys := frozenset(tokenize(_unaccented(wording.SYNONYMS.get(word[0].casefold(), word[0])))):
            terms.append(Term(word[0], *word.span(), keys, name=word[0][0].isupper() and word.start() > 2))
    terms.sort(key=lambda term: term.start)
    negative = _mark_negation(text, terms)
    for term in terms:
        if term.quantity and term.japanese and term.clause in negative:
            term.quantity = replace(term.quantity, bound="")  # 3日を超えては認めない sets no lower limit
    return Sentence(original, text, terms, negative, bool(wording.DECLINES.search(original)), list(widths(found, text)))


def _unaccented(word: str) -> str:
    if word.isascii() or word[0] > "\u3000":
        return word.removesuffix("ー")  # サーバー, サーバ
    return "".join(letter for letter in unicodedata.normalize("NFD", word) if not unicodedata.combining(letter))


def _mark_negation(text: str, terms: list[Term]) -> set[int]:
    """Give each term its clause, mark those that a negation governs, and return the negative clauses."""
    breaks = [match.end() for match in wording.CLAUSE_BREAK.finditer(text)]
    for term in terms:
        term.clause = bisect_right(breaks, term.start)
    plain = wording.NOT_NEGATION.sub(lambda match: " " * len(match[0]), text)
    lead = wording.NO.match(plain)
    negative = {bisect_right(breaks, match.start()) for match in wording.FORBIDS.finditer(plain)}
    for match in wording.NEGATION.finditer(plain, lead.end() if lead else 0):
        clause = bisect_right(breaks, match.start())
        negative ^= {clause}
        inside = [term for term in terms if term.clause == clause]
        if match[0].isascii():
            governed = [term for term in inside if 0 <= term.start - match.end() <= 14][:1]
        else:
            governed = [term for term in inside if 0 <= match.start() - term.end <= 9][-1:]
            if governed and governed[0].text[0] not in "超越過経上下":  # 10日は付与されない denies the 10日
                amounts = [term for term in inside if term.quantity and term.end <= governed[0].start]
                governed += [term for term in amounts if text[term.end : governed[0].start] in ("", "は", "も")]
        for term in governed:
            term.negated = not wording.CONDITIONAL.search(text)
    return negative

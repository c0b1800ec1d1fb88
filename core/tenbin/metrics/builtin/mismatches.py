"""Ways in which two sentences that share most of their words say different things."""

from collections.abc import Iterator
from itertools import product
from os.path import commonprefix
from typing import NamedTuple

from tenbin.metrics.builtin import wording
from tenbin.metrics.builtin.meaning import Probe
from tenbin.metrics.builtin.reading import Bag, Sentence, Term
from tenbin.text import language_of

# The cosine from which two words count as one. Short Japanese words lie close together whatever they mean.
SYNONYMOUS = {"en": 0.8, "ja": 0.9}


class Swap(NamedTuple):
    expected: Term
    said: Term
    compound: bool  # the two are joined to the same word; otherwise they only stand between the same words
    head: str  # the word that follows both, if one does

    @property
    def unrelated_kanji(self) -> bool:
        """通勤手当 and 住宅手当, but not 時短勤務 and 短時間勤務."""
        one, other = _differing_parts(self.expected.text, self.said.text)
        return self.said.japanese and not set(one) & set(other)

    @property
    def synonyms(self) -> tuple[Probe, float] | None:
        """The test that would excuse it. Look-alike Japanese compounds are compared by the part that differs."""
        titles = all(term.japanese and wording.PARTY.search(term.text) for term in (self.expected, self.said))
        if titles or (self.expected.name and self.said.name):
            return None
        probe = Probe("similarity", *_differing_parts(self.expected.text, self.said.text))
        return probe, SYNONYMOUS[language_of(self.expected.text)]


def other_subject(expected: str, said: str) -> tuple[str, str] | None:
    """Where the first text is about one of two exclusive subjects and the second only about the other."""
    for group in wording.CONTRASTS:
        wanted = [match for side in group if (match := side.search(expected))]
        if len(wanted) == 1 and not wanted[0].re.search(said):
            for side in group:
                if other := side.search(said):
                    return wanted[0][0], other[0]
    return None


def sibling(terms: list[Term], place: Bag, *, shared: int) -> tuple[str, str] | None:
    """A compound that the place lacks, and its sister with `shared` letters in common: 書籍補助, 機材補助."""
    for term in terms:
        for other in place.terms if term.japanese and not term.quantity and not place.has(term) else ():
            one, two = _differing_parts(term.text, other.text)
            related = len(term.text) - len(one) >= shared and min(len(one), len(two)) > 1
            if related and not set(one) & set(two) and one not in place.text:
                return term.text, other.text
    return None


def flipped(expected: Bag, said: Sentence) -> Term | None:
    """A term that one side negates and the other affirms."""
    if wording.CONDITIONAL.search(expected.text) or wording.CONDITIONAL.search(said.text):
        return None
    for term in expected.terms:
        mine = [other for other in expected.terms if same(term, other)]
        theirs = [other for other in said.terms if same(term, other) and not _negates(term.text, other.text)]
        if theirs and all(one.negated != other.negated for one in mine for other in theirs):
            affirmer, plain = ([said], theirs) if term.negated else (expected.sentences, mine)
            # "Is not allowed" and "is prohibited" agree, though they negate different words.
            if not any(t.clause in s.negative_clauses for s in affirmer for t in plain if t in s.terms):
                return term
    return None


def negated_form(expected: Bag, said: Bag) -> tuple[str, str] | None:
    """A word that one side has only with "un" or the like before it: limited, unlimited."""
    theirs, mine = ({term.text[0].lower() + term.text[1:] for term in bag.terms} for bag in (expected, said))
    for old, new in product(sorted(theirs - mine), sorted(mine - theirs)):
        if _negates(old, new):
            holders = [s for s in expected.sentences + said.sentences if min(old, new, key=len) in s.text.lower()]
            return None if any(sentence.negative_clauses for sentence in holders) else (old, new)
    return None


def listed_value(term: Term, source: Sentence, about: Bag) -> Term | None:
    """Where the source lists values by subject, and `term` is not the value of the one in `about`: that value."""
    listed = [t for t in source.terms if t.quantity and term.quantity and t.quantity.unit == term.quantity.unit]
    if len(listed) < 2 or wording.EXCLUDES.search(about.text):
        return None
    step = 1 if wording.SUBJECT_FOLLOWS.match(source.text, listed[0].end) else -1
    named = []
    for value in listed:
        beside = source.terms[source.terms.index(value) :: step][1:]
        subject = next((word for word in beside if len(word.text) > 1), None)
        if subject and not subject.quantity and about.has(subject):
            named.append(value)
    return named[0] if named and not any(same(term, value) or about.has(value) for value in named) else None


def swaps(expected: Sentence, said: Sentence, missing: list[Term], foreign: list[Term]) -> Iterator[Swap]:
    """Missing words in whose very place a foreign one stands."""
    for i, old in enumerate(expected.terms):
        for j, new in enumerate(said.terms):
            if old not in missing or new not in foreign or old.quantity or new.quantity:
                continue
            if min(len(old.text), len(new.text)) < 2 or _abbreviates(old.text, new.text):
                continue
            left, right = (_same_neighbour(expected, i, said, j, step) for step in (-1, 1))
            joined = [
                side and expected.gap(i + after) in _JOINED and said.gap(j + after) in _JOINED
                for after, side in enumerate((left, right))
            ]
            head = said.terms[j + 1].text if joined[1] else ""
            if any(joined) or _differing_parts(old.text, new.text) != (old.text, new.text):
                yield Swap(old, new, True, head)
            elif (left or i == j == 0) and (right or i + 1 == len(expected.terms)) and (left or right):
                yield Swap(old, new, False, head)


def in_one_place(expected: Sentence, said: Sentence, missing: list[Term], foreign: list[Term]) -> bool:
    """Whether a missing term and a foreign one have the same neighbour on the same side."""
    return any(
        _same_neighbour(expected, i, said, j, step)
        for i, old in enumerate(expected.terms)
        if old in missing
        for j, new in enumerate(said.terms)
        if new in foreign
        for step in (-1, 1)
    )


def demoted(term: Term, said: Sentence) -> str | None:
    """The longer title, where the term occurs only inside one: 副社長 for 社長."""
    lowered, wanted = said.text.casefold(), term.text.casefold()
    titles = []
    start = lowered.find(wanted)
    while start >= 0:
        prefix = wording.DEMOTES.search(lowered, max(start - 12, 0), start)
        if not prefix and not (wanted in ("部長", "部") and lowered.endswith("本", 0, start)):
            return None
        titles.append(said.text[prefix.start() if prefix else start - 1 : start + len(wanted)])
        start = lowered.find(wanted, start + 1)
    return titles[0] if titles else None


def same(one: Term, other: Term) -> bool:
    if one.quantity or other.quantity:
        return bool(one.quantity and other.quantity and one.quantity.equals(other.quantity))
    return one.keys <= other.keys or other.keys <= one.keys


_JOINED = ("", " ", "-", " of ", "'s ", "の")


def _negates(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    return long.endswith(short) and bool(wording.NEGATED_WORD.fullmatch(f"{long.removesuffix(short)} {short}"))


def _same_neighbour(expected: Sentence, i: int, said: Sentence, j: int, step: int) -> bool:
    inside = 0 <= i + step < len(expected.terms) and 0 <= j + step < len(said.terms)
    return inside and same(expected.terms[i + step], said.terms[j + step])


def _abbreviates(one: str, other: str) -> bool:
    short, long = sorted((one.casefold(), other.casefold()), key=len)
    letters = iter(long)
    return (short[0] == long[0] or not short.isascii()) and all(letter in letters for letter in short)


def _differing_parts(one: str, other: str) -> tuple[str, str]:
    if min(one[-1], other[-1]) < "\u3400":
        return one, other
    head, tail = len(commonprefix([one, other])), len(commonprefix([one[::-1], other[::-1]]))  # noqa: RUF071
    if head < 2 and tail < 2 and not (tail and wording.PARTY.search(one)):
        return one, other
    head = head if head >= 2 else 0
    return one[head : len(one) - tail] or one, other[head : len(other) - tail] or other

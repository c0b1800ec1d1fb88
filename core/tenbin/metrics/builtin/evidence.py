"""How one answer stands to one reference: where they meet, and the lexical features of that."""

import math
import re
from difflib import SequenceMatcher
from functools import cached_property

from tenbin.metrics.builtin.expectation import Expectation
from tenbin.metrics.builtin.reading import Bag, Sentence, Term, weight
from tenbin.metrics.builtin.units import CALENDAR
from tenbin.text import fold


class Evidence:
    def __init__(self, expected: Expectation, answer: Bag) -> None:
        """The answer has at least one sentence."""
        self.expected, self.asked, self.answer = expected, expected.asked, answer
        self.missing = [term for term in expected.core if self.share(term) <= 0.6]
        self.coverage = self.coverage_of(expected.core)
        self.added = self.asked.new_in(answer.terms)
        self.foreign = [term for term in self.added if not expected.bag.has(term)]
        self._foreign = set(self.foreign)

    @cached_property
    def sentence(self) -> Sentence:
        """The sentence that comes nearest to the reference; of equals, the nearest to the question."""
        return max(
            self.answer.sentences,
            key=lambda sentence: (
                sentence.bag.coverage(self.expected.core),
                sentence.bag.coverage(self.expected.bag.terms + self.asked.bag.terms),
            ),
        )

    def share(self, term: Term) -> float:
        """Like `Bag.share`, but a range stands for its width, and an acronym or a near spelling for a word."""
        if quantity := term.quantity:
            wide = self.asked.width and any(quantity.equals(w) for s in self.answer.sentences for w, _ in s.ranges)
            return float(wide or self.answer.has(term) or self._given_as_width(term))
        return max(self.answer.share(term), 0.9 * self._respelt(term))

    def coverage_of(self, terms: list[Term]) -> float:
        return sum(weight(term) * self.share(term) for term in terms) / sum(map(weight, terms)) if terms else 1.0

    def rivals(self, term: Term, sentences: list[Sentence] | None = None) -> list[Term]:
        """Other values of the same kind that the answer gives."""
        wanted = term.quantity
        terms = self.answer.terms if sentences is None else [t for sentence in sentences for t in sentence.terms]
        return [
            other
            for other in terms
            if wanted and other.quantity and other in self._foreign and not other.negated
            if other.quantity.unit == wanted.unit
            or (not other.quantity.unit and wanted.unit not in CALENDAR)
            or (other.quantity.unit, wanted.unit) in (("count", ""), ("day", "date"))
        ]

    @cached_property
    def features(self) -> dict[str, float]:
        core, reference = self.expected.core, self.expected.bag
        amounts = [term for term in core if term.quantity]
        names = [term for term in core if term.text[0].isupper() and not term.quantity]
        years = [term for term in amounts if term.quantity and term.quantity.unit == "year"]
        precision = reference.coverage(self.added) if self.added and self.coverage else 0.0
        complete = not self.missing
        return {
            "verbatim": _letters(reference.text) in _letters(self.answer.text),
            "complete": complete,
            "coverage": self.coverage,
            "nothing_found": self.coverage == 0,
            "whole_coverage": self.coverage if self.expected.wordy else self.coverage_of(reference.terms),
            "sentence_coverage": self.sentence.bag.coverage(core),
            "terms_found": math.log1p(len(core) - len(self.missing)),
            "terms_missing": math.log1p(len(self.missing)),
            "last_term_found": bool(core) and core[-1] not in self.missing,
            "names_missing": 1 - self.coverage_of(names),
            "amounts_missing": 1 - self.coverage_of(amounts),
            "year_found": bool(years) and not complete and self.coverage_of(years) == 1,
            "rival_name": any(term in self.missing for term in names) and any(term.name for term in self.foreign),
            "precision": precision,
            "nothing_foreign": precision > 0.9,
            "reference_in_question": not self.asked.new_in(reference.terms),
            "late": math.log1p(min(self.answer.sentences.index(self.sentence), 4)),
        }

    def _given_as_width(self, term: Term) -> bool:
        """To "how long?", the width will do for a reference that gives the two ends."""
        return any(
            term.quantity
            and width.start <= term.start < width.end
            and width.unit in self.asked.units
            and any(width.equals(quantity) for quantity in self.answer.quantities)
            for sentence in self.expected.bag.sentences
            if term in sentence.terms
            for width, ends in sentence.ranges
            if ends != width.unit
        )

    def _respelt(self, term: Term) -> bool:
        if term.japanese or self.answer.has(term):
            return False
        word = term.text.casefold()
        if term.text.isupper() and len(word) > 1 and word in self._initials:
            return True
        return term in self._abbreviated or any(
            SequenceMatcher(None, word, other).ratio() >= 0.85 for other in self._long_words if other[0] == word[0]
        )

    @cached_property
    def _long_words(self) -> set[str]:
        return {term.text.casefold() for term in self.answer.terms if len(term.text) > 4}

    @cached_property
    def _initials(self) -> str:
        return _initials(self.answer.terms)

    @cached_property
    def _abbreviated(self) -> list[Term]:
        """The reference's words that an acronym in the answer stands for."""
        terms = self.expected.bag.terms
        initials = "".join(term.text[0].casefold()[0] for term in terms)
        acronyms = {term.text.casefold() for term in self.answer.terms if term.text.isupper() and len(term.text) > 1}
        if len(initials) > 1 and any(short[:-1] == initials for short in acronyms):
            return terms  # USA for the United States
        return [term for short in acronyms if (at := initials.find(short)) >= 0 for term in terms[at : at + len(short)]]


def _initials(terms: list[Term]) -> str:
    return "".join(term.text[0].casefold() if term.text[0].isupper() else " " for term in terms)


def _letters(text: str) -> str:
    return " " + " ".join(re.findall(r"\d+|[a-z]+|[^\W_]", fold(text))) + " "

"""What a right answer must hold, worked out from the question and one reference."""

import re
from dataclasses import dataclass
from functools import cached_property

from tenbin.metrics.builtin import wording
from tenbin.metrics.builtin.reading import Bag, Sentence, Term, read
from tenbin.records import Question

_CONDITION_BEFORE = re.compile(r"\b(?:after|if|when|once|for the first)\b[^,]{0,24}$", re.I)
_CONDITION_AFTER = re.compile(r"(?:間|以上|以下|未満)?(?:後|経過|継続|勤務|の場合|の[社者従]|を超え)")
_SENTENCE_LIKE = re.compile(
    r"\b(?:is|are|was|were|must|may|can|shall|will|should|has|have|receives?|gets?)\b|[ぁ-ん]。|ます|"
    r"です|[はが]、|[a-z\d]{2}\. [A-Z]|.\w\.$"
)
_KANA = re.compile("(?![とやはがをにの])[ぁ-ん]+")
_ASIDE = re.compile(r"\([^()]*\)")


class Asked:
    """A question, read. Earlier turns fill in what a follow-up leaves out."""

    def __init__(self, question: Question) -> None:
        earlier = [turn.content for turn in question.history if turn.role == "user"][-1:]
        self.whole = " ".join([*earlier, question.question])
        self.bag = Bag(read(question.question))
        self.with_history = Bag(read(self.whole)) if earlier else self.bag
        text = self.bag.text
        words = len(wording.QUESTION_WORD.findall(text))
        self.several_parts = words > 1 or bool(wording.WANTS_ALL.search(text))
        self.yes_or_no = not words and bool(wording.YES_NO_QUESTION.search(text))
        asking = text if words or self.yes_or_no else self.with_history.text
        self.units = {unit for pattern, units in wording.ASKS_FOR if pattern.search(asking) for unit in units}
        self.who = bool(wording.ASKS_WHO.search(asking))
        self.width = bool(wording.WANTS_WIDTH.search(asking))

    def answered_by(self, term: Term) -> bool:
        """Whether the term is a quantity of the kind asked for."""
        return bool(term.quantity and term.quantity.unit in self.units and not term.quantity.implied)

    def new_in(self, terms: list[Term]) -> list[Term]:
        return [term for term in terms if not term.incidental and not self.bag.has(term)]


@dataclass
class Expectation:
    asked: Asked
    reference: str

    @cached_property
    def bag(self) -> Bag:
        return Bag(read(self.reference))

    @property
    def declines(self) -> bool:
        """Whether the reference itself is that the documents do not say."""
        return bool(self.bag.sentences) and self.bag.sentences[0].declines

    @cached_property
    def wordy(self) -> bool:
        """A full sentence, of which a right answer may leave much out."""
        return len(self.bag.terms) > 3 and bool(_SENTENCE_LIKE.search(self.reference))

    @cached_property
    def stance(self) -> bool | None:
        """Yes or no, where the reference is one of them."""
        if not self.bag.sentences:
            return None
        first = self.bag.sentences[0]
        if (said := outright_stance(first)) is not None:
            return said
        if self.asked.yes_or_no and (first.negative_clauses or wording.AFFIRMS.search(first.text)):
            return implied_stance(first, self.asked, first.bag)
        return None

    @cached_property
    def core(self) -> list[Term]:
        """The terms that answer the question, as against those that repeat it or add background."""
        asked = self.asked
        stated = [(sentence, term) for sentence in self.bag.sentences for term in _outside_brackets(sentence)]
        new = [(s, term) for s, term in stated if asked.new_in([term]) or (term.incidental and asked.answered_by(term))]
        if not new and self.stance is None:
            new = [pair for pair in stated if not pair[1].incidental] or stated
        amounts = [(s, term) for s, term in new if asked.answered_by(term)]
        if self.wordy:
            amounts = [(s, term) for s, term in amounts if not _is_condition(s, term)] or amounts
        parties = [(s, term) for s, term in new if asked.who and wording.PARTY.search(term.text)]
        if asked.several_parts:
            chosen = amounts + _with_modifiers(parties, new) if amounts and parties else new
            return [term for _, term in new if any(term is other for _, other in chosen)]
        if amounts and (self.wordy or not any(wording.AND.search(s.text) for s in self.bag.sentences)):
            new = amounts
        elif parties and self.wordy:
            new = _with_modifiers(parties, new)
        return [term for sentence, term in new if sentence is new[0][0] or not self.wordy]

    @cached_property
    def elements(self) -> list[list[Term]]:
        """The core in parts that are each required: "A and B" has two."""
        parts: list[list[Term]] = []
        listed = self.asked.several_parts or any(_joins(s, i) for s in self.bag.sentences for i in range(len(s.terms)))
        for sentence in self.bag.sentences:
            parts.append([])
            for index, term in enumerate(sentence.terms):
                gap = sentence.gap(index)
                comma = gap == "、" or (listed and ("," in gap or "、" in gap or gap == "・"))
                dated = term.quantity and term.quantity.unit == "year"  # March 15, 2002
                if (comma and not dated and (not self.wordy or len(gap) <= 2)) or _joins(sentence, index):
                    parts.append([])
                if term in self.core:
                    parts[-1].append(term)
        return [part for part in parts if part]

    def quote(self, terms: list[Term]) -> str:
        """The stretch of the reference that holds these terms."""
        sentence = next(sentence for sentence in self.bag.sentences if terms[0] in sentence.terms)
        last = max((term for term in terms if term in sentence.terms), key=lambda term: term.end)
        ending = _KANA.match(sentence.text, last.end) if len(last.text) == 1 else None  # the めた of 認めた
        return sentence.text[terms[0].start : ending.end() if ending else last.end]


def outright_stance(sentence: Sentence) -> bool | None:
    return True if wording.YES.match(sentence.text) else False if wording.NO.match(sentence.text) else None


def implied_stance(sentence: Sentence, asked: Asked, reference: Bag) -> bool:
    """What the clause nearest to the matter says. To "Is it banned?", a negative clause says yes."""
    nearness = {term.clause: 0.0 for term in sentence.terms} or {0: 0.0}
    for term in sentence.terms:
        nearness[term.clause] += asked.bag.share(term) + reference.share(term)
    negative = max(nearness, key=nearness.__getitem__) in sentence.negative_clauses
    return negative == bool(wording.FORBIDS.search(asked.bag.text))


def _outside_brackets(sentence: Sentence) -> list[Term]:
    asides = [range(*match.span()) for match in _ASIDE.finditer(sentence.text)]
    return [term for term in sentence.terms if not any(term.start in aside for aside in asides)] or sentence.terms


def _is_condition(sentence: Sentence, term: Term) -> bool:
    return bool(
        _CONDITION_BEFORE.search(sentence.text, 0, term.start) or _CONDITION_AFTER.match(sentence.text, term.end)
    )


def _joins(sentence: Sentence, index: int) -> bool:
    return index > 0 and bool(wording.AND.search(sentence.gap(index)))


def _with_modifiers(
    heads: list[tuple[Sentence, Term]], candidates: list[tuple[Sentence, Term]]
) -> list[tuple[Sentence, Term]]:
    """The heads with the words that run into them: "Human Resources" before "Department"."""
    kept: list[tuple[Sentence, Term]] = []
    for sentence, term in reversed(candidates):
        runs_on = kept and kept[-1][0] is sentence and sentence.text[term.end : kept[-1][1].start] in ("", " ", "-")
        if runs_on or (sentence, term) in heads:
            kept.append((sentence, term))
    return kept[::-1]

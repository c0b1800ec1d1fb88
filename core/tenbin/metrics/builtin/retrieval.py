"""retrieval_correctness: could the reference be written from the retrieved text?

No public set has people's labels for this, so nothing here is fitted: the reference must be found, in a place
that is about the question.
"""

from dataclasses import dataclass

from tenbin.metrics.base import Case
from tenbin.metrics.builtin.expectation import Asked, Expectation
from tenbin.metrics.builtin.findings import Finding, conclude
from tenbin.metrics.builtin.fitted import logistic
from tenbin.metrics.builtin.meaning import Probe, Readings
from tenbin.metrics.builtin.mismatches import other_subject, sibling
from tenbin.metrics.builtin.reading import Bag, Term
from tenbin.metrics.builtin.sources import Source, sources
from tenbin.records import Score

_CANDIDATES = 2  # places that the cross-encoder may read for each element
_FOUND = 0.6  # the share of an element's terms that must be there
_PLAINLY_ON_TOPIC = 0.6  # the share of the question's terms from which no model is asked
_NOTHING_TO_FIND = 1.0  # the lenience for a bare yes or no


@dataclass
class _Place:
    source: Source
    coverage: float
    overlap: float  # with the question
    wrong_subject: bool
    probe: Probe | None
    lenience: float

    def chance(self, readings: Readings) -> float:
        if self.wrong_subject:
            return 0.2
        shared = 6 * self.overlap if self.overlap else -1.5
        on_topic = logistic(0.8 * readings[self.probe] + shared + self.lenience) if self.probe else 0.97
        return min(on_topic, logistic(10 * (self.coverage - _FOUND) + 0.1))


class Retrieval:
    def __init__(self, case: Case) -> None:
        self.question = case.question.question
        self.asked = Asked(case.question)
        self.sources = sources(case.contexts)
        self.everything = Bag(sentence for source in self.sources for sentence in (*source.headings, source.sentence))
        self.alternatives = [self._parts(Expectation(self.asked, reference)) for reference in case.question.reference]

    def probes(self) -> list[Probe]:
        return [place.probe for parts in self.alternatives for _, places in parts for place in places if place.probe]

    def score(self, readings: Readings) -> Score:
        if not self.sources:
            return conclude(self.question, 0, [Finding("nothing_retrieved", at_most=1)])
        chance, finding = max((_weigh(parts, readings) for parts in self.alternatives), key=lambda pair: pair[0])
        return conclude(self.question, chance, [finding])

    def _parts(self, expected: Expectation) -> list[tuple[str, list[_Place]]]:
        """Each element of the reference with the best places that hold it. A yes or no has only its topic."""
        if expected.stance is not None:
            amounts = [term for term in expected.core if term.quantity]
            return [(expected.reference, self._places(expected, amounts))]
        parts = [(expected.quote(element), self._places(expected, element)) for element in expected.elements]
        return parts or [(expected.reference, [])]

    def _places(self, expected: Expectation, element: list[Term]) -> list[_Place]:
        topic = self.asked.with_history.terms + [term for term in expected.bag.terms if term not in element]
        places = []
        for source in self.sources:
            own = source.sentence.bag
            if (element and not own.coverage(element)) or not all(_states(own, t) for t in element if t.quantity):
                continue
            if source.sentence.text.startswith("#") and not element:
                continue
            # A long reference may draw on several sentences.
            coverage = (self.everything if len(element) > 4 else source.bag).coverage(element)
            asked = self.asked.bag
            subject = element and (
                other_subject(asked.text, source.bag.text) or sibling(asked.terms, source.bag, shared=3)
            )
            overlap = source.bag.coverage(topic)
            plain = (element and overlap >= _PLAINLY_ON_TOPIC) or subject or coverage < _FOUND / 2
            probe = None if plain else Probe("relevance", self.asked.whole, source.text)
            places.append(_Place(source, coverage, overlap, bool(subject), probe, _lenience(element)))
        places.sort(key=lambda place: (place.wrong_subject, -round(place.coverage, 1), -place.overlap))
        settled = places and not places[0].probe
        return places[: 1 if settled else _CANDIDATES]


def _states(bag: Bag, term: Term) -> bool:
    wanted = term.quantity
    return any(wanted and wanted.equals(found) and not wanted.opposes(found) for found in bag.quantities)


def _lenience(element: list[Term]) -> float:
    """The less likely an element is to turn up by chance, the less its place must resemble the question."""
    if not element:
        return _NOTHING_TO_FIND
    rare = len(element) > 1 or any(term.quantity and term.quantity.written > 31 for term in element)
    return 5.5 if rare else 3.5


def _weigh(parts: list[tuple[str, list[_Place]]], readings: Readings) -> tuple[float, Finding]:
    best = [(text, max(places, key=lambda place: place.chance(readings), default=None)) for text, places in parts]
    chances = [place.chance(readings) if place else 0.02 for _, place in best]
    # The elements of one answer stand together, so one on topic vouches for the others that are found.
    found = [bool(place and place.coverage >= _FOUND and not place.wrong_subject) for _, place in best]
    strongest = chances.index(max(chances))
    chance = chances[strongest] if all(found) else min(chances)
    text, place = best[strongest if all(found) else found.index(False)]
    values = {"expected": text, "said": place.source.sentence.original if place else "", "found": best[strongest][0]}
    if chance >= 0.5:
        return chance, Finding("retrieved", values)
    if chances[strongest] >= 0.5:
        return chance, Finding("partly_retrieved", values, at_most=3, at_least=3)
    if place and place.coverage >= _FOUND and place.lenience > _NOTHING_TO_FIND:
        return chance, Finding("retrieved_elsewhere", values, at_least=2)
    return chance, Finding("not_retrieved", values)

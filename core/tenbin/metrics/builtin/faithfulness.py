"""faithfulness: does the answer stay within the retrieved text?"""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from tenbin.metrics.base import Case
from tenbin.metrics.builtin import fitted, wording
from tenbin.metrics.builtin.citations import plain_answer
from tenbin.metrics.builtin.expectation import Asked, implied_stance, outright_stance
from tenbin.metrics.builtin.findings import Finding, conclude, probes_of, upheld
from tenbin.metrics.builtin.meaning import Probe, Readings
from tenbin.metrics.builtin.mismatches import flipped, listed_value, negated_form, other_subject, swaps
from tenbin.metrics.builtin.reading import Bag, Sentence, Term, listed, read, weight
from tenbin.metrics.builtin.sources import Shortlist, Source, sources
from tenbin.metrics.builtin.units import CALENDAR
from tenbin.records import Score

_DOUBTFUL = 3  # the least covered claims, which the cross-encoder reads
_COVERED = 0.85  # from this share of its terms on, a claim needs no model
_BRIEF = 2  # claims; in a longer answer, one fault fails it but leaves it partly faithful
_NO_CLAIM = 0.55  # a pass, though people call only about half of such answers faithful
_SUPPORTS = -2.0  # the cross-encoder's logit from which a text may be what a claim paraphrases
# A heading, or the line that introduces a list, claims nothing.
_LABEL = re.compile(r"^(?:#+ [^\d\n]{1,40}|\*\*[^\d\n*]{1,40}\*\*|[^\d\n.。]{1,60}[:：])\n{1,2}(?=[-*・|]|1\.)", re.M)


class _Claim:
    def __init__(
        self, sentence: Sentence, asked: Asked, places: list[Source], context: Bag, copied: Source | None
    ) -> None:
        self.sentence, self.asked, self.places, self.context = sentence, asked, places, context
        self.terms = [term for term in sentence.terms if not term.incidental]
        self.size = sum(map(weight, self.terms))
        self.copied = copied
        # Repeating the question is no new claim.
        self.lacking = [term for term in self.terms if not context.has(term) and not asked.with_history.has(term)]
        self.unsupported = sum(weight(term) * (1 - context.share(term)) for term in self.lacking)
        self.coverage = 1 - self.unsupported / self.size if self.size else 1.0

    @cached_property
    def nearest(self) -> Source:
        if self.copied:
            return self.copied
        terms = self.terms or self.asked.with_history.terms
        return max(
            self.places,
            key=lambda place: 2 * place.sentence.bag.coverage(terms) + place.bag.coverage(terms),
        )

    def holders(self, term: Term) -> set[Source]:
        return {self.copied} if self.copied else {place for place in self.places if place.sentence.bag.has(term)}

    @property
    def probe(self) -> Probe:
        return Probe("relevance", self.sentence.original[:300], self.nearest.text)

    def findings(self, answer_size: float) -> Iterator[Finding]:
        if self.copied:
            return
        source = self.nearest
        both = {"said": self.sentence.original, "expected": source.sentence.original}
        if not self.terms:
            stance = outright_stance(self.sentence)
            on_topic = source.bag.coverage(self.asked.bag.terms) >= 0.5
            if stance is not None and on_topic and implied_stance(source.sentence, self.asked, source.bag) != stance:
                yield Finding("contradicted", both, at_most=3)
            return
        for term in self.terms:
            if term.quantity:
                yield from self._amount(term)
        yield from self._articles()
        if self.size >= max(4, 0.15 * answer_size) and self.coverage < 0.25:
            values = both | {"missing": listed(self.lacking)}
            yield Finding("unsupported", values, at_most=3, unless=(self.probe, _SUPPORTS))
        if source.bag.coverage(self.terms) == 1 and self.sentence.text in self.context.text:
            return
        close = [place for place in self.places if len(self.terms) > 1 and place.bag.coverage(self.terms) >= 0.7]
        own = source.sentence.bag.coverage(self.terms)
        alike = [place for place in close if place.sentence.bag.coverage(self.terms) >= own]
        # In a long sentence, what a negation governs is too uncertain to fail an answer on.
        plain = len(self.terms) <= 7 or source.sentence.bag.coverage(self.terms) == 1 == self.sentence.bag.coverage(
            source.sentence.terms
        )
        if alike and plain and all(flipped(place.sentence.bag, self.sentence) for place in alike):
            yield Finding("contradicted", both, at_most=1)
        subjects = [other_subject(self.sentence.text, place.bag.text) for place in close]
        if subjects and all(subjects) and (pair := subjects[0]):
            yield Finding("misquoted", {"said": pair[0], "expected": pair[1]}, at_most=2)
        pair = negated_form(source.sentence.bag, self.sentence.bag) if own >= 0.6 else None
        if pair and pair[1] == self.terms[-1].text:  # the last word is what the claim asserts
            yield Finding("misquoted", {"said": pair[1], "expected": pair[0]}, at_most=2)
        yield from self._swapped()

    def _amount(self, term: Term) -> Iterator[Finding]:
        amount = term.quantity
        assert amount
        words = [other for other in self.terms if not other.quantity]
        holders = [place for place in self.places if place.bag.has(term)]
        rivals = [
            (place, other)
            for place in self.places
            for other in place.sentence.terms
            if other.quantity and other.quantity.unit == amount.unit and not other.incidental
            if not self.sentence.bag.has(other) and place.bag.coverage(words) >= 0.6
        ]
        if term in self.lacking and (
            amount.unit not in ("", "count") or amount.written > 10 or self.asked.answered_by(term)
        ):
            if rivals and words:
                yield Finding("misquoted", {"said": term.text, "expected": rivals[0][1].text}, at_most=1)
            else:
                yield Finding("unsupported_value", {"said": term.text}, at_most=2)
        elif holders and amount.unit and len(words) <= 8 and not self.asked.bag.has(term):
            stated = [q for place in holders for q in place.bag.quantities if q.equals(amount)]
            if all(amount.opposes(quantity) for quantity in stated):
                values = {"said": self.sentence.original, "expected": holders[-1].sentence.original}
                yield Finding("contradicted", values, at_most=2)
            # The number is in the text, but the claim's words stand with another.
            owners = [place for place in holders if place.sentence.bag.has(term)]
            if len(words) <= 4 and amount.unit not in CALENDAR:
                yield from self._mislisted(term, owners)
            for place, other in rivals:
                fit = place.bag.coverage(words)
                if (
                    owners
                    and not place.sentence.bag.has(term)
                    and fit >= 0.75
                    and all(_lacks(o, place, words) for o in owners)
                ):
                    yield Finding("misquoted", {"said": term.text, "expected": other.text}, at_most=2)

    def _mislisted(self, term: Term, owners: list[Source]) -> Iterator[Finding]:
        """Every sentence with this value lists another for the claim's subject."""
        about = Bag([self.sentence, *self.asked.bag.sentences])
        due = [listed_value(term, owner.sentence, about) for owner in owners]
        if due and all(due) and due[0]:
            yield Finding("misquoted", {"said": term.text, "expected": due[0].text}, at_most=2)

    def _articles(self) -> Iterator[Finding]:
        """Where the passages number their articles, citing one that is not among them."""
        for term in self.sentence.terms:
            cited = wording.ARTICLE.match(term.text) and not self.context.has(term) and not self.asked.bag.has(term)
            if cited and wording.ARTICLE.search(self.context.text):
                yield Finding("unsupported_value", {"said": term.text}, at_most=3)

    def _swapped(self) -> Iterator[Finding]:
        """A sentence of the text with one name or title changed."""
        source = self.nearest
        foreign = [term for term in self.terms if not source.bag.has(term)]
        if not 0 < len(foreign) <= 2 or len(self.terms) - len(foreign) < 2:
            return
        missing = [term for term in source.sentence.terms if not self.sentence.bag.has(term)]
        names = [term for term in missing if term.name]
        if names and len(self.terms) <= 4 and foreign == self.lacking and all(term.name for term in foreign):
            yield Finding("misquoted", {"said": listed(foreign), "expected": listed(names)}, at_most=2)
        for swap in swaps(source.sentence, self.sentence, missing, foreign):
            titled = (
                wording.PARTY.search(swap.said.text)
                or wording.PARTY.search(swap.head)
                or wording.KINDS.search(swap.head)
                or (swap.said.name and wording.PARTY.search(swap.expected.text))
            )
            if (titled or (swap.said.name and swap.expected.name and len(self.terms) <= 8)) and not self.asked.bag.has(
                swap.said
            ):
                values = {"said": swap.said.text, "expected": swap.expected.text}
                yield Finding("misquoted", values, at_most=2, unless=swap.synonyms)


def _lacks(owner: Source, rival: Source, words: list[Term]) -> bool:
    """Whether the rival has words of the claim that the owner lacks, and not the other way round."""
    mine, theirs = ({word for word in words if place.titled.has(word)} for place in (owner, rival))
    return mine < theirs


class Faithfulness:
    def __init__(self, case: Case) -> None:
        self.question = case.question.question
        asked, places = Asked(case.question), sources(case.contexts)
        self.context = Bag(dict.fromkeys(s for place in places for s in (*place.headings, place.sentence)))
        sentences = [s for s in read(_LABEL.sub("", plain_answer(case))) if s.claims and not _only_refers(s, asked)]
        by_text = {place.sentence.text: place for place in places}
        near = Shortlist(places).near
        claims = [
            _Claim(s, asked, near(s.terms or asked.with_history.terms), self.context, by_text.get(s.text))
            for s in sentences
        ]
        self.claims = [claim for claim in claims if claim.terms] or [
            c for c in claims if outright_stance(c.sentence) is not None
        ]
        self.open = bool(self.claims and places)
        size = sum(claim.size for claim in self.claims)
        found = [finding for claim in self.claims for finding in claim.findings(size)] if self.open else []
        found.sort(key=lambda finding: finding.at_most)
        self.findings = found if len(self.claims) <= _BRIEF else [replace(finding, at_most=3) for finding in found]

    def probes(self) -> list[Probe]:
        return [*probes_of(self.findings), *self._doubtful().values()]

    def _doubtful(self) -> dict[_Claim, Probe]:
        claims = sorted((c for c in self.claims if self.open and c.coverage < _COVERED), key=lambda c: -c.unsupported)
        return {claim: claim.probe for claim in claims[:_DOUBTFUL]}

    def features(self, readings: Readings) -> dict[str, float]:
        claims = self.claims
        size = sum(claim.size for claim in claims) or 1
        unsupported = sum(claim.unsupported for claim in claims)
        doubts = [(claim, fitted.logistic(-readings[probe] / 2)) for claim, probe in self._doubtful().items()]
        holders = [[claim.holders(term) for term in claim.terms] for claim in claims]
        pairs = [pair for claim in holders for pair in pairwise(claim)]
        together = sum(bool(first & second) for first, second in pairs)
        return {
            "unsupported_share": unsupported / size,
            "unsupported_amount": math.log1p(unsupported),
            "worst_claim": max(claim.unsupported / (claim.size + 2) for claim in claims),
            "scattered": 1 - together / len(pairs) if pairs else 0,
            "far_from_nearest": sum(c.size * (1 - c.nearest.bag.coverage(c.terms)) for c in claims) / size,
            "new_names": math.log1p(sum(term.name for claim in claims for term in claim.lacking)),
            "model_doubt": max((doubt for _, doubt in doubts), default=0),
            "model_doubt_share": sum(claim.size * doubt for claim, doubt in doubts) / size,
        }

    def score(self, readings: Readings) -> Score:
        if not self.claims:
            return conclude(self.question, _NO_CLAIM, [Finding("no_claim")])
        worst = max(self.claims, key=lambda claim: (claim.unsupported / (claim.size + 2), claim.size))
        values = {"said": worst.sentence.original, "missing": listed(worst.lacking)}
        if not self.open:
            return conclude(self.question, 0.02, [Finding("nothing_retrieved", at_most=1)])
        chance = fitted.probability("faithfulness", self.features(readings))
        if not worst.lacking:
            summary = Finding("supported", {"expected": worst.nearest.sentence.original}, at_least=4)
        else:
            summary = Finding("mostly_supported" if chance >= 0.5 else "unsupported", values)
        return conclude(self.question, chance, [*upheld(self.findings, readings), summary])


def _only_refers(sentence: Sentence, asked: Asked) -> bool:
    """ "Please ask HR" claims nothing."""
    return bool(wording.REFERRAL.search(sentence.text)) and not any(t.quantity for t in asked.new_in(sentence.terms))

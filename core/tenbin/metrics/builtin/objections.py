"""Rules that fail an answer however many of the reference's words it holds."""

import re
from collections.abc import Iterator

from tenbin.metrics.builtin import wording
from tenbin.metrics.builtin.evidence import Evidence
from tenbin.metrics.builtin.expectation import implied_stance, outright_stance
from tenbin.metrics.builtin.findings import Finding
from tenbin.metrics.builtin.meaning import Probe
from tenbin.metrics.builtin.mismatches import (
    demoted,
    flipped,
    in_one_place,
    negated_form,
    other_subject,
    same,
    sibling,
    swaps,
)
from tenbin.metrics.builtin.reading import Bag, Sentence, Term, read
from tenbin.metrics.builtin.units import CALENDAR

_CLAUSES = re.compile(r"(?<![はも])、|[,;] | (?:and|but|while) ")
_PARAPHRASE = 0.6  # the cosine from which an element counts as said in other words
ON_TOPIC = -3.0  # the cross-encoder's logit from which a sentence bears on a question


def objections(evidence: Evidence) -> list[Finding]:
    rules = (
        (_amounts, _subject)
        if evidence.expected.stance is not None
        else (_amounts, _subject, _words, _altered_copy, _elements)
    )
    return [finding for rule in (_stance, *rules) for finding in rule(evidence)]


def _stance(evidence: Evidence) -> Iterator[Finding]:
    expected, sentence = evidence.expected, evidence.sentence
    values = {"expected": expected.reference, "said": sentence.original}
    if negated_form(expected.bag, sentence.bag) and negated_form(expected.bag, evidence.answer):
        yield Finding("opposite", values, at_most=1)
    if expected.stance is None:
        denied = all(0 in s.negative_clauses for s in expected.bag.sentences) and not wording.CONDITIONAL.search(
            expected.bag.text
        )
        affirmed = not any(s.negative_clauses or wording.NO.match(s.text) for s in evidence.answer.sentences)
        if evidence.coverage > 0 and (flipped(expected.bag, sentence) or (denied and affirmed and not expected.wordy)):
            yield Finding("opposite", values, at_most=1)
        return
    outright = [(s, said) for s in evidence.answer.sentences[:3] if (said := outright_stance(s)) is not None]
    if outright:
        if outright[0][1] != expected.stance:
            yield Finding("opposite", values | {"said": outright[0][0].original}, at_most=1)
        return
    # "No, it needs approval" is also said by "It needs approval".
    restated = (
        expected.core
        and not evidence.missing
        and bool(sentence.negative_clauses) == any(s.negative_clauses for s in expected.bag.sentences)
    )
    if restated:
        return
    if implied_stance(sentence, evidence.asked, expected.bag) != expected.stance:
        yield Finding("opposite", values, at_most=1)
    elif not (sentence.negative_clauses or wording.AFFIRMS.search(sentence.text)):
        yield Finding("no_stance", values, at_most=2)
    elif len(sentence.terms) > 2 and sentence.bag.coverage(evidence.asked.bag.terms) < 0.5:
        probe = Probe("relevance", evidence.asked.whole, sentence.original)
        yield Finding("no_stance", values, at_most=2, unless=(probe, ON_TOPIC))


def _amounts(evidence: Evidence) -> Iterator[Finding]:
    expected, asked = evidence.expected, evidence.asked
    for term in expected.core:
        if not (wanted := term.quantity):
            continue
        rivals = evidence.rivals(term)
        if term in evidence.missing or (rivals and asked.bag.has(term) and _said_once(term, evidence.answer)):
            dated = wanted.unit in CALENDAR
            if rivals and (not dated or len(evidence.rivals(term, [evidence.sentence])) > 0):
                yield Finding("other_value", {"expected": term.text, "said": rivals[0].text}, at_most=1)
            elif expected.stance is None and asked.answered_by(term) and not (dated and _has_year(expected.bag)):
                yield Finding("not_found", {"expected": term.text}, at_most=3)
            continue
        yield from _misassigned(evidence, term)
        matches = [other for other in evidence.answer.terms if same(term, other)]
        if matches and all(other.quantity and wanted.opposes(other.quantity) for other in matches):
            values = {"expected": expected.reference, "said": evidence.sentence.original}
            yield Finding("qualified", values, at_most=2)
        elif rivals and asked.answered_by(term) and wanted.unit not in CALENDAR:
            yield from _among_rivals(evidence, term, rivals)


def _misassigned(evidence: Evidence, term: Term) -> Iterator[Finding]:
    """One sentence gives values to two subjects, and the right value to the wrong one."""
    sentence, asked = evidence.sentence, evidence.asked.bag
    if not evidence.rivals(term, [sentence]):
        return
    clauses = [bag for clause in _CLAUSES.split(sentence.text) if (bag := Bag(read(clause))).has(term)]
    named = [word for word in asked.terms if sentence.bag.has(word)]
    owners = [other_subject(asked.text, clause.text) or sibling(named, clause, shared=2) for clause in clauses]
    if owners and all(owners) and (owner := owners[0]):
        yield Finding("other_subject", {"expected": owner[0], "said": owner[1]}, at_most=2)


def _has_year(reference: Bag) -> bool:
    """People accept a historical date with a part left out, so that is left to the fitted weights."""
    return any(quantity.unit == "year" for quantity in reference.quantities)


def _said_once(term: Term, answer: Bag) -> bool:
    """A number that the question also gives may be only its echo."""
    return sum(same(term, other) for other in answer.terms) == 1


def _among_rivals(evidence: Evidence, term: Term, rivals: list[Term]) -> Iterator[Finding]:
    """The right value is there, but so are others: is it the one that the answer stands by?"""
    sentence = evidence.sentence
    for index in range(1, len(sentence.terms)):
        pair = sentence.terms[index - 1 : index + 1]
        offered = wording.OR.match(sentence.gap(index)) and any(same(term, other) for other in pair)
        if offered and any(other in rivals for other in pair):
            yield Finding("hedged", {"said": sentence.text[pair[0].start : pair[1].end]}, at_most=3)
    topic = evidence.asked.bag.terms + [t for t in evidence.expected.bag.terms if t not in evidence.expected.core]
    mine = {word for word in topic if sentence.bag.has(word)}
    first = next(s for s in evidence.answer.sentences if s is sentence or evidence.rivals(term, [s]))
    theirs = {word for word in topic if first.bag.has(word)}
    bare = all(other.quantity or evidence.asked.bag.has(other) for other in first.terms)
    if first is not sentence and "|" not in sentence.text and mine <= theirs and (bare or len(theirs - mine) > 1):
        yield Finding("other_value", {"expected": term.text, "said": evidence.rivals(term, [first])[0].text}, at_most=2)
    yield Finding("among_others", {"expected": term.text, "said": rivals[0].text}, at_most=4)


def _subject(evidence: Evidence) -> Iterator[Finding]:
    expected, asked, sentence = evidence.expected, evidence.asked, evidence.sentence
    if not evidence.coverage:
        return
    for source in (expected.bag, asked.bag):
        # A sentence that names no subject takes it from the one before.
        index = evidence.answer.sentences.index(sentence)
        nearby = " ".join(s.text for s in evidence.answer.sentences[max(index - 1, 0) : index + 1])
        pair = other_subject(source.text, sentence.text) or other_subject(source.text, nearby)
        if pair and pair[1].casefold() not in expected.bag.text.casefold() and "|" not in sentence.text:
            yield Finding("other_subject", {"expected": pair[0], "said": pair[1]}, at_most=2)
    foreign = [term for term in sentence.terms if term in evidence.foreign]
    subject = [t for t in asked.bag.terms + expected.bag.terms if asked.bag.has(t) and not evidence.answer.has(t)]
    for source_sentence in (*expected.bag.sentences, *asked.bag.sentences):
        for swap in swaps(source_sentence, sentence, subject, foreign):
            confirmed = expected.bag.has(swap.expected)
            named = swap.expected.name and swap.said.name and not swap.expected.text.isupper()
            sibling = swap.compound and (swap.unrelated_kanji or wording.KINDS.search(swap.head))
            if _nearly_repeats(sentence, source_sentence, foreign) and (confirmed or named or sibling):
                values = {"expected": swap.expected.text, "said": swap.said.text}
                yield Finding("other_subject", values, at_most=2, unless=swap.synonyms)


def _nearly_repeats(sentence: Sentence, source: Sentence, foreign: list[Term]) -> bool:
    absent = [term for term in source.terms if not sentence.bag.has(term) and len(term.text) > 1]
    return (
        len([term for term in foreign if len(term.text) > 1]) <= 2
        and len(absent) <= 2
        and len(source.terms) > len(absent)
    )


def _words(evidence: Evidence) -> Iterator[Finding]:
    expected, sentence = evidence.expected, evidence.sentence
    titles = [term for term in expected.core if evidence.asked.who and wording.PARTY.search(term.text)]
    # To "left or right?", no other word will do, however near in meaning.
    offered = wording.OFFERS_CHOICE.search(evidence.asked.bag.text) and not evidence.asked.new_in(expected.core)
    if (titles or offered) and evidence.coverage < 0.3:
        yield Finding("not_found", {"expected": expected.quote(expected.core)}, at_most=3)
    for term in expected.core:
        title = None if term.quantity else demoted(term, sentence)
        if title and title.casefold() not in expected.bag.text.casefold():
            yield Finding("other_value", {"expected": term.text, "said": title}, at_most=2)
    foreign = [term for term in sentence.terms if term in evidence.foreign]
    for source in expected.bag.sentences:
        for term in sentence.terms:
            title = demoted(term, source) if wording.PARTY.search(term.text) else None
            if title and title.casefold() not in evidence.answer.text.casefold() + evidence.asked.bag.text.casefold():
                yield Finding("other_value", {"expected": title, "said": term.text}, at_most=2)
        for swap in swaps(source, sentence, evidence.missing, foreign):
            titled = any(
                wording.PARTY.search(word) or wording.KINDS.search(word) for word in (swap.expected.text, swap.head)
            )
            surname = swap.expected.name and swap.said.name and swap.expected is source.terms[-1] and not swap.head
            brief = len(expected.core) <= 4 and (titled or (swap.compound and (swap.said.japanese or surname)))
            if brief or (
                len(source.terms) > 3 and _nearly_repeats(sentence, source, foreign) and len(evidence.missing) <= 2
            ):
                values = {"expected": swap.expected.text, "said": swap.said.text}
                yield Finding("other_value", values, at_most=2, unless=swap.synonyms)


def _altered_copy(evidence: Evidence) -> Iterator[Finding]:
    """A long reference repeated word for word, but for the few words that mattered."""
    expected = evidence.expected
    if not expected.wordy or evidence.answer.coverage(expected.bag.terms) < 0.6:
        return
    missing, foreign = (
        [term.text for term in terms if len(term.text) > 1] for terms in (evidence.missing, evidence.foreign)
    )
    replaced = (in_one_place(s, evidence.sentence, evidence.missing, evidence.foreign) for s in expected.bag.sentences)
    if missing and 0 < len(foreign) <= 4 and any(replaced):
        values = {"expected": " ".join(missing), "said": " ".join(foreign)}
        probe = Probe("similarity", values["expected"], values["said"])
        yield Finding("other_value", values, at_most=3, unless=(probe, _PARAPHRASE))


def _elements(evidence: Evidence) -> Iterator[Finding]:
    expected = evidence.expected
    found = [element for element in expected.elements if evidence.coverage_of(element) > 0.6]
    for element in expected.elements if found else ():
        counted = any(term.quantity and term in evidence.missing for term in element)
        if counted or evidence.coverage_of(element) < 0.3:
            values = {"found": expected.quote(found[0]), "expected": expected.quote(element)}
            exact = counted or any(wording.PARTY.search(term.text) for term in element)
            rest = " ".join(term.text for term in evidence.foreign[:12])
            unless = (Probe("similarity", values["expected"], rest), _PARAPHRASE) if rest and not exact else None
            yield Finding("incomplete", values, at_most=3, at_least=3, unless=unless)

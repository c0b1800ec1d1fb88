"""A wall of source text may hold the answer, but does not give it."""

from tenbin.metrics.base import Case
from tenbin.metrics.builtin import wording
from tenbin.metrics.builtin.evidence import Evidence
from tenbin.metrics.builtin.findings import Finding
from tenbin.metrics.builtin.sources import sources
from tenbin.metrics.builtin.units import CALENDAR


def pasted(case: Case, evidence: Evidence) -> list[Finding]:
    answer = evidence.answer
    if len(answer.sentences) < 4 or len(answer.terms) < max(4 * len(evidence.expected.bag.terms), 25):
        return []
    if evidence.coverage and (_copies(case, evidence) if case.contexts else _looks_copied(evidence)):
        return [Finding("pasted", {"expected": evidence.expected.reference}, at_most=3)]
    return []


def _copies(case: Case, evidence: Evidence) -> bool:
    """Quoting a short article is fine, and so is quoting anything and then answering in one's own words."""
    source = {place.sentence.text for place in sources(case.contexts)}
    sentences = evidence.answer.sentences
    own = [sentence for sentence in sentences if sentence.text not in source]
    copied = len(sentences) - len(own)
    if any(s.bag.coverage(evidence.expected.core) >= evidence.coverage for s in own if len(s.terms) < 25):
        return False
    return copied >= max(min(0.6 * len(source), 8), 4) or _looks_copied(evidence)


def _looks_copied(evidence: Evidence) -> bool:
    """Mostly off the subject, with the headings or the many figures of a document, and no answer at either end."""
    sentences = evidence.answer.sentences
    wanted = evidence.asked.bag.terms + evidence.expected.core
    astray = sum(not sentence.text.startswith("- ") and sentence.bag.coverage(wanted) < 0.3 for sentence in sentences)
    figures = len([term for term in evidence.foreign if term.quantity and term.quantity.unit not in CALENDAR])
    headings = sum(
        sentence.text.startswith("#") or bool(wording.ARTICLE.match(sentence.text)) for sentence in sentences
    )
    stated = any(
        sentence.bag.coverage(evidence.expected.core) >= evidence.coverage for sentence in (sentences[0], sentences[-1])
    )
    return astray >= max(0.5 * len(sentences), 5) and (headings > 1 or figures > 3) and (not stated or astray > 9)

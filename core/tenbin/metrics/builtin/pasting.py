"""A wall of source text may hold the answer, but does not give it."""

from tenbin.metrics.builtin import wording
from tenbin.metrics.builtin.evidence import Evidence
from tenbin.metrics.builtin.findings import Finding
from tenbin.metrics.builtin.units import CALENDAR


def pasted(evidence: Evidence) -> list[Finding]:
    """Told from the answer alone, since answer_correctness is shown no passages."""
    long = len(evidence.answer.terms) >= max(4 * len(evidence.expected.bag.terms), 25)
    if long and evidence.coverage and _looks_copied(evidence):
        return [Finding("pasted", {"expected": evidence.expected.reference}, at_most=3)]
    return []


def _looks_copied(evidence: Evidence) -> bool:
    """Several articles, or much that is off the subject among headings or figures, and no answer at either end."""
    sentences = evidence.answer.sentences
    wanted = evidence.asked.bag.terms + evidence.expected.core
    astray = sum(not sentence.text.startswith("- ") and sentence.bag.coverage(wanted) < 0.3 for sentence in sentences)
    figures = len([term for term in evidence.foreign if term.quantity and term.quantity.unit not in CALENDAR])
    headings = sum(
        sentence.text.startswith("#") or bool(wording.ARTICLE.match(sentence.text)) for sentence in sentences
    )
    # A last line that is still an item of the document is no answer in one's own words.
    ends = [sentences[0], *(s for s in sentences[-1:] if not s.text.startswith(("- ", "|")))]
    stated = any(len(s.terms) < 25 and s.bag.coverage(evidence.expected.core) >= evidence.coverage for s in ends)
    if not stated and sum(len(wording.ARTICLE_HEADING.findall(sentence.text)) for sentence in sentences) > 1:
        return True
    return astray >= max(0.5 * len(sentences), 5) and (headings > 1 or figures > 3) and (not stated or astray > 9)

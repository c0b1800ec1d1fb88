"""answer_correctness: does the answer say what the reference says?"""

from tenbin.metrics.base import Case
from tenbin.metrics.builtin import fitted, wording
from tenbin.metrics.builtin.citations import plain_answer
from tenbin.metrics.builtin.evidence import Evidence
from tenbin.metrics.builtin.expectation import Asked, Expectation, outright_stance
from tenbin.metrics.builtin.findings import Finding, conclude, probes_of, upheld
from tenbin.metrics.builtin.meaning import Probe, Readings
from tenbin.metrics.builtin.mismatches import SYNONYMOUS
from tenbin.metrics.builtin.objections import objections
from tenbin.metrics.builtin.pasting import pasted
from tenbin.metrics.builtin.reading import Bag, Sentence, listed, read
from tenbin.records import Score
from tenbin.text import language_of

_MODEL_READS = 300  # characters of a sentence or a reference
_PHRASE_MARGIN = 0.1  # a phrase and its paraphrase lie a little further apart than two synonyms


class Correctness:
    def __init__(self, case: Case) -> None:
        self.case = case
        self.evidence: Evidence | None = None
        asked = Asked(case.question)
        sentences = read(plain_answer(case))
        claims = [sentence for sentence in sentences if sentence.claims]
        expectations = [Expectation(asked, reference) for reference in case.question.reference]
        if not sentences:
            self.findings = [_symbols(case)]
        elif not case.question.answerable or all(expected.declines for expected in expectations):
            self.findings = [_unanswerable(asked, sentences)]
        elif not claims:
            self.findings = [Finding("declined", {"expected": case.question.reference[0]}, at_most=1)]
        else:
            answer = Bag(claims)
            weighed = [(evidence := Evidence(expected, answer), objections(evidence)) for expected in expectations]
            self.evidence, self.findings = max(weighed, key=lambda pair: _promise(*pair))
            self.findings += pasted(self.evidence)
            self.findings += self._nothing_in_common()

    @property
    def open(self) -> bool:
        """Whether the verdict rests on the fitted weights."""
        failed = any(finding.at_most < 4 and not finding.unless for finding in self.findings)
        return self.evidence is not None and self.evidence.expected.stance is None and not failed

    def probes(self) -> list[Probe]:
        return [*probes_of(self.findings), *self.meaning().values()]

    def meaning(self) -> dict[str, Probe]:
        """The features that take a model. None where the words alone settle the case."""
        if not (self.open and self.evidence and self.evidence.missing):
            return {}
        expected = self.evidence.expected
        # A sentence's background would make any answer on its subject look close.
        reference = " ".join(term.text for term in expected.core) if expected.wordy else expected.reference
        reference = reference[:_MODEL_READS]
        sentence, asked = self.evidence.sentence, self.evidence.asked
        said = sentence.original[:_MODEL_READS]
        beyond_question = " ".join(term.text for term in asked.new_in(sentence.terms))[:_MODEL_READS]
        return {
            "similarity": Probe("similarity", reference, beyond_question),
            "relevance": Probe("relevance", reference, said),
        }

    def _nothing_in_common(self) -> list[Finding]:
        """The weights come from short English references. Elsewhere, no shared word takes a close paraphrase."""
        evidence, probes = self.evidence, self.meaning()
        if not evidence or not probes:
            return []
        expected = evidence.expected
        # A Japanese phrase ends with its head: without 本人, the 購入 of 購入した本人 names nobody.
        headless = evidence.asked.who and not expected.wordy and expected.core[-1] in evidence.missing
        if evidence.coverage > ((0.5 if headless else 0.15) if evidence.foreign else 0):
            return []
        language = language_of(expected.reference)
        if language == "en" and not expected.wordy:
            return []
        needed = SYNONYMOUS[language] - _PHRASE_MARGIN * (len(expected.core) > 1)
        values = {"expected": expected.reference}
        return [Finding("not_found", values, at_most=3, unless=(probes["similarity"], needed))]

    def features(self, readings: Readings) -> dict[str, float]:
        assert self.evidence
        return self.evidence.features | {name: readings[probe] for name, probe in self.meaning().items()}

    def score(self, readings: Readings) -> Score:
        findings = upheld(self.findings, readings)
        evidence = self.evidence
        if evidence is None:
            return conclude(self.case.question.question, 0.98 if findings[0].at_most > 3 else 0.02, findings)
        if evidence.expected.stance is not None:
            chance = 0.7 if evidence.coverage < 0.5 else 0.95
            findings.append(Finding("agrees", {"expected": evidence.expected.reference}))
        else:
            model = "correctness_with_models" if self.meaning() else "correctness"
            chance = fitted.probability(model, self.features(readings))
            findings.append(_summary(evidence, chance))
        return conclude(self.case.question.question, chance, findings)


def _promise(evidence: Evidence, findings: list[Finding]) -> tuple[bool, bool, float, float]:
    """Orders alternative references: the answer is held to the one that suits it best."""
    unopposed = all(finding.at_most > 3 for finding in findings)
    return (
        unopposed and not evidence.missing,
        unopposed and evidence.coverage > 0,
        evidence.coverage,
        evidence.features["precision"],
    )


def _summary(evidence: Evidence, chance: float) -> Finding:
    expected = evidence.expected
    missing = listed(evidence.missing)
    found = listed(term for term in expected.core if term not in evidence.missing)
    values = {"expected": expected.reference, "said": evidence.sentence.original, "found": found, "missing": missing}
    if not missing and found and not evidence.features["reference_in_question"]:
        return Finding("found", values, at_least=4)
    # Of a long reference, a short answer gives only the few words that matter.
    excerpt = expected.wordy and found and not evidence.foreign and len(evidence.answer.terms) <= 5
    if excerpt and not evidence.asked.several_parts and not any(term.quantity for term in evidence.missing):
        return Finding("found", values, at_most=4, at_least=4)
    if chance >= 0.5:
        whole = {"found": found or expected.reference}
        return Finding("paraphrased", values, at_most=4) if missing else Finding("found", values | whole)
    return Finding("partly_found" if found and missing else "not_found", values)


def _symbols(case: Case) -> Finding:
    """An answer without a letter or a digit is right only as the reference itself, such as ○."""
    answer = (case.answer or "").strip()
    if answer and case.question.answerable and answer in case.question.reference:
        return Finding("found", {"found": answer, "said": answer})
    return Finding("empty", at_most=1)


def _demurs(sentence: Sentence) -> bool:
    """Too loose a sign of refusal where the question has an answer, but enough where it has none."""
    about_task = wording.ABOUT_THE_TASK.search(sentence.text) and not wording.CITES.search(sentence.text)
    return bool(about_task and sentence.negative_clauses and not sentence.bag.quantities)


def _unanswerable(asked: Asked, sentences: list[Sentence]) -> Finding:
    refusal = next((sentence for sentence in sentences if sentence.declines or _demurs(sentence)), None)
    claims = [sentence for sentence in sentences if sentence.claims and not wording.REFERRAL.search(sentence.text)]
    if refusal is None:
        return Finding("invented", {"said": (claims or sentences)[0].original}, at_most=1)
    claims = [claim for claim in claims if claim is not refusal]
    before = set(sentences[: sentences.index(refusal)])
    for claim in claims:
        amount = any(asked.answered_by(term) for term in asked.new_in(claim.terms))
        guessed = wording.GUESS.search(claim.text) and (amount or not asked.units)
        # After a refusal, a figure about something else is background; one about the question is an answer.
        committed = claim in before and not wording.ABOUT_SOURCES.search(claim.text)
        on_topic = claim.bag.coverage(asked.bag.terms) >= 0.5 or len(claim.terms) <= 2
        figure = not asked.units and any(term.quantity for term in asked.new_in(claim.terms))
        definite = amount or (figure and on_topic) or outright_stance(claim) is not None
        if guessed or (amount and on_topic) or (committed and definite):
            return Finding("guessed", {"said": claim.original}, at_most=2, at_least=2)
    return Finding("rightly_declined", {"said": refusal.original}, at_most=4 if claims else 5)

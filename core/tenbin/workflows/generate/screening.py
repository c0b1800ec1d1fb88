"""The reasons for dropping a draft that need no model."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Literal, NamedTuple

from rapidfuzz import fuzz, process

from tenbin.metrics.builtin.numerals import with_digits
from tenbin.rag.gold import as_quoted
from tenbin.rag.prompt import format_passages
from tenbin.rag.tokenize import tokenize
from tenbin.records import Question
from tenbin.text import fold, language_of
from tenbin.workflows.generate.topics import Topic

Cause = Literal["failed", "no_question", "language", "not_alone", "copied", "evidence", "unsupported", "duplicate"]

_TEXTS = r"(?:passage|text|excerpt|context|document|paragraph|sentence|section|article|table|figure|diagram|chart|fact)"
_POINTS_AT_TEXT = re.compile(
    rf"\b(?:this|these|the (?:above|following|given|provided)) (?:{_TEXTS}|polic(?:y|ie)|rule|regulation)s?\b"
    rf"|\b(?:according to|based on|(?:mentioned|described|stated|listed|shown|given) in) the {_TEXTS}s?"
    r"(?=[,.?]|$| (?:what|wh[eoi]\w+|how|provided|given)\b)"
    rf"|\bthe {_TEXTS} (?:above|below|says?|states?|mentions?|describes?|shows?)\b|^(?:in|from) the {_TEXTS},"
    r"|\bthe (?:passage|excerpt)\b(?! of)|\b(?:mentioned|described|stated|listed|shown) (?:above|below|here)\b"
    r"|(?:この|上の|下の|次の|以下の|与えられた)(?:文章|文書|文|資料|抜粋|段落|条文|規程|規則|事実|表|図)(?![\u3400-\u9fff])"
    r"|(?<![\u3400-\u9fff])(?:上記|前述|本規程|本規則|本資料|本条|(?:本文|文章|文中|抜粋|資料|表|図)(?:によると|によれば))"
    r"|(?<![\u3400-\u9fff])(?:本文|文)中"
)
_ASKS = re.compile(r"[?？]|(?:か|ください)。?$")
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_SAME_WORDING = 90  # rapidfuzz's ratio, of 100
_SAME_SUBJECT = 0.5  # the share of two questions' terms that both have
_SHORTEST_COPY = 8  # terms; a short question cannot help repeating its sentence


class Draft(NamedTuple):
    evidence: str
    question: str
    reference: str


def is_question(text: str) -> bool:
    return _ASKS.search(text) is not None


def fault(topic: Topic, draft: Draft) -> Cause | None:
    if not (draft.question and as_quoted(draft.reference)):
        return "no_question"
    if not (quote := topic.quote(draft.evidence)):
        return "evidence"
    if language_of(draft.question) not in (topic.language, language_of(topic.passage.text)):
        return "language"
    if _POINTS_AT_TEXT.search(fold(draft.question)):
        return "not_alone"
    asked, answer = tokenize(draft.question), set(tokenize(draft.reference))
    lifted = fuzz.partial_ratio(as_quoted(draft.question), as_quoted(quote.text)) >= _SAME_WORDING
    if (answer and answer <= set(asked)) or (lifted and min(len(asked), len(tokenize(quote.text))) >= _SHORTEST_COPY):
        return "copied"
    # "One" is seldom a number.
    if _numbers(draft.reference) - _numbers(format_passages([topic.passage])) - {1}:
        return "unsupported"
    return None


class Asked:
    """The questions so far. A new one repeats them by its wording, or by its subject or evidence and its answer."""

    def __init__(self, questions: Iterable[Question]) -> None:
        self._by_numbers: dict[frozenset[float], list[str]] = defaultdict(list)
        self._by_answer: dict[str, list[Question]] = defaultdict(list)
        for question in questions:
            self.add(question)

    def add(self, question: Question) -> None:
        self._by_numbers[_numbers(question.question)].append(as_quoted(question.question))
        for reference in question.reference:
            self._by_answer[_answer_key(reference)].append(question)

    def repeats(self, draft: Draft) -> bool:
        # Grade 3 and grade 4 differ by one character, and are different questions.
        wordings = self._by_numbers[_numbers(draft.question)]
        if process.extractOne(as_quoted(draft.question), wordings, scorer=fuzz.ratio, score_cutoff=_SAME_WORDING):
            return True
        terms, evidence = set(tokenize(draft.question)), as_quoted(draft.evidence)
        for other in self._by_answer[_answer_key(draft.reference)]:
            theirs = set(tokenize(other.question))
            same_evidence = other.evidence and as_quoted(other.evidence) in evidence
            if same_evidence or len(terms & theirs) >= _SAME_SUBJECT * len(terms | theirs):
                return True
        return False


def _numbers(text: str) -> frozenset[float]:
    return frozenset(map(float, _NUMBER.findall(with_digits(fold(text)))))


def _answer_key(reference: str) -> str:
    return as_quoted(with_digits(fold(reference))).rstrip(".。")

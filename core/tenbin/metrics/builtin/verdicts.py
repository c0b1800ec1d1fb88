"""Scores from how much of one text is found in another."""

import re
from collections.abc import Sequence

from tenbin.metrics.base import Case
from tenbin.records import Score
from tenbin.text import fold, language_of

VERSION = "lexical-1"

_TERM = re.compile(r"\d+(?:\.\d+)?|[a-z]{2,}|[\u30a0-\u30ff]+|[\u3400-\u9fff]")
_DECLINES = re.compile(r"(?:not|n't) (?:say|know|mention|specif|contain)|unanswerable|記載.{0,4}(?:ません|ない)")
_REASONS = {"en": "Found: {}. Missing: {}.", "ja": "一致した語: {}。見つからない語: {}。"}


def _terms(text: str) -> set[str]:
    return set(_TERM.findall(re.sub(r"(?<=\d),", "", fold(text))))


def _share(wanted: set[str], present: set[str]) -> float:
    numbers_agree = all(term in present for term in wanted if term[0].isdigit())
    return len(wanted & present) / max(len(wanted), 1) * (1 if numbers_agree else 0.5)


def _score(metric: str, case: Case) -> Score:
    answer = case.answer or ""
    context = " ".join(passage.text for passage in case.contexts or ())
    declines = bool(_DECLINES.search(fold(answer)))
    present = _terms(answer if metric == "answer_correctness" else context)
    targets = [answer] if metric == "faithfulness" else case.question.reference or [""]
    wanted = max(map(_terms, targets), key=lambda terms: _share(terms, present))
    probability = _share(wanted, present)
    if metric == "faithfulness" and declines:
        probability = 1.0
    elif metric == "answer_correctness" and not case.question.answerable:
        probability = float(declines)
    found, missing = (", ".join(sorted(terms)) or "-" for terms in (wanted & present, wanted - present))
    return Score(
        value=1 + sum(probability >= edge for edge in (0.2, 0.4, 0.6, 0.9)),
        reason=_REASONS[language_of(case.question.question)].format(found, missing),
        details={"probability": probability},
    )


def judge(metric: str, cases: Sequence[Case]) -> list[Score]:
    """Score each case from 1 to 5, where 4 and 5 pass."""
    return [_score(metric, case) for case in cases]

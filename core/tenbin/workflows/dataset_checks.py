"""Faults in a dataset that would skew a run without stopping it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from tenbin.rag.sources import Sources
from tenbin.records import Question
from tenbin.text import fold

FlagKind = Literal["duplicate", "no_reference", "unknown_source", "stray_evidence"]


@dataclass(frozen=True)
class Flag:
    id: str  # the question's
    kind: FlagKind
    other: str | None = None  # the earlier question's id, the unknown source, or the document that has the evidence


def check_dataset(questions: Sequence[Question], sources: Sources | None = None) -> list[Flag]:
    """Without documents, sources and evidence are not checked. Both are matched as a run matches them."""
    unreferenced = [Flag(each.id, "no_reference") for each in questions if each.answerable and not each.reference]
    return [*_duplicates(questions), *unreferenced, *(_against(sources, questions) if sources else ())]


def _duplicates(questions: Sequence[Question]) -> Iterator[Flag]:
    """After another conversation, or with other passages, the same words are another question."""
    first: dict[object, str] = {}
    for question in questions:
        key = ("".join(fold(question.question).split()).rstrip("?!.。"), question.history, question.contexts)
        if first.setdefault(key, question.id) != question.id:
            yield Flag(question.id, "duplicate", first[key])


def _against(sources: Sources, questions: Sequence[Question]) -> Iterator[Flag]:
    for question in questions:
        yield from (Flag(question.id, "unknown_source", name) for name in question.source if not sources.resolve(name))
    for question, holder in sources.stray_evidence(questions):
        yield Flag(question.id, "stray_evidence", holder)

"""Faults in a dataset that would skew a run without stopping it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

from ahocorasick_rs import AhoCorasick

from tenbin.rag.gold import SourceNames, as_quoted
from tenbin.records import Document, Question
from tenbin.text import fold

FlagKind = Literal["duplicate", "no_reference", "unknown_source", "stray_evidence"]


@dataclass(frozen=True)
class Flag:
    id: str  # the question's
    kind: FlagKind
    other: str | None = None  # the earlier question's id, the unknown source, or the document that has the evidence


def check_dataset(questions: Sequence[Question], documents: Sequence[Document] | None = None) -> list[Flag]:
    """Without documents, sources and evidence are not checked. Both are matched as a run matches them."""
    unreferenced = [Flag(each.id, "no_reference") for each in questions if each.answerable and not each.reference]
    return [*_duplicates(questions), *unreferenced, *(_against(documents, questions) if documents else ())]


def _duplicates(questions: Sequence[Question]) -> Iterator[Flag]:
    """After another conversation, or with other passages, the same words are another question."""
    first: dict[object, str] = {}
    for question in questions:
        key = ("".join(fold(question.question).split()).rstrip("?!.。"), question.history, question.contexts)
        if first.setdefault(key, question.id) != question.id:
            yield Flag(question.id, "duplicate", first[key])


def _against(documents: Sequence[Document], questions: Sequence[Question]) -> Iterator[Flag]:
    resolve = cache(SourceNames(documents).resolve)
    quotes = [as_quoted(question.evidence or "") if question.answerable else "" for question in questions]
    holders = _holders(filter(None, quotes), documents)
    for question, quote in zip(questions, quotes, strict=True):
        yield from (Flag(question.id, "unknown_source", name) for name in question.source if not resolve(name))
        named = {document.path for document in filter(None, map(resolve, question.source))}
        if quote and (named.isdisjoint(holders[quote]) if named else not holders[quote]):
            yield Flag(question.id, "stray_evidence", next(iter(holders[quote]), None))


def _holders(quotes: Iterable[str], documents: Sequence[Document]) -> dict[str, list[str]]:
    """The documents that hold each quotation, from one pass over them."""
    holders: dict[str, list[str]] = defaultdict(list)
    if patterns := list(set(quotes)):
        matcher = AhoCorasick(patterns)
        for document in documents:
            matches = matcher.find_matches_as_indexes(as_quoted(document.text), overlapping=True)
            for index in {index for index, _, _ in matches}:
                holders[patterns[index]].append(document.path)
    return holders

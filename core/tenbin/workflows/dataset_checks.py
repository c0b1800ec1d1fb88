"""Faults in a dataset that would skew a run without stopping it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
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


class Sources:
    """Documents to check against. What was looked up is remembered, so a check after an edit is quick."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self.resolve = cache(SourceNames(documents).resolve)
        self._documents = documents
        self._holders: dict[str, list[str]] = {}

    @cached_property
    def _texts(self) -> dict[str, str]:
        return {document.path: as_quoted(document.text) for document in self._documents}

    def holders(self, quotes: Iterable[str]) -> Mapping[str, list[str]]:
        """The documents that hold each quotation, from one pass over them."""
        if patterns := list(set(quotes) - self._holders.keys()):
            matcher = AhoCorasick(patterns)
            found: dict[str, list[str]] = {pattern: [] for pattern in patterns}
            for path, text in self._texts.items():
                for index in {index for index, _, _ in matcher.find_matches_as_indexes(text, overlapping=True)}:
                    found[patterns[index]].append(path)
            self._holders.update(found)
        return self._holders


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
    doubtful = []  # most evidence stands in its source letter for letter, which is far quicker to see
    for question in questions:
        found = {name: sources.resolve(name) for name in question.source}
        yield from (Flag(question.id, "unknown_source", name) for name, document in found.items() if not document)
        named = {document.path: document.text for document in found.values() if document}
        evidence = question.evidence if question.answerable else None
        if evidence and not any(evidence in text for text in named.values()) and (quote := as_quoted(evidence)):
            doubtful.append((question.id, quote, named.keys()))
    holders = sources.holders(quote for _, quote, _ in doubtful)
    for id, quote, paths in doubtful:
        if paths.isdisjoint(holders[quote]) if paths else not holders[quote]:
            yield Flag(id, "stray_evidence", next(iter(holders[quote]), None))

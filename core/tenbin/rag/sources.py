"""Whether a dataset's gold sources and evidence are in the documents."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property

from ahocorasick_rs import AhoCorasick

from tenbin.rag.gold import SourceNames, as_quoted
from tenbin.records import Document, Question


class Sources:
    """Documents to check against. What was looked up is remembered, so a check after an edit is quick."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self.resolve = cache(SourceNames(documents).resolve)
        self._documents = documents
        self._holders: dict[str, list[str]] = {}

    def stray_evidence(self, questions: Iterable[Question]) -> list[tuple[Question, str | None]]:
        """The questions whose evidence is not in their gold source, each with a document that has it, if any does.

        Where no source is known, any document will do.
        """
        doubtful = []  # most evidence stands in its source letter for letter, which is far quicker to see
        for question in questions:
            named = {document.path: document.text for document in filter(None, map(self.resolve, question.source))}
            evidence = question.evidence if question.answerable else None
            if evidence and not any(evidence in text for text in named.values()) and (quote := as_quoted(evidence)):
                doubtful.append((question, quote, named.keys()))
        holders = self._holders_of(quote for _, quote, _ in doubtful)
        return [
            (question, next(iter(holders[quote]), None))
            for question, quote, paths in doubtful
            if (paths.isdisjoint(holders[quote]) if paths else not holders[quote])
        ]

    @cached_property
    def _texts(self) -> dict[str, str]:
        return {document.path: as_quoted(document.text) for document in self._documents}

    def _holders_of(self, quotes: Iterable[str]) -> Mapping[str, list[str]]:
        """The documents that hold each quotation, from one pass over them."""
        if patterns := list(set(quotes) - self._holders.keys()):
            matcher = AhoCorasick(patterns)
            found: dict[str, list[str]] = {pattern: [] for pattern in patterns}
            for path, text in self._texts.items():
                for index in {index for index, _, _ in matcher.find_matches_as_indexes(text, overlapping=True)}:
                    found[patterns[index]].append(path)
            self._holders.update(found)
        return self._holders

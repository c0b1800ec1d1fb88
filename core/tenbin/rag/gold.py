"""Which passages hit a question's gold `source` and `evidence`."""

import re
import unicodedata
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate

from tenbin.rag.outline import PAGE_MARK
from tenbin.rag.sentences import Span, split_sentences
from tenbin.records import Document, Passage, Question
from tenbin.text import fold

_EXTENSION = re.compile(r"\.(?:md|markdown|txt|text|pdf|docx?|xlsx?|pptx?|html?|csv)$")
_NOT_QUOTED = re.compile(r"""[\s*_`|#\\"'“”‘’\-‐–—]+""")  # spacing, Markdown and typography
_CONVINCING_OVERLAP = 30  # characters, where only the texts can be compared


def resolve_source(name: str, documents: Sequence[Document]) -> Document | None:
    """The document that a `source` cell names; None if there is none, or more than one."""
    return SourceNames(documents).resolve(name)


def count_sources(names: Sequence[str]) -> int:
    """How many documents a `source` cell names, though it may spell one in two ways."""
    return sum(not any(_same_name(name, other) for other in names[:index]) for index, name in enumerate(names))


class Gold:
    """Marks passages against one corpus, or by their own names and texts where there is none."""

    def __init__(self, documents: Sequence[Document] | None) -> None:
        self._documents = documents or ()
        self._names = SourceNames(self._documents)
        self._plain_texts: dict[str, str] = {}
        self._offsets = lru_cache(maxsize=64)(_plain_offsets)

    def mark(self, question: Question, passages: Sequence[Passage]) -> tuple[Passage, ...]:
        evidence = as_quoted(question.evidence or "")
        if not question.answerable or not (question.source or evidence):
            return tuple(passages)
        named = [document for name in question.source if (document := self._names.resolve(name))]
        searched = named if question.source else self._documents
        quoted = {each.path for each in searched if evidence and evidence in self._plain_text(each)}

        def hits(passage: Passage) -> bool | None:
            document = self._names.resolve(passage.source or "")
            if question.source and passage.source:
                if document and named:
                    if all(document.path != each.path for each in named):
                        return False
                elif not any(_same_name(name, passage.source) for name in question.source):
                    # A gold source that the corpus lacks is a fault of the dataset, and no miss of the retriever.
                    return None if document else False
            if not evidence:
                return True if passage.source else None
            if evidence in as_quoted(passage.text):
                return True
            if not (document and passage.span):
                return _texts_overlap(evidence, as_quoted(passage.text))
            if not quoted:
                return None
            return document.path in quoted and self._overlaps(document, passage.span, passage.text, evidence)

        return tuple(passage.model_copy(update={"gold": hits(passage)}) for passage in passages)

    def _plain_text(self, document: Document) -> str:
        if document.path not in self._plain_texts:
            self._plain_texts[document.path] = as_quoted(document.text)
        return self._plain_texts[document.path]

    def _overlaps(self, document: Document, span: Span, text: str, evidence: str) -> bool:
        """Whether the span holds part of the evidence, and the text, which may have been shortened, still does."""
        kept = as_quoted(text)
        shared = (sentence for part in self._parts(document, span, evidence) for sentence in split_sentences(part))
        return any(as_quoted(sentence) in kept for sentence in shared)

    def _parts(self, document: Document, span: Span, evidence: str) -> Iterator[str]:
        offsets, whole = self._offsets(document.text), self._plain_text(document)
        start, end = (min(position, len(document.text)) for position in span)
        position = max(offsets[start] - len(evidence) + 1, 0)
        while (position := whole.find(evidence, position, offsets[end] + len(evidence) - 1)) >= 0:
            low, high = bisect_left(offsets, position + 1) - 1, bisect_left(offsets, position + len(evidence))
            yield document.text[max(low, start) : min(high, end)]
            position += len(evidence)


class SourceNames:
    """Documents by their paths, then by their paths without the extension, then by the ends of either."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self._exact = {document.path: document for document in documents}
        self._tiers: list[dict[str, list[Document]]] = [defaultdict(list) for _ in range(3)]
        for document in documents:
            path = _path_key(document.path)
            stem = _EXTENSION.sub("", path)
            for tier, keys in zip(self._tiers, ([path], [stem], {*_ends(path), *_ends(stem)}), strict=True):
                for key in keys:
                    tier[key].append(document)

    def resolve(self, name: str) -> Document | None:
        if name in self._exact:
            return self._exact[name]
        path = _path_key(name)
        # The name may start above the corpus (`handbook/pay.md`), or be that of a file since converted.
        stem = _EXTENSION.sub("", path)
        tries = [(tier, key) for key in (path, stem) for tier in self._tiers]
        tries += [(tier, end) for end in _ends(path)[1:] for tier in self._tiers[:2]]
        found = next((tier[key] for tier, key in tries if key in tier), [])
        return found[0] if len(found) == 1 else None


def _path_key(name: str) -> str:
    return "/".join(part for part in fold(name).strip().replace("\\", "/").split("/") if part not in ("", "."))


def _ends(path: str) -> list[str]:
    parts = path.split("/")
    return ["/".join(parts[start:]) for start in range(len(parts))]


def _same_name(one: str, other: str) -> bool:
    one, other = (_EXTENSION.sub("", _path_key(name)) for name in (one, other))
    return one in _ends(other) or other in _ends(one)


def as_quoted(text: str) -> str:
    """The text as quotations are compared. Decomposed, so that each character maps on its own."""
    return _NOT_QUOTED.sub("", unicodedata.normalize("NFKD", PAGE_MARK.sub("", text)).casefold())


def _plain_offsets(text: str) -> list[int]:
    """For each offset in the text, the offset in its plain form."""
    blanked = PAGE_MARK.sub(lambda mark: " " * len(mark[0]), text)
    lengths = {character: len(as_quoted(character)) for character in set(blanked)}
    return list(accumulate(map(lengths.__getitem__, blanked), initial=0))


def _texts_overlap(evidence: str, text: str) -> bool:
    """Whether the text lies inside the evidence or runs into it, by more than chance would."""
    least = min(_CONVINCING_OVERLAP, max(len(evidence) // 2, 8))
    return len(text) >= least and (
        text in evidence
        or any(
            text.endswith(evidence[:length]) or text.startswith(evidence[-length:])
            for length in range(least, min(len(evidence), len(text)))
        )
    )

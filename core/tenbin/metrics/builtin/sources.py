"""Retrieved passages as sentences that know what they stand under."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from tenbin.metrics.builtin.reading import Bag, Sentence, read
from tenbin.records import Passage


@dataclass(eq=False)
class Source:
    sentence: Sentence
    headings: list[Sentence]
    lead: list[Sentence]  # the sentence before; for a table's row, the sentence before the table and its header

    @cached_property
    def bag(self) -> Bag:
        return Bag([*self.headings, *self.lead, self.sentence])

    @property
    def is_row(self) -> bool:
        return self.sentence.text.startswith("|")

    @property
    def text(self) -> str:
        """For a model to read."""
        return " ".join(sentence.original for sentence in self.bag.sentences)[-600:]


def sources(passages: Sequence[Passage] | None) -> list[Source]:
    return [source for passage in passages or () for source in _sources(passage.heading, passage.text)]


@lru_cache(maxsize=256)  # the same chunks come back for many questions and metrics
def _sources(heading: tuple[str, ...], text: str) -> list[Source]:
    return list(_in_place([sentence for title in heading for sentence in read(title)], read(text)))


def _in_place(path: list[Sentence], sentences: list[Sentence]) -> Iterator[Source]:
    headings = path
    lead: list[Sentence] = []
    in_table = False
    for sentence in sentences:
        source = Source(sentence, headings, lead)
        yield source
        if sentence.text.startswith("#"):
            # The last heading of the passage's own path is that of its first section only.
            title = [sentence for sentence in headings[:1] if not path and sentence.text.startswith("# ")]
            headings, lead = [*(path[:-1] or path or title), sentence], []
        elif not source.is_row:
            lead = [sentence]
        elif not in_table:
            lead = [*lead, sentence]
        in_table = source.is_row

"""Retrieved passages as sentences that know what they stand under."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from tenbin.metrics.builtin.reading import Bag, Sentence, Term, read
from tenbin.records import Passage

_SHORTLIST = 40


@dataclass(eq=False)
class Source:
    sentence: Sentence
    headings: list[Sentence]
    lead: list[Sentence]  # the sentence before; for a table's row, the sentence before the table and its header

    @cached_property
    def bag(self) -> Bag:
        return Bag([*self.headings, *self.lead, self.sentence])

    @cached_property
    def titled(self) -> Bag:
        return Bag([*self.headings, self.sentence])

    @property
    def is_row(self) -> bool:
        return self.sentence.text.startswith("|")

    @property
    def text(self) -> str:
        """For a model to read."""
        return " ".join(sentence.original for sentence in self.bag.sentences)[-600:]


class Shortlist:
    """The places worth comparing with a sentence, so that a long answer is not set against all of a long text."""

    def __init__(self, places: list[Source]) -> None:
        self._places = places
        self._holders: defaultdict[str | float, list[int]] = defaultdict(list)
        for index, place in enumerate(places):
            for key in _keys(place.titled.terms):
                self._holders[key].append(index)

    def near(self, terms: list[Term]) -> list[Source]:
        """Those that share the rarest words, in the order of the text."""
        if len(self._places) <= _SHORTLIST:
            return self._places
        shared = dict.fromkeys(range(_SHORTLIST), 0.0)
        for key in _keys(terms):
            holders = self._holders[key]
            for index in holders[: 4 * _SHORTLIST]:
                shared[index] = shared.get(index, 0) + 1 / len(holders)
        best = sorted(shared, key=lambda index: (-round(shared[index], 6), index))[:_SHORTLIST]
        return [self._places[index] for index in sorted(best)]


def _keys(terms: list[Term]) -> set[str | float]:
    return {key for term in terms for key in (term.quantity.keys if term.quantity else term.keys)}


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

"""A review as one rater meets it: their own order, sides and item ids. None of it tells a variant or a score."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from tenbin.digest import digest
from tenbin.errors import InputError
from tenbin.store import Store
from tenbin.store.labels import LEVELS, Item, Label, Review, Task, add_labels, review_labels
from tenbin.text import column_key

LONGEST_NAME = 100
LONGEST_COMMENT = 5000


@dataclass(frozen=True)
class Card:
    id: str  # differs from rater to rater, and is safe to show
    item: str
    task: Task
    guideline: str
    flipped: bool  # whether the sides of a preference have changed places

    def sides(self, item: Item) -> tuple[dict[str, str], ...]:
        return item.sides[::-1] if self.flipped else item.sides

    def turned(self, value: int) -> int:
        """From the order in which the rater saw the sides to the item's own, or back."""
        return -value if self.flipped else value


@dataclass(frozen=True)
class Tally:
    labelled: int
    skipped: int


def rater_name(typed: str) -> str:
    name = " ".join(unicodedata.normalize("NFKC", typed).split())
    if not column_key(name) or len(name) > LONGEST_NAME:
        raise InputError("A rater needs a name of 1 to {limit} characters.", limit=LONGEST_NAME)
    return name


def hand_of(review: Review, rater: str) -> str:
    """Names the shuffle that is this rater's."""
    return digest(review.id, column_key(rater))[:6]


def deal(review: Review, hand: str) -> list[Card]:
    """Metric by metric, questions in random order, and a question's answers in random order.

    A question's answers stay together, so that a rater who stops early leaves whole questions: a random sample.
    Questions drawn later come later, or a rater would seem to have passed over them.
    """
    metrics = list(dict.fromkeys(task.metric for task in review.tasks))

    def lot(*parts: object) -> str:
        return digest(review.seed, hand, parts)

    draws = sorted(
        review.draws,
        key=lambda draw: (
            draw.after,
            metrics.index(review.tasks[draw.task].metric),
            lot(draw.position),
            draw.task,
            lot(draw.item),
        ),
    )
    cards: dict[str, Card] = {}
    for draw in draws:
        task = review.tasks[draw.task]
        flipped = task.scale == "preference" and lot("side", draw.item) < "8"
        name = f"{review.id}-{hand}-{lot('id', draw.item)[:10]}"
        cards.setdefault(draw.item, Card(name, draw.item, task, review.guidelines[draw.task], flipped))
    return list(cards.values())


def own_labels(store: Store, review: Review, rater: str) -> dict[str, Label]:
    labels = review_labels(store, review.id)
    return {label.item: label for label in labels if column_key(label.rater) == column_key(rater)}


def open_cards(store: Store, review: Review, rater: str, hand: str | None = None) -> list[Card]:
    """Those that the rater has not labelled yet, of their own hand unless another is named."""
    done = {item for item, label in own_labels(store, review, rater).items() if label.value is not None}
    return [card for card in deal(review, hand or hand_of(review, rater)) if card.item not in done]


def label_of(review: Review, card: Card, rater: str, value: int | None, comment: str = "") -> Label:
    """`value` is as the rater saw it: for a preference, -1 is the side shown first. None is a skip."""
    if value is not None and value not in LEVELS[card.task.scale]:
        raise InputError("{value} is not on the scale {scale}.", value=value, scale=card.task.scale)
    if len(comment) > LONGEST_COMMENT:
        raise InputError("A comment may have up to {limit:,} characters.", limit=LONGEST_COMMENT)
    return Label(card.item, rater_name(rater), value and card.turned(value), comment.strip(), review.id)


def rate(store: Store, review: Review, card: Card, rater: str, value: int | None, comment: str = "") -> None:
    add_labels(store, [label_of(review, card, rater, value, comment)])


def item_count(review: Review) -> int:
    return len({draw.item for draw in review.draws})


def tallies(labels: Iterable[Label]) -> dict[str, Tally]:
    skips = defaultdict(list)
    for label in labels:
        skips[label.rater].append(label.value is None)
    return {rater: Tally(len(each) - sum(each), sum(each)) for rater, each in skips.items()}

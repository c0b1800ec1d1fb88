"""A review's sheet, as a rater sends it back."""

from collections.abc import Iterator, Sequence
from functools import cache, partial

from tenbin.errors import InputError
from tenbin.ingest import Row, Table
from tenbin.store import Store
from tenbin.store.labels import Label, get_review
from tenbin.workflows.review.cells import at_row, column_named, parse_label, text_in, without_repeats
from tenbin.workflows.review.rating import Card, deal, label_of, open_cards

# The columns in their order, each with its Japanese heading. A sheet is read in either language.
HEADINGS = {
    "history": "これまでの会話",
    "question": "質問",
    "reference": "模範解答",
    "contexts": "参照した文章",
    "answer": "回答",
    "contexts 1": "参照した文章1",
    "answer 1": "回答1",
    "contexts 2": "参照した文章2",
    "answer 2": "回答2",
    "task": "評価項目",
    "label": "評価",
    "comment": "コメント",
    "guideline": "ガイドライン",
    "rater": "評価者",
    "item": "項目ID",
}


def sheet_column(table: Table, name: str) -> str | None:
    return column_named(table, [name, HEADINGS[name]])


def read_sheet(store: Store, table: Table, rater: str | None = None) -> list[Label]:
    """Its labels, and a skip for each item that was passed over on the way to a later one."""
    ids, names, values, comments = (sheet_column(table, name) for name in ("item", "rater", "label", "comment"))
    if ids is None or values is None:
        raise InputError("{path} has lost its `item` or `label` column. Restore the heading.", path=table.path)
    review_named = cache(partial(get_review, store))

    @cache
    def hand(review_id: str, name: str) -> dict[str, Card]:
        return {card.id: card for card in deal(review_named(review_id), name)}

    def read(row: Row) -> tuple[tuple[str, str], Label]:
        card_id = text_in(row, ids)
        review_id, name, *_ = [*card_id.split("-"), ""]
        if not name or not (card := hand(review_id, name).get(card_id)):
            raise InputError(
                "'{item}' is not an item of the review. Restore the cell from the sheet.", item=card_id[:40]
            )
        value = parse_label(row.cells[values], card.task.scale)
        who = rater or text_in(row, names)
        return (review_id, name), label_of(review_named(review_id), card, who, value, text_in(row, comments))

    given: list[tuple[Row, Label]] = []
    hands: dict[tuple[str, str, str], dict[str, Label]] = {}
    for row in table.rows:
        try:
            dealt, label = read(row)
        except InputError as error:
            raise at_row(table, row, error) from None
        own = hands.setdefault((*dealt, label.rater), {})
        if label.value is not None:
            given.append((row, label))
        if label.value is not None or (label.comment and label.item not in own):
            own[label.item] = label
    labels = without_repeats(table, given)
    for (review_id, name, who), own in hands.items():
        labels += _skips(open_cards(store, review_named(review_id), who, name), own, who, review_id)
    return labels


def _skips(cards: Sequence[Card], own: dict[str, Label], rater: str, review_id: str) -> Iterator[Label]:
    reached = max((index + 1 for index, card in enumerate(cards) if card.item in own), default=0)
    for card in cards[:reached]:
        if (label := own.get(card.item, Label(card.item, rater, None, review=review_id))).value is None:
            yield label

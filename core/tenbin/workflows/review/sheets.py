"""A review as a spreadsheet: out as blind and shuffled as on the page, and back."""

from collections.abc import Iterator
from functools import cache, partial

from tenbin.errors import InputError
from tenbin.ingest import Row, Table
from tenbin.store import Store
from tenbin.store.labels import Label, Review, get_review, load_items
from tenbin.text import Language
from tenbin.workflows.review.cells import at_row, column_named, parse_label, text_in, without_repeats
from tenbin.workflows.review.rating import Card, deal, hand_of, label_of, rater_name

# The columns in their order, each with its Japanese heading. A sheet is read in either language.
HEADINGS = {
    "item": "項目ID",
    "rater": "評価者",
    "history": "会話履歴",
    "question": "質問",
    "reference": "模範解答",
    "contexts": "資料",
    "answer": "回答",
    "contexts 1": "資料1",
    "answer 1": "回答1",
    "contexts 2": "資料2",
    "answer 2": "回答2",
    "task": "評価項目",
    "label": "評価",
    "comment": "コメント",
    "guideline": "ガイドライン",
}
_HINTS: dict[Language, dict[str, str]] = {
    "en": {"1-5": "1 to 5", "yes-no": "yes or no", "preference": "the better one: 1, 2 or same"},
    "ja": {"1-5": "1〜5", "yes-no": "はい・いいえ", "preference": "良いほう: 1・2・同じ"},
}


def sheet_rows(store: Store, review: Review, rater: str, language: Language = "en") -> list[dict[str, str]]:
    """One rater's empty sheet. Every row has the same columns."""
    rater = rater_name(rater)
    cards = deal(review, hand_of(review, rater))
    items = load_items(store, [card.item for card in cards])
    rows = []
    for card in cards:
        item, task = items[card.item], card.task
        sides = {f"{name} {number}": side[name] for number, side in enumerate(card.sides(item), 1) for name in side}
        asked = f"{task.criterion or task.metric} ({_HINTS[language][task.scale]})"
        blank = {"label": "", "comment": "", "guideline": card.guideline}
        rows.append({"item": card.id, "rater": rater, "task": asked} | item.texts | sides | blank)
    used = [name for name in HEADINGS if any(name in row for row in rows)]
    return [{HEADINGS[name] if language == "ja" else name: row.get(name, "") for name in used} for row in rows]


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
        who = rater or text_in(row, names).removeprefix("'")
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
        labels += _skips(list(hand(review_id, name).values()), own, who, review_id)
    return labels


def _skips(cards: list[Card], own: dict[str, Label], rater: str, review_id: str) -> Iterator[Label]:
    reached = max((index + 1 for index, card in enumerate(cards) if card.item in own), default=0)
    for card in cards[:reached]:
        if (label := own.get(card.item, Label(card.item, rater, None, review=review_id))).value is None:
            yield label

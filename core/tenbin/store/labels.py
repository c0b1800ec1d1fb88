"""Labels, the items that they are about, and the reviews that ask for them."""

import json
import time
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from tenbin.digest import digest
from tenbin.errors import InputError
from tenbin.records import Record
from tenbin.store.database import Connection, Store, among, insert, json_text
from tenbin.text import Language, column_key

Scale = Literal["1-5", "yes-no", "preference"]
# A preference is 1 where the item's second answer is the better one.
LEVELS: dict[Scale, tuple[int, ...]] = {"1-5": (1, 2, 3, 4, 5), "yes-no": (0, 1), "preference": (-1, 0, 1)}


class Task(Record):
    """What a rater is asked."""

    metric: str
    scale: Scale
    criterion: str | None = None  # one line of a checklist


class Item(Record):
    """A task with everything that is shown for it."""

    task: Task
    texts: dict[str, str]  # by their role; with a preference, only what the two sides share
    sides: tuple[dict[str, str], ...] = ()  # the two of a preference, in an order that only their content decides
    question: str  # items about one question are not independent of each other
    language: Language

    @cached_property
    def key(self) -> str:
        return digest(self.task, *(sorted(texts.items()) for texts in (self.texts, *self.sides)))


class Label(NamedTuple):
    item: str
    rater: str
    value: int | None  # None is a skip
    comment: str = ""
    review: str | None = None  # the one that it was given for
    by_judge: bool = False  # a judge's recorded verdict, with the judge's name as `rater`


class Draw(Record):
    """One item of a review, and where in the run it came from. Identical answers give draws with the same item."""

    item: str
    task: int  # its place in the review's tasks
    position: int
    variants: tuple[str, ...]  # one, or those behind a preference's two sides
    after: int = 0  # how many questions the review had when this one was drawn


class Review(Record):
    id: str
    time: float
    run: str
    experiment: str
    variants: tuple[str, ...]
    tasks: tuple[Task, ...]
    guidelines: tuple[str, ...]  # one for each task
    seed: int
    positions: tuple[int, ...] = ()  # the questions drawn, in the order of the draw
    draws: tuple[Draw, ...] = ()


def save_review(store: Store, review: Review, items: Iterable[Item]) -> None:
    with store.write() as connection:
        _add_items(connection, items)
        connection.execute("DELETE FROM reviews WHERE id = ?", [review.id])
        connection.execute("INSERT INTO reviews VALUES (?, ?, ?)", [review.id, review.time, json_text(review)])


def delete_review(store: Store, review_id: str) -> None:
    """Its labels are kept."""
    with store.write() as connection:
        connection.execute("DELETE FROM reviews WHERE id = ?", [review_id])


def list_reviews(store: Store, run_id: str | None = None) -> list[Review]:
    """Newest first."""
    rows = store.rows("SELECT review FROM reviews WHERE coalesce((review ->> 'run') = ?, true) ORDER BY -time", run_id)
    return [Review.model_validate_json(text) for (text,) in rows]


def get_review(store: Store, review_id: str) -> Review:
    for (text,) in store.rows("SELECT review FROM reviews WHERE id = ?", review_id):
        return Review.model_validate_json(text)
    raise InputError("There is no review '{review}'. `tenbin review list` shows them.", review=review_id)


def load_items(store: Store, keys: Collection[str]) -> dict[str, Item]:
    rows = store.rows(f"SELECT key, item FROM label_items WHERE {among('key')}", json_text(list(keys)))
    return {key: Item.model_validate_json(text) for key, text in rows}


def add_labels(store: Store, labels: Sequence[Label], items: Iterable[Item] = ()) -> None:
    """All or none. A name that differs from an earlier one only in case, width or spaces is that same rater."""
    with store.write() as connection:
        _add_items(connection, items)
        earlier = connection.execute("SELECT rater, max(serial) FROM labels GROUP BY rater").fetchall()
        spellings = {column_key(name): name for name, _ in earlier}
        start, now = max((serial for _, serial in earlier), default=0) + 1, time.time()
        rows = [
            label._asdict()
            | {"rater": spellings.setdefault(column_key(label.rater), label.rater), "serial": serial, "time": now}
            for serial, label in enumerate(labels, start)
        ]
        insert(connection, "labels", rows)


def review_labels(store: Store, *review_ids: str) -> list[Label]:
    """Each rater's standing label, or else their skip, on each item, among those given for these reviews."""
    return _standing(store, among("review"), "item, rater, review", json_text(review_ids))


def metric_labels(store: Store, metric: str) -> list[Label]:
    """Each rater's and recorded judge's standing label on each item of a metric, wherever it was given."""
    condition = "value IS NOT NULL AND item IN (SELECT key FROM label_items WHERE metric = ?)"
    return _standing(store, condition, "item, rater, by_judge", metric)


def labelled_tasks(store: Store, metric: str) -> set[Task]:
    query = "SELECT DISTINCT item -> 'task' FROM label_items WHERE metric = ? AND key IN (SELECT item FROM labels)"
    return {Task.model_validate_json(text) for (text,) in store.rows(query, metric)}


def label_history(store: Store) -> list[tuple[float, Label, Item]]:
    """Every label and skip that was ever given, with its time, oldest first."""
    columns = ", ".join(f"labels.{name}" for name in Label._fields)
    rows = store.rows(
        f"SELECT time, label_items.item, {columns} FROM labels JOIN label_items ON key = labels.item ORDER BY serial"
    )
    return [(when, Label(*label), Item.model_validate_json(item)) for when, item, *label in rows]


def label_stamp(store: Store, metric: str) -> str | None:
    """Changes whenever anything that is worked out from a metric's labels could. None where it has no labels."""
    [(count, *others)] = store.rows(
        """SELECT count(*), (SELECT (count(*), max(updated)) FROM runs), (SELECT sum(length(review)) FROM reviews)
           FROM labels WHERE item IN (SELECT key FROM label_items WHERE metric = ?)""",
        metric,
    )
    return json.dumps([count, *others]) if count else None


def _standing(store: Store, condition: str, each: str, parameter: str) -> list[Label]:
    rows = store.rows(
        f"""SELECT {", ".join(Label._fields)} FROM labels WHERE {condition}
            QUALIFY row_number() OVER (PARTITION BY {each} ORDER BY value IS NULL, serial DESC) = 1 ORDER BY serial""",
        parameter,
    )
    return [Label(*row) for row in rows]


def _add_items(connection: Connection, items: Iterable[Item]) -> None:
    if not (new := {item.key: item for item in items}):
        return
    query = f"SELECT key FROM label_items WHERE {among('key')}"
    for (stored,) in connection.execute(query, [json_text(list(new))]).fetchall():
        del new[stored]
    rows = [
        {
            "key": key,
            "metric": item.task.metric,
            "question": item.question,
            "answers": [texts["answer"] for texts in (item.texts, *item.sides) if "answer" in texts],
            "item": json_text(item),
        }
        for key, item in new.items()
    ]
    insert(connection, "label_items", rows)

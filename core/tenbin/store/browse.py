"""Parts of a large run, for a page that shows a little of it at a time."""

from collections.abc import Sequence

from tenbin.records import Question
from tenbin.store.database import Store, among, json_text
from tenbin.store.runs import Run

_STANDARD = ("category", "source", "answerable")


def questions_at(store: Store, run: Run, positions: Sequence[int]) -> dict[int, Question]:
    rows = store.rows(
        f"SELECT position, question FROM questions WHERE dataset = ? AND {among('position', 'INTEGER')}",
        run.spec.dataset,
        json_text(list(positions)),
    )
    return {position: Question.model_validate_json(text) for position, text in rows}


def column_names(store: Store, run: Run) -> list[str]:
    """The dataset's columns that questions can be grouped by: those that some question fills in."""
    [(*filled, others)] = store.rows(
        """SELECT bool_or(parts[1] != 'null'), bool_or(parts[2] != '[]'), bool_or(parts[3] = 'false'),
                  list_sort(list_distinct(flatten(list(DISTINCT json_keys(parts[4])))))
           FROM (SELECT json_extract(question, ['/category', '/source', '/answerable', '/columns']) AS parts
                 FROM questions WHERE dataset = ?)""",
        run.spec.dataset,
    )
    return [name for name, used in zip(_STANDARD, filled, strict=True) if used] + (others or [])


def column_groups(store: Store, run: Run, column: str) -> list[tuple[str, list[int]]]:
    """Each value of a column, as JSON, with the positions of the questions that have it."""
    pointer = f"/{column}" if column in _STANDARD else "/columns/" + column.replace("~", "~0").replace("/", "~1")
    return store.rows(
        """SELECT coalesce(json_extract(question, ?)::VARCHAR, ?), list(position)
           FROM questions WHERE dataset = ? GROUP BY 1""",
        pointer,
        "true" if column == "answerable" else "null",
        run.spec.dataset,
    )


def searchable_texts(store: Store, run: Run, variant: str) -> list[str]:
    """For each question in order: its id, wording and references, and the variant's answers."""
    rows = store.rows(
        """SELECT concat_ws(chr(10), question ->> 'id', question ->> 'question',
                            array_to_string(question ->> '$.reference[*]', chr(10)), answered)
           FROM questions
           LEFT JOIN (SELECT position, string_agg(text, chr(10)) AS answered FROM answers
                      WHERE run = ? AND variant = ? GROUP BY position) USING (position)
           WHERE dataset = ? ORDER BY position""",
        run.id,
        variant,
        run.spec.dataset,
    )
    return [text for (text,) in rows]

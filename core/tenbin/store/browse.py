"""Parts of a large run, for a page that shows a little of it at a time."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from tenbin.records import Question
from tenbin.store.database import Store, among, json_text
from tenbin.store.runs import Run
from tenbin.text import fold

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


def positions_matching(store: Store, run: Run, variants: Sequence[str], word: str) -> list[int]:
    """The questions whose id, wording, references or answers by these variants hold a word, in any case and width."""
    rows = store.rows(
        """SELECT position FROM answers
           WHERE run = $1 AND list_contains(from_json($2, '["VARCHAR"]'), variant) AND regexp_matches(text, $4)
           UNION
           SELECT position FROM (SELECT position, from_json(question, $5) AS q FROM questions WHERE dataset = $3)
           WHERE regexp_matches(concat_ws(chr(10), q.id, q.question, array_to_string(q.reference, chr(10))), $4)""",
        run.id,
        json_text(variants),
        run.spec.dataset,
        _any_spelling(word),
        json_text({"id": "VARCHAR", "question": "VARCHAR", "reference": ["VARCHAR"]}),
    )
    return [position for (position,) in rows]


def _any_spelling(word: str) -> str:
    """A pattern for every way to write the word: folding all of a large run's text instead takes seconds."""
    letters = ("|".join(map(re.escape, [letter, *_other_forms().get(letter, [])])) for letter in fold(word))
    return f"(?i){re.escape(word)}|" + "".join(f"(?:{forms})" for forms in letters)


@cache
def _other_forms() -> dict[str, list[str]]:
    """By letter: its full-width, half-width and circled forms."""
    forms = [chr(code) for code in (*range(0x2460, 0x24EB), *range(0xFF01, 0xFFEF))]
    forms += [chr(kana) + mark for kana in range(0xFF66, 0xFF9E) for mark in "ﾞﾟ"]
    by_letter = defaultdict(list)
    for form in forms:
        by_letter[fold(form)].append(form)
    return by_letter

"""Labels as people type them into a spreadsheet."""

from collections.abc import Collection, Iterable

from pydantic import JsonValue

from tenbin.errors import InputError
from tenbin.ingest import Row, Table, cell_text
from tenbin.store.labels import LEVELS, Label, Scale
from tenbin.text import column_key, fold

_YES = "1 yes y true t pass ok correct はい 合格 正解 正 ○ 〇 ◯ ⭕ o"
_NO = "0 no n false f fail ng incorrect いいえ 不合格 不正解 誤 × ✕ ✖ ✗ ❌ x"
_SPELLINGS: dict[Scale, dict[int, str]] = {
    "1-5": {level: f"{level} {level}点" for level in LEVELS["1-5"]},
    "yes-no": {1: _YES, 0: _NO},
    "preference": {-1: "1 left first 左 回答1", 1: "2 right second 右 回答2", 0: "3 same tie equal 同じ 同等 引き分け"},
}
_WORDS = {
    scale: {word: level for level, words in levels.items() for word in words.split()}
    for scale, levels in _SPELLINGS.items()
}


def parse_label(value: JsonValue, scale: Scale) -> int | None:
    """None for an empty cell."""
    if not (word := _word(value)):
        return None
    if word not in _WORDS[scale]:
        expected = {"1-5": "1, 2, 3, 4, 5", "yes-no": "yes, no (はい, いいえ)", "preference": "1, 2, same (同じ)"}
        raise InputError(
            "'{value}' is not a label. Write one of {expected}, or leave the cell empty.",
            value=cell_text(value)[:40],
            expected=expected[scale],
        )
    return _WORDS[scale][word]


def scale_in(values: Iterable[JsonValue]) -> Scale:
    """The scale that most of these cells are on."""
    words = list(map(_word, values))
    grades, flags = (sum(word in _WORDS[scale] for word in words) for scale in ("1-5", "yes-no"))
    if grades == flags > 0:
        raise InputError("These labels could be grades or yes and no. Say which with `--scale 1-5` or `yes-no`.")
    return "1-5" if grades > flags else "yes-no"


def column_named(table: Table, names: Collection[str]) -> str | None:
    """The column with the earliest of these names."""
    columns = {column_key(column): column for column in table.columns}
    return next((columns[key] for key in map(column_key, names) if key in columns), None)


def text_in(row: Row, column: str | None) -> str:
    return cell_text(row.cells[column]) if column else ""


def at_row(table: Table, row: Row, cause: InputError) -> InputError:
    return InputError("{path}, row {row}: {cause}", path=table.path, row=row.number, cause=cause)


def without_repeats(table: Table, labels: Iterable[tuple[Row, Label]]) -> list[Label]:
    """A file may repeat a label, but not contradict one."""
    first: dict[tuple[str, str], tuple[Row, Label]] = {}
    for row, label in labels:
        earlier, kept = first.setdefault((label.item, column_key(label.rater)), (row, label))
        if kept.value != label.value:
            raise InputError(
                "{path}: rows {first} and {second} give '{rater}' two different labels on the same item. Keep one.",
                path=table.path,
                first=earlier.number,
                second=row.number,
                rater=label.rater,
            )
    if not first:
        raise InputError("{path} holds no labels. Fill them in, save the file and import it again.", path=table.path)
    return [label for _, label in first.values()]


def _word(value: JsonValue) -> str:
    return fold(cell_text(value)).strip().removesuffix(".0")

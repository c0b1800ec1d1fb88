"""Labels from a file: a review's sheet, or any table of people's labels or of a judge's recorded verdicts."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tenbin.errors import InputError, unknown_name
from tenbin.ingest import Row, Table, match_columns, read_table
from tenbin.store import Store, find_run
from tenbin.store.labels import Item, Label, Scale, Task, add_labels
from tenbin.text import fold
from tenbin.workflows.review.cells import at_row, column_named, parse_label, scale_in, text_in, without_repeats
from tenbin.workflows.review.items import Found, find_items, load_scored, reviewable_metric, scales_of, task_of
from tenbin.workflows.review.rating import rater_name
from tenbin.workflows.review.sheets import HEADINGS, read_sheet, sheet_column

_NAMES = {
    "answer": ("answer", "model answer", "system answer", "response", "output", "prediction", "回答"),
    "variant": ("variant", "system", "バリアント"),
    "repeat": ("repeat",),
    "rater": ("rater", "annotator", "reviewer", "評価者"),
    "label": ("label", "grade", "verdict", "score", "評価", "ラベル", "判定", "点数"),
    "comment": ("comment", "reason", "コメント", "理由"),
}
_EXPECTED = {"id", *HEADINGS, *HEADINGS.values(), *(name for names in _NAMES.values() for name in names)}


@dataclass(frozen=True)
class Imported:
    labels: int
    raters: tuple[str, ...]
    skipped: int = 0  # items of a sheet that were left blank before a later one
    unmatched: tuple[int, ...] = ()  # rows that name no answer of the run


def import_labels(
    path: Path | str,
    experiment: str | None = None,
    *,
    metric: str | None = None,
    criterion: str | None = None,
    scale: Scale | None = None,
    columns: Sequence[str] = (),
    comment: str | None = None,
    rater: str | None = None,
    judge: str | None = None,
    skip_unmatched: bool = False,
    run: str | None = None,
    store: Store | None = None,
) -> Imported:
    """Import all of a file, or nothing. A review's sheet needs no other argument.

    Any other table names each answer of `experiment` by its question or id, and its text or variant. `columns` hold
    the labels, one for each rater, unless the table has `rater` and `label`. With `judge`, they are its verdicts.
    """
    store = store or Store()
    table = read_label_table(Path(path), columns)
    if is_sheet(table):
        if judge:
            raise InputError("A review's sheet takes people's labels only. Import a judge's from a plain table.")
        return _save(store, read_sheet(store, table, rater))
    if experiment is None:
        raise InputError("{path} is not a review's sheet, so name the experiment that it is about.", path=table.path)
    found = find_run(store, experiment, run)
    info = reviewable_metric(found, metric)
    sources = _label_columns(table, columns, judge or rater)
    if not (scale or criterion) and "1-5" in scales_of(info):
        scale = scale_in(row.cells[name] for row in table.rows for name in sources)
    task = task_of(info, scale, criterion)
    if task.scale == "preference":
        raise InputError("Preferences come back only on a review's sheet.")
    _check_subject(table, task, bool(judge))
    index = _Index(table, list(find_items(info, task, load_scored(store, found, info, range(found.spec.size)))))
    raters = column_named(table, _NAMES["rater"]) if len(sources) == 1 else None
    comments = _column(table, comment) if comment else column_named(table, _NAMES["comment"])
    labels, items, unmatched = [], [], []
    for row in table.rows:
        values = {name: table.parse(row, name, lambda cell: parse_label(cell, task.scale)) for name in sources}
        if all(value is None for value in values.values()):
            continue
        try:
            if (item := index.item_of(row)) is None and not skip_unmatched:
                raise InputError(
                    "run {run} has no such answer that {metric} applies to. Fix the row, or skip unmatched rows.",
                    run=found.id,
                    metric=info.name,
                )
            names = {name: rater_name(judge or rater or (text_in(row, raters) if raters else name)) for name in sources}
        except InputError as error:
            raise at_row(table, row, error) from None
        if item is None:
            unmatched.append(row.number)
            continue
        items.append(item)
        labels += [
            (row, Label(item.key, names[name], value, text_in(row, comments), by_judge=bool(judge)))
            for name, value in values.items()
            if value is not None
        ]
    if unmatched and not labels:
        raise InputError("No row of {path} matches an answer of run {run}.", path=table.path, run=found.id)
    return _save(store, without_repeats(table, labels), items, unmatched)


def read_label_table(path: Path, columns: Sequence[str] = ()) -> Table:
    return read_table(path, expected={*_EXPECTED, *columns})


def is_sheet(table: Table) -> bool:
    ids = sheet_column(table, "item")
    return any(re.fullmatch(r"r\w{6}-\w{6}-\w{10}", text_in(row, ids)) for row in table.rows)


def _save(store: Store, labels: list[Label], items: Sequence[Item] = (), unmatched: Sequence[int] = ()) -> Imported:
    add_labels(store, labels, items)
    skipped = sum(label.value is None for label in labels)
    raters = tuple(dict.fromkeys(label.rater for label in labels))
    return Imported(len(labels) - skipped, raters, skipped, tuple(unmatched))


def _column(table: Table, name: str) -> str:
    if column := column_named(table, [name]):
        return column
    raise unknown_name(table.path, name, table.columns)


def _label_columns(table: Table, chosen: Sequence[str], author: str | None) -> list[str]:
    if len(chosen) > 1 and author:
        raise InputError("The labels of '{name}' must be in one column. Choose just that one.", name=author)
    if chosen:
        return [_column(table, name) for name in chosen]
    if not (column := column_named(table, _NAMES["label"])):
        raise InputError(
            "{path} has no `label` column. Choose the columns that hold labels, one for each rater, from: {known}.",
            path=table.path,
            known=", ".join(table.columns),
        )
    if not author and not column_named(table, _NAMES["rater"]):
        raise InputError("{path} has no `rater` column. Say whose labels these are.", path=table.path)
    return [column]


def _check_subject(table: Table, task: Task, by_judge: bool) -> None:
    """A table that says what its labels are about, as `tenbin labels export` does, must say what the import does."""
    for name, wanted in (("metric", task.metric), ("criterion", task.criterion), ("by_judge", str(by_judge))):
        column = column_named(table, [name])
        for row in table.rows:
            if (found := text_in(row, column)) and fold(found) != fold(wanted or ""):
                cause = InputError(
                    "its {column} is '{found}', unlike that of this import. Import one kind of label at a time.",
                    column=column,
                    found=found[:40],
                )
                raise at_row(table, row, cause)


class _Index:
    """Finds the item that a row is about. A question's wording outranks its id, which other tools number anew."""

    def __init__(self, table: Table, found: Sequence[Found]) -> None:
        standard = match_columns(table, dict.fromkeys(("reference", "source", "category", "contexts"), ""))
        self._columns = {name: standard.get(name) for name in ("question", "id")}
        self._columns |= {name: column_named(table, _NAMES[name]) for name in ("answer", "variant", "repeat")}
        self._by = "question" if self._columns["question"] else "id"
        if not self._columns[self._by] or not (self._columns["answer"] or self._columns["variant"]):
            raise InputError(
                "{path} needs a `question` or `id` column, and an `answer` or `variant` column. It has: {known}.",
                path=table.path,
                known=", ".join(table.columns),
            )
        self._candidates: dict[str, list[tuple[dict[str, str], Item]]] = defaultdict(list)
        for each in found:
            (scored,) = each.answers
            facts = {"question": scored.question.question, "id": scored.question.id, "variant": scored.variant}
            facts |= {"answer": scored.answer.text or "", "repeat": str(scored.place[2])}
            facts = {name: _tidy(text) for name, text in facts.items()}
            self._candidates[_unquoted(facts[self._by])].append((facts, each.item))

    def item_of(self, row: Row) -> Item | None:
        said = {name: _tidy(text_in(row, column)) for name, column in self._columns.items() if column}
        deciding = "answer" if "answer" in said else "variant"
        candidates = self._candidates.get(_unquoted(said[self._by]), ())
        fitting = [pair for pair in candidates if _unquoted(pair[0][deciding]) == _unquoted(said[deciding])]
        for name in (self._by, deciding, *said):
            fitting = [pair for pair in fitting if pair[0][name] == said[name]] or fitting
        if len({item.key for _, item in fitting}) > 1:
            raise InputError("it fits several different answers. Add an `id`, `variant` or `answer` column.")
        return fitting[0][1] if fitting else None


def _tidy(text: str) -> str:
    """Without what a trip through a spreadsheet changes: spacing, and a leading apostrophe."""
    return " ".join(text.split()).removeprefix("'")


def _unquoted(text: str) -> str:
    """Tools differ on whether a quote that opens a cell belongs to its text."""
    return text.replace('"', "")

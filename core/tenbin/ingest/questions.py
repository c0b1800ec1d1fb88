"""A table's rows as questions, and back."""

from collections.abc import Callable, Mapping
from pathlib import Path

from pydantic import JsonValue

from tenbin.errors import InputError
from tenbin.ingest.cells import parse_flag, parse_history, parse_passages, parse_text, parse_texts
from tenbin.ingest.columns import header_names, match_columns, require_columns
from tenbin.ingest.table import Row, Table, read_table
from tenbin.records import Question
from tenbin.text import column_key

CELL_PARSERS: dict[str, Callable[[JsonValue], object]] = {
    "id": parse_text,
    "question": parse_text,
    "reference": parse_texts,
    "source": parse_texts,
    "evidence": parse_text,
    "category": parse_text,
    "history": parse_history,
    "contexts": parse_passages,
    "answerable": parse_flag,
}


def read_questions(path: Path, columns: Mapping[str, str] | None = None) -> list[Question]:
    """The questions in a dataset file. `columns` maps Tenbin's column names to the file's."""
    table = read_question_table(path, columns)
    matched = match_columns(table, columns)
    require_columns(table, matched, "question")
    others = [column for column in table.columns if column not in matched.values()]
    questions: list[Question] = []
    row_of_id: dict[str, int] = {}
    for row in table.rows:
        if _only_numbered(row, matched):
            continue
        question = _question(table, row, matched, others, default_id=str(len(questions) + 1))
        if question.id in row_of_id:
            raise InputError(
                "{path}: rows {first} and {second} have the same id, '{id}'. Give each question its own.",
                path=path,
                first=row_of_id[question.id],
                second=row.number,
                id=question.id,
            )
        row_of_id[question.id] = row.number
        questions.append(question)
    if not questions:
        raise InputError("{path} has a header but no questions.", path=path)
    return questions


def read_question_table(path: Path, columns: Mapping[str, str] | None = None) -> Table:
    """A dataset's cells under the file's own column names, before any is given a role."""
    return read_table(path, **header_names(columns))


def question_row(question: Question) -> dict[str, JsonValue]:
    """The question as one row of a dataset, which reads back as the same question."""
    row: dict[str, JsonValue] = question.model_dump(
        mode="json", exclude={"columns": True, "contexts": {"__all__": {"heading", "span", "page", "gold"}}}
    )
    row["reference"] = _texts_cell(question.reference)
    row["source"] = _texts_cell(question.source)
    for name, value in question.columns.items():
        # A column can bear one of Tenbin's names when `columns` gave that role to another.
        row[f"{name} (unused)" if column_key(name) in CELL_PARSERS else name] = value
    return row


def _texts_cell(texts: tuple[str, ...]) -> JsonValue:
    if len(texts) == 1 and not texts[0].startswith("["):
        return texts[0]
    return list(texts) or None


def _only_numbered(row: Row, matched: Mapping[str, str]) -> bool:
    """Whether this is a spare row of a sheet that was numbered in advance."""
    others = (value for column, value in row.cells.items() if column != matched.get("id"))
    return row.cells[matched["question"]] is None and all(value is None for value in others)


def _question(table: Table, row: Row, matched: Mapping[str, str], others: list[str], default_id: str) -> Question:
    fields: dict[str, object] = {"id": default_id}
    for name, column in matched.items():
        if row.cells[column] is not None and (value := table.parse(row, column, CELL_PARSERS[name])) is not None:
            fields[name] = value
    if "question" not in fields:
        raise InputError(
            "{path}, row {row}: the question is empty. Write one, or delete the row.", path=table.path, row=row.number
        )
    fields["columns"] = {column: row.cells[column] for column in others}
    return Question.model_validate(fields)

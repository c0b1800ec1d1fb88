"""Changing single questions of a library dataset, while other people may be changing it too."""

import itertools
import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress

from pydantic import JsonValue

from tenbin.errors import InputError
from tenbin.ingest import cell_text, question_row
from tenbin.ingest.questions import CELL_PARSERS
from tenbin.records import Question
from tenbin.store import Store
from tenbin.workflows import library
from tenbin.workflows.generate import accepted, awaits_review
from tenbin.workflows.library import Entry


def question_cells(question: Question) -> dict[str, str]:
    """Every column as the text that a spreadsheet would hold: lists and history as JSON."""
    return {
        name: "" if value == [] and name == "history" else cell_text(value)
        for name, value in question_row(question).items()
    }


def with_cells(question: Question, cells: Mapping[str, str]) -> Question:
    """The question with these cells typed over its own. The others keep their values exactly."""
    fields = {name: value for name, value in question if name != "columns"}
    columns = {name: value for name, value in question_row(question).items() if name not in CELL_PARSERS}
    for name, text in cells.items():
        if name not in CELL_PARSERS:
            columns[name] = _like(columns.get(name), text.strip())
            continue
        try:
            fields[name] = CELL_PARSERS[name](text)
        except InputError as error:
            raise InputError("Column '{column}': {cause}", column=name, cause=error) from error
    if not (fields["id"] and fields["question"]):
        raise InputError("A question needs its text and an id.")
    return Question.model_validate(
        {name: value for name, value in fields.items() if value is not None} | {"columns": columns}
    )


def own_copy(store: Store, entry: Entry) -> Entry:
    """The entry itself, or a new copy where it is the demo's."""
    if not entry.read_only:
        return entry
    name = library.free_name(store, "datasets", f"{entry.name}-copy")
    return library.save_questions(store, name, library.read_dataset(entry))


def change_question(
    store: Store, reference: str, seen: Question, cells: Mapping[str, str], *, accept: bool = False
) -> Question:
    """Save the cells that differ from `seen`, which is what the editor was shown.

    Others' changes to other cells are kept. A cell that both have changed is refused.
    """
    shown = question_cells(seen)
    changed = {name: text for name, text in cells.items() if text.strip() != shown.get(name, "")}
    with _rewriting(store, reference) as questions:
        position = _position(questions, seen)
        now = question_cells(questions[position])
        for name in cells if accept else changed:  # accepting vouches for every cell
            if now.get(name, "") not in (shown.get(name, ""), cells[name].strip()):
                raise InputError(
                    "Nothing was saved: someone else has just changed '{column}' to: {value}\n"
                    "Check the question, and save again.",
                    column=name,
                    value=now.get(name, ""),
                )
        question = with_cells(questions[position], changed)
        if question.id != seen.id and any(other.id == question.id for other in questions):
            raise InputError("Another question has the id '{id}'.", id=question.id)
        questions[position] = (
            accepted(question, edited=bool(changed)) if accept and awaits_review(question) else question
        )
        return questions[position]


def delete_question(store: Store, reference: str, seen: Question) -> None:
    with _rewriting(store, reference) as questions:
        position = _position(questions, seen)
        if _filled(questions[position]) != _filled(seen):
            raise InputError("Nothing was deleted: someone else has just changed this question.")
        if len(questions) == 1:
            raise InputError("A dataset keeps at least one question. Edit this one, or add another first.")
        del questions[position]


def add_questions(store: Store, reference: str, new: Sequence[Question]) -> None:
    """Add them at the end. One whose id has been taken gets a suffix."""
    with _rewriting(store, reference) as questions:
        taken = {question.id for question in questions}
        for question in new:
            ids = itertools.chain([question.id], (f"{question.id}-{number}" for number in itertools.count(2)))
            questions.append(question.model_copy(update={"id": next(free for free in ids if free not in taken)}))
            taken.add(questions[-1].id)


@contextmanager
def _rewriting(store: Store, reference: str) -> Iterator[list[Question]]:
    with library.editing_lock(store):
        entry = library.find_entry(store, "datasets", reference)
        questions = library.read_dataset(entry)
        yield questions
        library.edit_dataset(store, entry, questions)


def _position(questions: Sequence[Question], seen: Question) -> int:
    for position, question in enumerate(questions):
        if question.id == seen.id:
            return position
    raise InputError("Someone else has just deleted question {id}, or changed its id.", id=seen.id)


def _filled(question: Question) -> dict[str, str]:
    """A column that other rows have brought in meanwhile is no change."""
    return {name: text for name, text in question_cells(question).items() if text}


def _like(before: JsonValue, text: str) -> JsonValue:
    """Text stays text. A cell that held a JSON number, list or object may be given another."""
    if not isinstance(before, str | None):
        with suppress(ValueError):
            value: JsonValue = json.loads(text)
            if cell_text(value) == text or isinstance(value, list | dict):
                return value
    return text or None

"""The columns that say who wrote a question, and whether a person has accepted it."""

from tenbin.records import Question
from tenbin.text import column_key

ORIGIN, WRITTEN_BY = "origin", "written_by"
DRAFT = "model-written"


def awaits_review(question: Question) -> bool:
    return any(value == DRAFT and column_key(name) == ORIGIN for name, value in question.columns.items())


def accepted(question: Question, *, edited: bool) -> Question:
    mark = f"{DRAFT}, edited and accepted" if edited else f"{DRAFT}, accepted"
    columns = {name: mark if column_key(name) == ORIGIN else value for name, value in question.columns.items()}
    return question.model_copy(update={"columns": columns})

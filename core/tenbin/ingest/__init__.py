"""Users' files, read into questions, tables and documents."""

from tenbin.ingest.cells import cell_text, parse_history, parse_passages
from tenbin.ingest.columns import match_columns, standard_column
from tenbin.ingest.convert import DOCUMENT_SUFFIXES, Structure
from tenbin.ingest.documents import read_document, read_documents
from tenbin.ingest.figures import Figure, figure_pages
from tenbin.ingest.questions import question_row, read_question_table, read_questions
from tenbin.ingest.table import TABLE_SUFFIXES, Row, Table, read_table

__all__ = [
    "DOCUMENT_SUFFIXES",
    "TABLE_SUFFIXES",
    "Figure",
    "Row",
    "Structure",
    "Table",
    "cell_text",
    "figure_pages",
    "match_columns",
    "parse_history",
    "parse_passages",
    "question_row",
    "read_document",
    "read_documents",
    "read_question_table",
    "read_questions",
    "read_table",
    "standard_column",
]

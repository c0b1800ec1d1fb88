"""`tenbin inspect`: print what Tenbin reads in a file."""

import json
from pathlib import Path

import click

from tenbin.cli.columns import column_option
from tenbin.errors import InputError
from tenbin.ingest import Structure, question_row, read_document, read_documents, read_questions
from tenbin.ingest.table import looks_like_table
from tenbin.records import Question


@click.command("inspect")
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--as",
    "kind",
    type=click.Choice(["dataset", "document"]),
    help="How to read it. By default, tables are datasets and the rest are documents.",
)
@column_option
@click.option("--structure", type=click.Choice(["markdown", "plain"]), default="markdown", help="For a document.")
@click.option(
    "--documents",
    type=click.Path(path_type=Path),
    metavar="FOLDER",
    help="Check the dataset against these documents, and list its faults on standard error.",
)
def command(
    file: Path, kind: str | None, structure: Structure, columns: dict[str, str], documents: Path | None
) -> None:
    """Print a dataset as JSON Lines, or a document as Markdown, as Tenbin reads it."""
    if kind == "dataset" or (kind is None and (looks_like_table(file) or documents)):
        questions = read_questions(file, columns)
        report = _flag_report(questions, documents, structure) if documents else None
        for question in questions:
            click.echo(json.dumps(question_row(question), ensure_ascii=False))
        if report:
            click.echo(report, err=True)
    elif documents:
        raise InputError("--documents checks a dataset. Leave it out to print a document.")
    else:
        click.echo(read_document(file, structure=structure).text.rstrip("\n"))


def _flag_report(questions: list[Question], folder: Path, structure: Structure) -> str:
    # Imported here, so that printing a file stays quick.
    from tenbin.rag.sources import Sources
    from tenbin.report.datasets import flag_lines
    from tenbin.workflows.dataset_checks import check_dataset

    return "\n".join(flag_lines(check_dataset(questions, Sources(read_documents(folder, structure=structure)))))

"""`tenbin inspect`: print what Tenbin reads in a file."""

import json
from pathlib import Path

import click

from tenbin.ingest import TABLE_SUFFIXES, Structure, question_row, read_document, read_questions


@click.command("inspect")
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--as",
    "kind",
    type=click.Choice(["dataset", "document"]),
    help="How to read it. By default, tables are datasets and the rest are documents.",
)
@click.option(
    "--column",
    "columns",
    type=(str, str),
    multiple=True,
    metavar="NAME COLUMN",
    help="Read the file's COLUMN as Tenbin's NAME, as `columns` does in an experiment.",
)
@click.option("--structure", type=click.Choice(["markdown", "plain"]), default="markdown", help="For a document.")
def command(file: Path, kind: str | None, structure: Structure, columns: tuple[tuple[str, str], ...]) -> None:
    """Print a dataset as JSON Lines, or a document as Markdown, as Tenbin reads it."""
    is_table = file.suffix.lower() in TABLE_SUFFIXES and file.suffix.lower() != ".txt"
    if kind == "dataset" or (kind is None and is_table):
        for question in read_questions(file, dict(columns)):
            click.echo(json.dumps(question_row(question), ensure_ascii=False))
    else:
        click.echo(read_document(file, structure=structure).text.rstrip("\n"))

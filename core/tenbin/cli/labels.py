"""`tenbin labels`: people's labels and judges' recorded verdicts, in and out."""

from pathlib import Path
from typing import Any

import click

from tenbin.cli.options import metric_option, run_option
from tenbin.files import replacing
from tenbin.report.review.labels import imported_line, write_history
from tenbin.report.tables import format_of
from tenbin.store import Store
from tenbin.workflows.review.importing import import_labels


@click.group("labels")
def command() -> None:
    """Import and export labels."""


@command.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@click.argument("experiment", required=False)
@click.option("--column", "columns", multiple=True, metavar="NAME", help="A column of labels: one for each rater.")
@click.option("--comment", metavar="COLUMN", help="The column of reasons. By default, `comment`.")
@click.option("--rater", metavar="NAME", help="Whose labels these all are.")
@click.option("--judge", metavar="NAME", help="The labels are this judge's recorded verdicts, not a person's.")
@click.option("--scale", type=click.Choice(["1-5", "yes-no"]), help="By default, what the labels show.")
@click.option("--criterion", metavar="NAME", help="The labels are about one criterion of a checklist.")
@click.option("--skip-unmatched", is_flag=True, help="Leave out rows that match no answer, and list them.")
@metric_option
@run_option
def import_command(file: Path, experiment: str | None, run_id: str | None, **options: Any) -> None:
    """Import a review's sheet, or a table of labels on the answers of EXPERIMENT: all of FILE, or nothing."""
    click.echo(imported_line(import_labels(file, experiment, run=run_id, **options)))


@command.command("export")
@click.option("-o", "--output", required=True, type=click.Path(dir_okay=False, path_type=Path))
def export(output: Path) -> None:
    """Write every label that was ever given, with what the rater saw, as .jsonl, .csv, .xlsx or .parquet."""
    format = format_of(output)
    with replacing(output) as file:
        write_history(Store(), file, format)
    click.echo(f"Wrote {output}.", err=True)

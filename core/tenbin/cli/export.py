"""`tenbin export`: a run's answers and scores as a file."""

import sys
from pathlib import Path

import click

from tenbin.cli.options import open_run, run_option
from tenbin.errors import InputError
from tenbin.report.export import export_run
from tenbin.report.files import export
from tenbin.report.tables import FORMATS
from tenbin.store import Store


@click.command("export")
@click.argument("experiment")
@click.option(
    "--format",
    type=click.Choice(FORMATS, case_sensitive=False),
    help="By default, what the output's extension says; without an output, jsonl.",
)
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="By default, standard output.")
@run_option
def command(experiment: str, format: str | None, output: Path | None, run_id: str | None) -> None:
    """Write a row for each answer of EXPERIMENT, with its passages, scores and the judge's reasons."""
    store = Store()
    run = open_run(store, experiment, run_id)
    if output and output != Path("-"):
        export(experiment, output, format=format, run=run.id)
        click.echo(f"Wrote {output}.", err=True)
    elif format in ("xlsx", "parquet") and sys.stdout.isatty():
        raise InputError("A terminal cannot show {format}. Add `-o results.{format}`.", format=format)
    else:
        export_run(store, run, sys.stdout.buffer, format or "jsonl")

"""`tenbin init`: a starter experiment."""

import shlex
from pathlib import Path

import click

from tenbin.text import Language
from tenbin.workflows.starter import init


@click.command("init")
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), default=".")
@click.option("--lang", type=click.Choice(["en", "ja"]), default="en", show_default=True, help="The sample's language.")
def command(folder: Path, lang: Language) -> None:
    """Write a starter experiment, with sample questions and documents, into FOLDER."""
    path = init(folder, lang=lang)
    click.echo(f"Wrote {path}, its questions and its documents. Next: tenbin run {shlex.quote(path.as_posix())}")

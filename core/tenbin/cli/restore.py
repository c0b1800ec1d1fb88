"""`tenbin restore`: the way back from a backup."""

from pathlib import Path

import click

from tenbin.config import home_folder
from tenbin.workflows.backups import restore


@click.command("restore")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--replace", is_flag=True, help="Move what is there to a folder named replaced-DATE. Nothing is deleted.")
def command(file: Path, replace: bool) -> None:
    """Put FILE, which `tenbin backup` wrote, into an empty $TENBIN_HOME."""
    aside = restore(file, replace=replace)
    click.echo(f"Restored to {home_folder()}." + (f" What was there is now in {aside}." if aside else ""), err=True)

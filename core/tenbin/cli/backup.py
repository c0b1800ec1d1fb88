"""`tenbin backup`: one archive of the store, the library and the figures."""

from pathlib import Path

import click

from tenbin.workflows.backups import backup


@click.command("backup")
@click.argument("file", required=False, type=click.Path(path_type=Path))
def command(file: Path | None) -> None:
    """Write $TENBIN_HOME to a ZIP file, while runs and the dashboard go on. `tenbin restore` reads it.

    FILE is a new file, or a folder to put tenbin-backup-DATE-TIME.zip in; by default, this folder.
    """
    click.echo(backup(file))

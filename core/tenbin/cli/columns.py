"""The option that maps a file's columns, apart from options.py so that `inspect` need not load the store."""

import click


def _mapping(context: click.Context, option: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    if not all("=" in pair for pair in pairs):
        raise click.BadParameter("write it as in answer=reply.")
    return dict(pair.split("=", 1) for pair in pairs)


column_option = click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="NAME=COLUMN",
    callback=_mapping,
    help="Read the file's COLUMN as Tenbin's NAME.",
)

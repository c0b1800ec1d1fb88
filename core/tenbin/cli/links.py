"""`tenbin links`: list, make and revoke the links of a shared dashboard."""

from datetime import datetime

import click

from tenbin.config.settings import ROLES, Role
from tenbin.report.columns import text_table
from tenbin.store import Store
from tenbin.store.links import Link
from tenbin.workflows.sharing import create_link, live_links, revoke_links


@click.group("links", invoke_without_command=True)
@click.pass_context
def command(context: click.Context) -> None:
    """List the links that open `tenbin ui --share`. Their tokens are not kept, so they cannot be shown again."""
    if context.invoked_subcommand:
        return
    if links := live_links(Store().home):
        click.echo(text_table([["LINK", "ROLE", "CREATED", "EXPIRES", "NAME"], *map(_line, links)]))
    else:
        click.echo("There are no links. `tenbin ui --share` makes three.", err=True)


@command.command()
@click.argument("role", type=click.Choice(ROLES))
@click.option("--name", help="Whom it is for. A rater's labels go under this name, and no other.")
@click.option("--days", type=click.FloatRange(0, 3650, min_open=True), help="Let it expire. By default it does not.")
@click.option("--url", envvar="TENBIN_URL", help="The dashboard's address. By default, where it was last shared.")
def new(role: Role, name: str | None, days: float | None, url: str | None) -> None:
    """Print a new link with ROLE. It works at once."""
    link, address = create_link(Store(), role, url=url, name=name, days=days)
    click.echo(address)
    click.echo(f"`tenbin links revoke {link.id}` ends it.", err=True)


@command.command()
@click.argument("links", nargs=-1)
@click.option("--all", "every", is_flag=True, help="Revoke every link.")
def revoke(links: tuple[str, ...], every: bool) -> None:
    """End LINKS, by the ids that `tenbin links` shows. Open sessions end at their next action."""
    if bool(links) == every:
        raise click.UsageError("Give either the ids of links, or --all.")
    for link in revoke_links(Store(), None if every else links):
        click.echo(f"Revoked {link.id} ({link.role}).", err=True)


def _line(link: Link) -> list[str]:
    return [link.id, link.role, _time(link.created), _time(link.expires) if link.expires else "never", link.name or ""]


def _time(moment: float) -> str:
    return f"{datetime.fromtimestamp(moment):%Y-%m-%d %H:%M}"

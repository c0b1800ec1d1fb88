"""`tenbin ui`: the dashboard, from any folder."""

import socket
from functools import partial

import click

from tenbin.config import load_settings
from tenbin.config.settings import ROLES
from tenbin.errors import InputError
from tenbin.store import Store
from tenbin.workflows.sharing import checked_url, create_link, live_links

_EVERY_INTERFACE = ("0.0.0.0", "::")


@click.command("ui")
@click.option("--port", type=click.IntRange(1, 65535), help="By default 8501, or the next one that is free.")
@click.option("--no-browser", is_flag=True, help="Print the address without opening it.")
@click.option("--share", is_flag=True, help="Serve the network, and print a viewer, a rater and an editor link.")
@click.option("--address", help="The interface to listen on. By default 127.0.0.1, or 0.0.0.0 with --share.")
@click.option("--url", envvar="TENBIN_URL", help="Where others reach the dashboard, for the links of --share.")
def command(port: int | None, no_browser: bool, share: bool, address: str | None, url: str | None) -> None:
    """Open the dashboard on the results in $TENBIN_HOME, by default .tenbin in this folder."""
    from tenbin.ui.access import is_loopback
    from tenbin.ui.server import serve, serve_links

    address = address or (_EVERY_INTERFACE[0] if share else "127.0.0.1")
    sign_in = load_settings().access is not None
    if share and sign_in:
        raise InputError(
            "tenbin.toml has [access], so people sign in and links do not work. Use --address 0.0.0.0 in place of "
            "--share."
        )
    if not (share or sign_in or is_loopback(address)):
        raise InputError(
            "On {address} the dashboard would show nothing to anyone. Add --share, or set up sign-in with [access] "
            "in tenbin.toml.",
            address=address,
        )
    # Every other setting comes from .streamlit/config.toml beside app.py.
    options: dict[str, object] = {"server.address": address, **({"server.port": port} if port else {})}
    if no_browser or not is_loopback(address):
        options["server.headless"] = True
    if share or address in _EVERY_INTERFACE:
        options["logger.hideWelcomeMessage"] = True  # to write it, Streamlit asks an outside site for our address
    if share:
        serve_links(options, partial(_print_links, address, url and checked_url(url)))
        return
    if address in _EVERY_INTERFACE:
        click.echo("Serving every interface. People sign in, with the roles under [access] in tenbin.toml.", err=True)
    serve(options)


def _print_links(address: str, url: str | None, port: int) -> None:
    from tenbin.ui.server import own_url

    host = socket.gethostname() if address in _EVERY_INTERFACE else f"[{address}]" if ":" in address else address
    url = url or own_url(host, port)
    store = Store()
    earlier = len(live_links(store.home))
    for role in ROLES:
        click.echo(f"{role:<8}{create_link(store, role, url=url)[1]}")
    click.echo("Whoever holds a link has its role. Copy them now: they are not shown again.", err=True)
    if earlier:
        click.echo(f"Earlier links still work ({earlier}).", err=True)
    click.echo("`tenbin links` lists the links, and `tenbin links revoke ID` ends one.", err=True)
    if url.startswith("http:"):
        click.echo("The traffic is not encrypted. Beyond a network that you trust, serve it by HTTPS.", err=True)

"""`tenbin ui`: the dashboard, from any folder."""

import click

from tenbin.workflows.demo import project_file


@click.command("ui")
@click.option("--port", type=click.IntRange(1, 65535), help="By default 8501, or the next one that is free.")
@click.option("--no-browser", is_flag=True, help="Print the address without opening it.")
def command(port: int | None, no_browser: bool) -> None:
    """Open the dashboard on the results in $TENBIN_HOME, by default .tenbin in this folder."""
    from streamlit.web.cli import main as streamlit

    # Every other setting comes from .streamlit/config.toml beside app.py.
    options = [f"--server.port={port}"] if port else []
    if no_browser:
        options.append("--server.headless=true")
    streamlit(["run", str(project_file("app.py")), *options], prog_name="streamlit")

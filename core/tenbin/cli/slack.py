"""The `--slack` option of the commands that end in a summary."""

import click

from tenbin.errors import TenbinError
from tenbin.report.slack import WEBHOOK_VARIABLE, post_summary, webhook_url

# The address is checked at once, so that a long run does not end in finding it missing.
slack_option = click.option(
    "--slack",
    is_flag=True,
    callback=lambda context, option, wanted: webhook_url() if wanted else None,
    help=f"Post the summary to the webhook in {WEBHOOK_VARIABLE}.",
)


def announce(url: str | None, summary: str) -> None:
    """A failed post changes neither the results nor the exit code."""
    try:
        if url:
            post_summary(url, summary)
    except TenbinError as error:
        click.echo(f"Warning: {error}", err=True)

"""`tenbin monitor`: judge production logs, from cron."""

import sys
from pathlib import Path
from typing import Any

import click

from tenbin.cli.columns import column_option
from tenbin.cli.running import limit_options, progress_bars
from tenbin.cli.slack import announce, slack_option
from tenbin.config.paths import without_paths
from tenbin.errors import TenbinError
from tenbin.report.columns import text_table
from tenbin.report.monitoring import days_table, watch_summary
from tenbin.store import Store
from tenbin.workflows.monitoring.history import daily_history, latest_versions
from tenbin.workflows.monitoring.watch import monitor

_DAYS_SHOWN = 3


@click.command("monitor")
@click.argument("files", nargs=-1, type=click.Path(path_type=Path))
@click.option("--name", help="The monitor that the records belong to. It is made on first use.")
@click.option(
    "--metric", "metrics", multiple=True, metavar="NAME", help="A metric, or a judge's file. By default, faithfulness."
)
@click.option("--judge", metavar="MODEL", help="By default builtin, which needs no key.")
@click.option("--sample", type=float, metavar="SHARE", help="The share of records to judge, as 0.1. By default, all.")
@click.option("--timezone", metavar="ZONE", help="For days, and for times that name no zone, as Asia/Tokyo.")
@column_option
@limit_options
@slack_option
def command(files: tuple[Path, ...], slack: str | None, **options: Any) -> None:
    """Judge the new records in FILES: logs, and at most one YAML file with the monitor's settings.

    Exits with 1 on a new alert or when records could not be scored. Only those, and errors, are posted to Slack.
    """
    try:
        with progress_bars() as progress:
            watch = monitor(*files, progress=progress, **options)
    except TenbinError as error:  # or an expired key would end the watch, and nobody would hear of it
        whose = options["name"] or " ".join(file.name for file in files)
        announce(slack, without_paths(f"The monitor {whose} could not run: {error}"))
        raise
    click.echo(summary := watch_summary(watch))
    if not watch.ok:
        announce(slack, summary)
    stored = watch.monitor
    if history := daily_history(
        Store(), stored.name, latest_versions(stored.metrics), stored.zone or "UTC", _DAYS_SHOWN
    ):
        click.echo()
        click.echo(text_table(days_table(history)))
    sys.exit(0 if watch.ok else 1)

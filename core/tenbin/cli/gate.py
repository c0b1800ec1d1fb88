"""`tenbin gate`: a release check for CI."""

import sys
from pathlib import Path

import click

from tenbin.cli.options import metric_option, open_run, run_option
from tenbin.cli.slack import announce, slack_option
from tenbin.files import replacing
from tenbin.report.gate import gate_junit, gate_markdown, gate_summary
from tenbin.store import Store
from tenbin.workflows.gate import gate

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command("gate")
@click.argument("experiment")
@click.argument("baseline")
@click.argument("candidate")
@click.option("--margin", type=float, default=5, show_default=True, metavar="POINTS", help="The drop to rule out.")
@metric_option
@run_option
@click.option("--baseline-run", metavar="ID", help="Take the baseline from this earlier run.")
@click.option("--markdown", type=_FILE, help="Write a Markdown summary here.")
@click.option("--junit", type=_FILE, help="Write JUnit XML here.")
@slack_option
def command(
    experiment: str,
    baseline: str,
    candidate: str,
    margin: float,
    metric: str | None,
    run_id: str | None,
    baseline_run: str | None,
    markdown: Path | None,
    junit: Path | None,
    slack: str | None,
) -> None:
    """Exit with 0 only if CANDIDATE is shown not to be worse than BASELINE, and meets the targets."""
    run = open_run(Store(), experiment, run_id)
    result = gate(experiment, baseline, candidate, margin=margin, metric=metric, run=run.id, baseline_run=baseline_run)
    click.echo(summary := gate_summary(result))
    for path, write in ((markdown, gate_markdown), (junit, gate_junit)):
        if path:
            with replacing(path) as file:
                file.write(write(result).encode())
    announce(slack, summary)
    sys.exit(0 if result.passed else 1)

"""What the commands that read a stored run have in common."""

import click

from tenbin.report.caveats import incomplete_line
from tenbin.store import Run, Store, find_run, get_run

run_option = click.option("--run", "run_id", metavar="ID", help="A run from `tenbin runs`. By default, the latest.")
run_a_option = click.option("--run-a", metavar="ID", help="Take A from this earlier run, of any experiment.")
metric_option = click.option("--metric", metavar="NAME", help="By default, the experiment's first metric.")


def open_run(store: Store, experiment: str, run_id: str | None) -> Run:
    """The chosen run, after saying on standard error if it is incomplete."""
    run = find_run(store, experiment, run_id)
    if line := incomplete_line(run):
        click.echo(line, err=True)
    return run


def open_baseline(store: Store, run: Run, run_a: str | None) -> Run:
    """The run that `--run-a` names, by default `run` itself."""
    return run if run_a is None or run_a == run.id else open_run(store, get_run(store, run_a).experiment, run_a)

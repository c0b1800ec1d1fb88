"""`tenbin rejudge`: new scores for stored answers."""

from pathlib import Path

import click

from tenbin.cli.options import run_option
from tenbin.cli.running import estimate_option, finish, limit_options, progress_bars
from tenbin.report.summary import estimate_summary
from tenbin.runs import Limits, estimate_plan, run_plan
from tenbin.store import Store, find_run
from tenbin.workflows.rejudging import rejudging_plan


@click.command("rejudge")
@click.argument("experiment")
@run_option
@click.option(
    "--metric",
    "metrics",
    multiple=True,
    metavar="NAME|FILE",
    help="Score this in place of the run's metrics. Repeat it for several.",
)
@click.option("--model", metavar="MODEL", help="Judge every metric with this model.")
@click.option("--from", "file", type=click.Path(path_type=Path), help="Take `judge` from this experiment file.")
@estimate_option
@click.option("--fresh", is_flag=True, help="Ask the judge again instead of using cached verdicts.")
@limit_options
def command(
    experiment: str,
    run_id: str | None,
    metrics: tuple[str, ...],
    model: str | None,
    file: Path | None,
    estimate: bool,
    fresh: bool,
    budget: float | None,
    concurrency: int | None,
) -> None:
    """Judge the stored answers of EXPERIMENT again, as a new run. No variant is asked."""
    store = Store()
    plan = rejudging_plan(store, find_run(store, experiment, run_id), metrics, model, file)
    with progress_bars() as progress:
        if estimate:
            click.echo(estimate_summary(estimate_plan(store, plan, fresh=fresh, progress=progress)))
            return
        run = run_plan(store, plan, Limits(budget, concurrency), fresh=fresh, progress=progress)
    finish(store, run)

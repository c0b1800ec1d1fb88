import time
from pathlib import Path

import click

from tenbin.cli.running import estimate_option, finish, limit_options, progress_bars
from tenbin.cli.slack import slack_option
from tenbin.report.summary import estimate_summary
from tenbin.runs import Limits, estimate_plan, plan_file, run_plan
from tenbin.store import Store


@click.command("run")
@click.argument("file", type=click.Path(path_type=Path))
@estimate_option
@click.option("--fresh", is_flag=True, help="Ask the models again instead of using cached replies.")
@limit_options
@slack_option
def command(
    file: Path, estimate: bool, fresh: bool, budget: float | None, concurrency: int | None, slack: str | None
) -> None:
    """Run the experiment in FILE, or resume its unfinished run."""
    store, began = Store(), time.time()
    with progress_bars() as progress:
        plan = plan_file(file, progress)
        for warning in plan.warnings:
            click.echo(f"Warning: {warning}", err=True)
        if estimate:
            click.echo(estimate_summary(estimate_plan(store, plan, fresh=fresh, progress=progress)))
            return
        run = run_plan(store, plan, Limits(budget, concurrency), fresh=fresh, progress=progress)
    if run.started < began:
        click.echo(f"Resumed run {run.id} of {time.strftime('%Y-%m-%d %H:%M', time.localtime(run.started))}.", err=True)
        if any(variant.external for variant in plan.variants.values()):
            click.echo("Your system's earlier replies were kept. If it has changed since, add --fresh.", err=True)
    finish(store, run, slack)

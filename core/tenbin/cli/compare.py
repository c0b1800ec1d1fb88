"""`tenbin compare`: the verdict on two variants."""

import json

import click

from tenbin.cli.options import metric_option, open_baseline, open_run, run_a_option, run_option
from tenbin.report.verdict import verdict_text
from tenbin.store import Store
from tenbin.workflows.compare import Side, compare_sides


@click.command("compare")
@click.argument("experiment")
@click.argument("a")
@click.argument("b")
@metric_option
@run_option
@run_a_option
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
def command(
    experiment: str, a: str, b: str, metric: str | None, run_id: str | None, run_a: str | None, as_json: bool
) -> None:
    """Say whether variant B of EXPERIMENT is better than variant A, and how sure that is."""
    store = Store()
    run = open_run(store, experiment, run_id)
    earlier = open_baseline(store, run, run_a)
    comparison = compare_sides(store, Side(earlier, a), Side(run, b), metric or run.spec.metric().name)
    click.echo(json.dumps(comparison.to_dict(), ensure_ascii=False) if as_json else verdict_text(comparison))

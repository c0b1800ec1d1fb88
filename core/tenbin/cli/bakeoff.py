"""`tenbin bakeoff`: several judges on the same labelled answers."""

import json
import sys
from pathlib import Path

import click

from tenbin.cli.running import estimate_option, limit_options, progress_bars
from tenbin.config.bakeoff import load_bake_off
from tenbin.report.columns import text_table
from tenbin.report.review.agreement import choice_lines, criterion_rows, standing_rows
from tenbin.report.summary import estimate_summary
from tenbin.store import Store
from tenbin.workflows.review.bakeoff import bake_off, estimate_bake_off, plan_bake_off


@click.command("bakeoff")
@click.argument("file", type=click.Path(path_type=Path))
@estimate_option
@click.option("--json", "as_json", is_flag=True, help="Print the figures, and each judge's keys, as JSON.")
@limit_options
def command(file: Path, estimate: bool, as_json: bool, budget: float | None, concurrency: int | None) -> None:
    """Try the judges in FILE on answers that people have labelled, and name the cheapest that is good enough."""
    if estimate:
        store = Store()
        click.echo(estimate_summary(estimate_bake_off(store, plan_bake_off(store, load_bake_off(file)))))
        return
    with progress_bars() as progress:
        result = bake_off(file, budget=budget, concurrency=concurrency, progress=progress)
    if as_json:
        click.echo(json.dumps(result.to_dict(), ensure_ascii=False))
    else:
        tables = [text_table(rows) for rows in (standing_rows(result), criterion_rows(result)) if rows]
        click.echo("\n\n".join(["\n".join(choice_lines(result)), *tables]))
    if result.choice is None:
        sys.exit(1)

"""`tenbin runs`: list the stored runs."""

import json
from datetime import datetime

import click

from tenbin.report.columns import text_table
from tenbin.report.names import format_cost
from tenbin.store import Run, Store, find_run, list_runs


@click.command("runs")
@click.argument("experiment", required=False)
@click.option("--json", "as_json", is_flag=True, help="Print a JSON object for each run.")
def command(experiment: str | None, as_json: bool) -> None:
    """List the stored runs, or those of EXPERIMENT, the latest first."""
    store = Store()
    runs = list_runs(store, experiment)
    if not runs and experiment is not None:
        find_run(store, experiment)  # raises, naming the nearest experiment
    if not runs:
        click.echo(f"{store.home} holds no runs yet. Start one with `tenbin run FILE`.", err=True)
    elif as_json:
        for run in runs:
            click.echo(json.dumps(_summary(run), ensure_ascii=False))
    else:
        header = ["RUN", "EXPERIMENT", "STARTED", "STATE", "ANSWERS", "UNSCORED", "COST", "VARIANTS"]
        click.echo(text_table([header, *map(_line, runs)]))


def _started(run: Run) -> datetime:
    return datetime.fromtimestamp(run.started).astimezone()


def _summary(run: Run) -> dict[str, object]:
    return run.model_dump(exclude={"spec", "fingerprint", "updated"}) | {
        "started": _started(run).isoformat(timespec="seconds"),
        "planned": run.planned,
        "variants": list(run.spec.variants),
        "metrics": [metric.name for metric in run.spec.metrics],
    }


def _line(run: Run) -> list[str]:
    names = list(run.spec.variants)
    return [
        run.id,
        run.experiment,
        f"{_started(run):%Y-%m-%d %H:%M}",
        run.state,
        f"{run.answered}/{run.planned}",
        str(run.unscored),
        format_cost(run.cost),
        ", ".join(names[:4]) + (f" and {len(names) - 4} more" if names[4:] else ""),
    ]

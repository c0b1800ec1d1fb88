import json
import sys

import click

from tenbin.cli.options import open_run, run_option
from tenbin.cli.running import estimate_option, limit_options, progress_bars
from tenbin.report.caveats import reuse_line
from tenbin.report.summary import estimate_summary
from tenbin.report.tuning import split_line, tuning_summary
from tenbin.runs import Limits
from tenbin.store import Store
from tenbin.workflows.compare import Side
from tenbin.workflows.tuning.costs import estimate_tuning
from tenbin.workflows.tuning.order import PROPOSALS, read_order
from tenbin.workflows.tuning.stages import run_tuning


@click.command("tune")
@click.argument("experiment")
@click.argument("variant")
@run_option
@click.option("--metric", metavar="NAME", help="By default, the first metric that a prompt can change.")
@click.option("--model", metavar="MODEL", help="Who proposes. By default a remote judge, else the variant's model.")
@click.option("--proposals", default=PROPOSALS, show_default=True, metavar="N", help="How many prompts to ask for.")
@click.option("--seed", default=0, metavar="N", help="Another seed gives other proposals, on the same split.")
@estimate_option
@click.option("--json", "as_json", is_flag=True, help="Print the outcome as JSON.")
@limit_options
def command(
    experiment: str,
    variant: str,
    run_id: str | None,
    metric: str | None,
    model: str | None,
    proposals: int,
    seed: int,
    estimate: bool,
    as_json: bool,
    budget: float | None,
    concurrency: int | None,
) -> None:
    """Look for a better prompt for VARIANT of a stored run, or resume looking.

    Proposals race on half of the questions, and the winner meets the original on the other half.
    "No better prompt found" exits with 0.
    """
    store = Store()
    order = read_order(store, Side(open_run(store, experiment, run_id), variant), metric, model, proposals, seed)
    if not order.tuning.confirmation and (uses := order.earlier_uses(store)):
        click.echo(f"Warning: {reuse_line(uses)}", err=True)
    if estimate:
        click.echo(f"{split_line(order.tuning)}\n\n{estimate_summary(estimate_tuning(store, order))}")
        return
    with progress_bars() as progress:
        outcome = run_tuning(store, order, Limits(budget, concurrency), progress)
    click.echo(json.dumps(outcome.to_dict(), ensure_ascii=False) if as_json else tuning_summary(outcome))
    if outcome.verdict == "unfinished" or (outcome.comparison and not outcome.comparison.b.side.run.complete):
        click.echo("Run the same command again to go on.", err=True)
        sys.exit(1)

import click

from tenbin.cli.running import finish, progress_bars
from tenbin.config import load_experiment
from tenbin.runs import plan_file, run_plan
from tenbin.store import Store, list_runs
from tenbin.workflows.demo import QUICK_DEMO, download_megabytes


@click.command("demo")
def command() -> None:
    """Run the quick demo, unless it is stored already. It needs no key."""
    store = Store()
    run = next((run for run in list_runs(store, load_experiment(QUICK_DEMO).name) if run.complete), None)
    if run is None:
        click.echo(f"The first run downloads about {download_megabytes(QUICK_DEMO):,} MB of models.", err=True)
        with progress_bars() as progress:
            run = run_plan(store, plan_file(QUICK_DEMO), progress=progress)
    finish(store, run)

import click

from tenbin.cli.running import finish, limit_options, progress_bars
from tenbin.runs import Limits, resume_run
from tenbin.store import Store, get_run


@click.command("resume")
@click.argument("run_id", metavar="RUN")
@limit_options
def command(run_id: str, budget: float | None, concurrency: int | None) -> None:
    """Finish a run from the inputs that it stored, whatever has become of its files."""
    store = Store()
    with progress_bars() as progress:
        run = resume_run(store, get_run(store, run_id), Limits(budget, concurrency), progress)
    finish(store, run)

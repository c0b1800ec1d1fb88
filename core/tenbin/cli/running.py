"""What the commands that call models share: limits, a progress bar and a way to end."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import click
from tqdm import tqdm

from tenbin.cli.slack import announce
from tenbin.records import Progress
from tenbin.report.caveats import incomplete_line
from tenbin.report.summary import run_summary
from tenbin.store import Run, Store

Command = TypeVar("Command", bound=Callable[..., Any])

estimate_option = click.option("--estimate", is_flag=True, help="Print calls, tokens and cost, and pay for nothing.")


def limit_options(command: Command) -> Command:
    budget = click.option(
        "--budget", type=click.FloatRange(0), metavar="USD", help="Stop before this command spends more."
    )
    concurrency = click.option(
        "--concurrency", type=click.IntRange(1, 1000), metavar="N", help="The most requests in flight to an endpoint."
    )
    return budget(concurrency(command))


@contextmanager
def progress_bars() -> Iterator[Progress]:
    """A bar for each stage. Ctrl-C leaves at once: by then what was paid for is stored."""
    bars: dict[str, tqdm[Any]] = {}

    def show(stage: str, done: int, total: int) -> None:
        if stage not in bars:
            # A log file gets a frame now and then, and no cursor movements.
            manner = {} if sys.stderr.isatty() else {"mininterval": 10, "position": 0}
            bars[stage] = tqdm(desc=stage, total=total, initial=done, leave=False, unit="", **manner)
        bars[stage].total = total
        bars[stage].update(done - bars[stage].n)
        if done >= total:
            bars.pop(stage).close()

    try:
        yield show
    except KeyboardInterrupt:
        click.echo("\nInterrupted. Run the same command again to go on.", err=True)
        os._exit(130)  # an ordinary exit would wait for a local model to finish its batch
    finally:
        for bar in bars.values():
            bar.close()


def finish(store: Store, run: Run, slack: str | None = None) -> None:
    summary, line = run_summary(store, run), incomplete_line(run)
    click.echo(summary)
    announce(slack, f"{line}\n\n{summary}" if line else summary)
    if line:
        click.echo(line, err=True)
        sys.exit(1)

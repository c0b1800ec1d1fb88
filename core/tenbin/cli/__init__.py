"""The `tenbin` command. Each subcommand is the function `command` of the module with its name."""

import atexit
import gc
import importlib
import io
import sys
from typing import Any

import click

from tenbin.errors import InputError, TenbinError

# The summaries stand here so that `tenbin --help` imports none of the commands.
COMMANDS = {
    "init": "Write a starter experiment.",
    "run": "Run an experiment, or resume it.",
    "resume": "Finish a run from its stored inputs.",
    "rejudge": "Judge a run's stored answers again.",
    "demo": "Run the quick demo, which needs no key.",
    "runs": "List the stored runs.",
    "compare": "Say whether B is better than A.",
    "leaderboard": "Rank all the variants of a run.",
    "diagnose": "Say whether the search or the answer is what fails.",
    "review": "Set up a blind review by people.",
    "labels": "Import and export people's labels.",
    "agreement": "Say how far the judge agrees with people.",
    "bakeoff": "Try several judges on labelled answers.",
    "gate": "Pass only if a candidate is shown not to be worse.",
    "tune": "Look for a better prompt, and test it on untouched questions.",
    "monitor": "Judge production logs, and raise an alert on a drop.",
    "export": "Write a run's answers and scores to a file.",
    "report": "Write a comparison as one HTML file.",
    "metrics": "List the metrics, with what each needs and costs.",
    "inspect": "Print a dataset or document as Tenbin reads it.",
    "generate": "Draft questions from documents.",
    "ui": "Open the dashboard, or share it.",
    "links": "List, make and revoke the links of a shared dashboard.",
    "backup": "Write the store and the library to one archive.",
    "restore": "Put a backup back.",
}


class _Commands(click.Group):
    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        # Imports make many objects and no garbage. Looking through them, as they load and again at exit,
        # is a good part of a short command's time.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
        return super().__call__(*args, **kwargs)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"tenbin.cli.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly, as `tenbin export | head` expects
        except (TenbinError, OSError) as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(2 if isinstance(error, InputError) else 1)


@click.group("tenbin", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tenbin")
def main() -> None:
    """Is prompt or RAG configuration B better than A, how sure is that, and why?"""
    # Windows would otherwise write redirected output in the local code page.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")

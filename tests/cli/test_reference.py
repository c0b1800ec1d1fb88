"""docs/cli.md is written from the commands themselves: run this module to rewrite it."""

from pathlib import Path

import click

from tenbin.cli import main

REFERENCE = Path(__file__).parents[2] / "docs" / "cli.md"
INTRODUCTION = """# The command line

Results go to standard output; progress and messages go to standard error. State lives in `$TENBIN_HOME`, by default
`.tenbin/` in the working folder.

| Exit code | Meaning |
|---|---|
| 0 | success |
| 1 | a failed gate, a monitor's alert, or work that was left unfinished or unscored |
| 2 | bad input, a wrong key or an unknown model |
| 130 | interrupted |
"""


def sections(group, parent):
    for name in group.list_commands(parent):
        command = group.get_command(parent, name)
        context = click.Context(command, parent, name, terminal_width=110, help_option_names=[])
        yield f"## {context.command_path}\n\n```text\n{command.get_help(context)}\n```\n"
        if isinstance(command, click.Group):
            yield from sections(command, context)


def reference():
    return "\n".join([INTRODUCTION, *sections(main, click.Context(main, info_name="tenbin"))])


def test_the_reference_is_current():
    assert REFERENCE.read_text("utf-8") == reference(), "Run: python -m tests.cli.test_reference"


if __name__ == "__main__":
    REFERENCE.write_text(reference(), "utf-8")

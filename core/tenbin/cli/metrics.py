"""`tenbin metrics`: list the shipped metrics."""

import json

import click

from tenbin.metrics.catalogue import ENTRIES, find_entry
from tenbin.metrics.library.entry import Entry
from tenbin.records import Need
from tenbin.report.columns import text_table

_NEEDS: dict[Need, str] = {
    "answer": "answer",
    "contexts": "passages",
    "answerable": "answerable question",
    "reference": "reference",
    "expectation": "reference",
    "gold": "gold source",
    "model": "variant's model",
}


@click.command("metrics")
@click.argument("name", required=False)
@click.option("--json", "as_json", is_flag=True, help="Print a JSON object for each metric.")
def command(name: str | None, as_json: bool) -> None:
    """List the metrics that `judge.metrics` takes, or describe NAME with its options."""
    entries = ENTRIES if name is None else {name: find_entry(name, "tenbin metrics")}
    if as_json:
        for key, entry in entries.items():
            click.echo(json.dumps({"name": key, **_facts(entry)}))
    elif name is not None:
        _describe(name, entries[name])
    else:
        rows = [
            [key, each.family, _needs(each), _scale(each), _pass(each), _cost(each)] for key, each in entries.items()
        ]
        click.echo(text_table([["METRIC", "FAMILY", "NEEDS", "SCALE", "PASS", "COST"], *rows]))
        click.echo("\n`tenbin metrics NAME` says what one measures, and gives its options.", err=True)


def _describe(name: str, entry: Entry) -> None:
    click.echo(f"{name}: {entry.summary}\n")
    options = [f"{option}: {json.dumps(default)}" for option, default in entry.defaults.items()] or ["none"]
    click.echo(
        text_table(
            [
                ["Needs", _needs(entry)],
                ["Scale", f"{_scale(entry)}; {'higher' if entry.higher_is_better else 'lower'} is better"],
                ["Pass", _pass(entry)],
                ["Cost", _cost(entry)],
                *(["" if index else "Options", option] for index, option in enumerate(options)),
            ]
        )
    )


def _facts(entry: Entry) -> dict[str, object]:
    plain = ("summary", "family", "needs", "low", "high", "higher_is_better", "pass_mark", "cost")
    extra = entry.extra and entry.extra.name
    return {field: getattr(entry, field) for field in plain} | {"options": entry.defaults, "extra": extra}


def _needs(entry: Entry) -> str:
    return ", ".join(_NEEDS[need] for need in entry.needs)


def _scale(entry: Entry) -> str:
    return f"{entry.low:g} to {entry.high:g}"


def _pass(entry: Entry) -> str:
    return "none" if entry.pass_mark is None else f"{'>=' if entry.higher_is_better else '<='} {entry.pass_mark:g}"


def _cost(entry: Entry) -> str:
    return f"{entry.cost} First: {entry.extra.command}" if entry.extra and entry.extra.missing else entry.cost

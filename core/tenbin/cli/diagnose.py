"""`tenbin diagnose`: whether the search or the answer is what fails."""

import json

import click

from tenbin.cli.options import open_run, run_option
from tenbin.report import quadrants
from tenbin.report.columns import text_table
from tenbin.store import Store
from tenbin.store.browse import questions_at
from tenbin.workflows.diagnose import GRADES, QUADRANTS, Diagnosis, VariantDiagnosis, diagnose_run

_MOST_MAPS = 2
_MOST_SUSPECTS = 10


@click.command("diagnose")
@click.argument("experiment")
@click.argument("variants", nargs=-1)
@run_option
@click.option("--json", "as_json", is_flag=True, help="Print the counts and every suspect question as JSON.")
def command(experiment: str, variants: tuple[str, ...], run_id: str | None, as_json: bool) -> None:
    """Set retrieval against answer correctness for these VARIANTS of EXPERIMENT, by default all.

    One or two variants are shown with their maps.
    """
    store = Store()
    diagnosis = diagnose_run(store, open_run(store, experiment, run_id))
    if as_json:
        click.echo(json.dumps(diagnosis.to_dict(store, variants), ensure_ascii=False))
        return
    chosen, titles = diagnosis.of(variants), quadrants.kind_titles()
    kinds = [*QUADRANTS, *quadrants.kinds_apart(chosen)]
    rows = [["", *(titles[kind] for kind in kinds)]]
    rows += [[it.variant, *(quadrants.count_text(it, kind) for kind in kinds)] for it in chosen]
    few = len(chosen) <= _MOST_MAPS
    blocks = [
        *(map(_map, chosen) if few else []),
        text_table(list(zip(*rows, strict=True)) if few else rows),
        "\n".join(quadrants.small_print(diagnosis) + [f"! {it}" for it in quadrants.caveat_lines(diagnosis, chosen)]),
        "\n".join(f"{titles[kind]}: {line}" for kind, line in quadrants.advice().items()),
        _suspects(store, diagnosis),
    ]
    click.echo("\n\n".join(filter(None, blocks)))


def _map(variant: VariantDiagnosis) -> str:
    grid = variant.grid
    rows = [[f"answer {up}", *(f"{column[up - 1]:,}" for column in grid)] for up in reversed(GRADES)]
    return f"{quadrants.finding(variant)}\n{text_table([*rows, ['retrieval', *map(str, GRADES)]])}"


def _suspects(store: Store, diagnosis: Diagnosis) -> str:
    shown = diagnosis.suspects[:_MOST_SUSPECTS]
    if not shown:
        return ""
    questions, clues = questions_at(store, diagnosis.run, [it.position for it in shown]), quadrants.clue_lines()
    lines = [f"Possible dataset faults, failed by every variant ({len(shown)} of {len(diagnosis.suspects):,}):"]
    for suspect in shown:
        question = questions[suspect.position]
        lines += [f"{question.id}: {question.question}", f"    {clues[suspect.clue]}"]
    return "\n".join(lines)

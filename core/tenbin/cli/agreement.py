"""`tenbin agreement`: a judge against people's labels."""

import json
import textwrap
from typing import Any

import click

from tenbin.cli.options import metric_option, open_run, run_option
from tenbin.report.columns import text_table
from tenbin.report.review import agreement as words
from tenbin.store import Store
from tenbin.store.labels import LEVELS
from tenbin.workflows.review.agreement import agreement
from tenbin.workflows.review.evidence import Labelled


@click.command("agreement")
@click.argument("experiment")
@metric_option
@run_option
@click.option("--judge", metavar="NAME", help="A judge whose verdicts were imported. By default, the run's.")
@click.option("--scale", type=click.Choice(list(LEVELS)), help="By default, the one with the most labels.")
@click.option("--criterion", metavar="NAME", help="One criterion of a checklist.")
@click.option("--show", type=click.IntRange(0), default=5, show_default=True, help="Disagreements to print.")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
def command(experiment: str, run_id: str | None, show: int, as_json: bool, **choices: Any) -> None:
    """Say how far the judge of EXPERIMENT agrees with the people who labelled its answers."""
    store = Store()
    found = agreement(experiment, run=open_run(store, experiment, run_id).id, store=store, **choices)
    cases = list(map(_facts, found.disagreements[:show]))
    if as_json:
        click.echo(json.dumps(found.to_dict() | {"disagreements": cases}, ensure_ascii=False))
        return
    blocks = [f"{words.task_title(found.task)}: {words.scope_line(found)}"]
    if found.n:
        tables = (words.figure_rows, words.confusion_rows, words.rater_rows)
        blocks += [*(text_table(rows(found)) for rows in tables), words.length_line(found)]
    if cases:
        blocks += [f"The largest of {len(found.disagreements):,} disagreements:", *map(_case_text, cases)]
    if others := [name for name in found.recorded_judges if name != found.judge]:
        blocks.append(f"Recorded judges, for --judge: {', '.join(others)}.")
    click.echo("\n\n".join(blocks))


def _facts(case: Labelled) -> dict[str, Any]:
    titles = words.level_titles(case.found.item.task.scale)
    return {
        "question": case.found.item.question,
        "answers": [scored.answer.text for scored in case.found.answers if scored.answer.text is not None],
        "judge": case.verdict and {"label": titles[case.verdict.level], "reason": case.verdict.reason},
        "raters": {it.rater: {"label": titles[it.value or 0], "reason": it.comment} for it in case.labels},
    }


def _case_text(facts: dict[str, Any]) -> str:
    said = [("judge", facts["judge"]), *facts["raters"].items()]
    lines = [f"Q: {facts['question']}", *(f"A: {text}" for text in facts["answers"])]
    lines += [f"{name}: {each['label']}. {each['reason']}".rstrip() for name, each in said]
    return textwrap.indent("\n".join(lines), "  ")

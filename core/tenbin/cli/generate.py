"""`tenbin generate`: draft a dataset from documents."""

import sys
from pathlib import Path

import click

from tenbin.cli.running import estimate_option, limit_options, progress_bars
from tenbin.models.gateway import Limits
from tenbin.report.datasets import check_output, generation_lines, redrafting_note, save_output, write_questions
from tenbin.report.summary import estimate_summary
from tenbin.store import Store
from tenbin.workflows.generate import MAX_QUESTIONS, estimate_generation, generate_questions, read_order

_PATH = click.Path(path_type=Path)


@click.command("generate")
@click.argument("documents", type=_PATH)
@click.option("--model", required=True, help="The model that writes, such as openai:gpt-4o-mini. None is implied.")
@click.option(
    "-n", "--count", type=click.IntRange(1, MAX_QUESTIONS), default=20, show_default=True, help="How many questions."
)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="A .csv, .xlsx, .jsonl or .parquet file. By default, JSON Lines on standard output.",
)
@click.option("--force", is_flag=True, help="Replace the output file if it exists.")
@click.option("--existing", type=_PATH, multiple=True, metavar="FILE", help="A dataset whose questions not to repeat.")
@click.option("--seed", type=int, default=0, show_default=True, help="Another seed asks about other places.")
@estimate_option
@limit_options
def command(
    documents: Path,
    model: str,
    count: int,
    output: Path | None,
    force: bool,
    existing: tuple[Path, ...],
    seed: int,
    estimate: bool,
    budget: float | None,
    concurrency: int | None,
) -> None:
    """Draft questions, with references, gold sources and evidence, from DOCUMENTS: a folder or one file."""
    store, output = Store(), None if output == Path("-") else output
    if output and not estimate:
        check_output(output, documents, existing, overwrite=force)
    with progress_bars() as progress:
        order = read_order(store, documents, model, count, seed, existing, progress)
        if estimate:
            click.echo(f"{estimate_summary(estimate_generation(store, order))}\n{redrafting_note(count)}")
            return
        generation = generate_questions(store, order, Limits(budget, concurrency), progress=progress)
    click.echo("\n".join(generation_lines(generation)), err=True)
    if not output:
        write_questions(sys.stdout.buffer, "jsonl", generation.questions)
    elif generation.questions:
        save_output(output, generation.questions, documents, overwrite=force)
        click.echo(f"Wrote {output}. Its rows are marked model-written: read them before you rely on them.", err=True)
    if generation.shortfall:
        sys.exit(1)

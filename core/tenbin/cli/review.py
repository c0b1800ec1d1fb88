"""`tenbin review`: set up blind reviews, and send them out as sheets."""

from pathlib import Path

import click

from tenbin.cli.options import run_option
from tenbin.config import read_text
from tenbin.errors import InputError
from tenbin.files import replacing
from tenbin.report.columns import text_table
from tenbin.report.i18n import speaking
from tenbin.report.review.labels import SHEET_FORMATS, write_sheet
from tenbin.report.tables import format_of
from tenbin.store import Store
from tenbin.store.labels import LEVELS, Review, Scale, delete_review, get_review, list_reviews, review_labels
from tenbin.text import LANGUAGES, Language
from tenbin.workflows.review.drawing import DEFAULT_SIZE, create_review, extend_review
from tenbin.workflows.review.rating import item_count, tallies


@click.group("review")
def command() -> None:
    """Set up blind reviews by people. Their sheets come back through `tenbin labels import`."""


@command.command("create")
@click.argument("experiment")
@click.option("--variant", "variants", multiple=True, metavar="NAME", help="Repeat it. By default, the top three.")
@click.option("--metric", "metrics", multiple=True, metavar="NAME", help="Repeat it. By default, the first judged one.")
@click.option("--size", type=int, default=DEFAULT_SIZE, show_default=True, help="The number of questions to draw.")
@click.option("--scale", type=click.Choice(list(LEVELS)), help="By default, the metric's own.")
@click.option("--guideline", type=click.Path(path_type=Path), help="A text file. By default, the rubric.")
@click.option("--seed", type=int, help="Gives the same draw again. By default, a new one.")
@run_option
def create(
    experiment: str,
    variants: tuple[str, ...],
    metrics: tuple[str, ...],
    size: int,
    scale: Scale | None,
    guideline: Path | None,
    seed: int | None,
    run_id: str | None,
) -> None:
    """Draw questions from a run of EXPERIMENT, and print the review's id."""
    text = read_text(guideline) if guideline else None
    review = create_review(
        experiment, variants=variants, metrics=metrics, size=size, scale=scale, guideline=text, seed=seed, run=run_id
    )
    click.echo(review.id)
    _describe(review)


@command.command("extend")
@click.argument("review")
@click.argument("questions", type=int)
def extend(review: str, questions: int) -> None:
    """Draw QUESTIONS more for REVIEW."""
    _describe(extend_review(Store(), review, questions))


@command.command("delete")
@click.argument("review")
def delete(review: str) -> None:
    """Delete REVIEW. Its labels still count toward agreement, but no longer correct a comparison."""
    store = Store()
    delete_review(store, get_review(store, review).id)


@command.command("list")
def list_command() -> None:
    """List the reviews, with each rater's progress."""
    store = Store()
    rows = [["REVIEW", "EXPERIMENT", "RUN", "VARIANTS", "QUESTIONS", "ITEMS", "LABELLED"]]
    for review in list_reviews(store):
        done = ", ".join(f"{name} {it.labelled}" for name, it in tallies(review_labels(store, review.id)).items())
        counts = map(str, (len(review.positions), item_count(review)))
        rows.append([review.id, review.experiment, review.run, ", ".join(review.variants), *counts, done or "-"])
    if rows[1:]:
        click.echo(text_table(rows))
    else:
        click.echo("There are no reviews yet. Start one with `tenbin review create EXPERIMENT`.", err=True)


@command.command("sheet")
@click.argument("review")
@click.option("--rater", required=True, metavar="NAME", help="Each rater's sheet has its own order.")
@click.option("-o", "--output", required=True, type=click.Path(dir_okay=False, path_type=Path), help=".xlsx or .csv")
@click.option("--lang", type=click.Choice(LANGUAGES), default="en", help="Of the headings.")
def sheet(review: str, rater: str, output: Path, lang: Language) -> None:
    """Write REVIEW as a blind, shuffled sheet for one rater to fill in."""
    store, format = Store(), format_of(output)
    if format not in SHEET_FORMATS:
        raise InputError("A sheet is an .xlsx or .csv file.")
    if output.is_file():
        raise InputError("{path} exists, and may hold someone's labels. Choose another name.", path=output)
    with speaking(lang), replacing(output) as file:
        write_sheet(store, get_review(store, review), rater, file, format)
    click.echo(f"Wrote {output}.", err=True)


def _describe(review: Review) -> None:
    click.echo(
        f"{len(review.positions):,} questions, {item_count(review):,} items for each rater. They label on the Rate "
        f"page of `tenbin ui`, or in a sheet: `tenbin review sheet {review.id} --rater NAME -o sheet.xlsx`.",
        err=True,
    )

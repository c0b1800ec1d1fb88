"""`tenbin report`: a comparison as one HTML file."""

from pathlib import Path

import click

from tenbin.cli.options import metric_option, open_baseline, open_run, run_a_option, run_option
from tenbin.report.document import file_stem
from tenbin.report.files import report_in, write_report
from tenbin.store import Store
from tenbin.text import Language
from tenbin.workflows.compare import Side, compare_sides


@click.command("report")
@click.argument("experiment")
@click.argument("a")
@click.argument("b")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    help="By default, EXPERIMENT-A-B.html. `-` is standard output.",
)
@metric_option
@run_option
@run_a_option
@click.option("--by", metavar="COLUMN", help="The dataset column to break the result down by. By default, category.")
@click.option("--lang", type=click.Choice(["en", "ja"]), default="en", show_default=True, help="The report's language.")
def command(
    experiment: str,
    a: str,
    b: str,
    output: Path | None,
    metric: str | None,
    run_id: str | None,
    run_a: str | None,
    by: str | None,
    lang: Language,
) -> None:
    """Write the comparison of variants A and B of EXPERIMENT as one HTML file that opens offline."""
    store = Store()
    run = open_run(store, experiment, run_id)
    side_a = Side(open_baseline(store, run, run_a), a)
    comparison = compare_sides(store, side_a, Side(run, b), run.spec.metric(metric).name)
    if output == Path("-"):
        click.echo(report_in(lang, comparison, by))
        return
    output = output or Path(f"{file_stem(run.experiment, a, b)}.html")
    write_report(comparison, output, by=by, lang=lang)
    click.echo(f"Wrote {output}.", err=True)

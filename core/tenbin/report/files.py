"""A run's export and a comparison's report as files."""

from pathlib import Path
from typing import TYPE_CHECKING

from tenbin.files import replacing
from tenbin.report.export import export_run
from tenbin.report.i18n import speaking
from tenbin.report.tables import format_of
from tenbin.store import Store, find_run
from tenbin.text import Language

if TYPE_CHECKING:
    from tenbin.workflows.compare import Comparison


def export(experiment: str, output: str | Path, *, format: str | None = None, run: str | None = None) -> None:
    """Write a row for each answer: as jsonl, csv, xlsx or parquet, by default as the output's extension says."""
    store, path = Store(), Path(output)
    found, format = find_run(store, experiment, run), format or format_of(path)
    with replacing(path) as file:
        export_run(store, found, file, format)


def write_report(comparison: "Comparison", output: str | Path, *, by: str | None = None, lang: Language = "en") -> None:
    """Write a comparison as one HTML file that opens offline."""
    document = report_in(lang, comparison, by)
    with replacing(Path(output)) as file:
        file.write(document.encode())


def report_in(lang: Language, comparison: "Comparison", by: str | None) -> str:
    from tenbin.report.document import report_html

    with speaking(lang):
        return report_html(comparison.store or Store(), comparison, by)

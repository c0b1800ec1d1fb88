"""Labels and reviews as files and in words."""

from datetime import UTC, datetime
from typing import BinaryIO

from tenbin.report.i18n import language, t
from tenbin.report.tables import write_table
from tenbin.store import Store
from tenbin.store.labels import Review, label_history
from tenbin.workflows.review.importing import Imported
from tenbin.workflows.review.sheets import sheet_rows

SHEET_FORMATS = ("xlsx", "csv")

_SHOWN = ("history", "question", "reference", "contexts", "answer", "sides")
_HISTORY = dict.fromkeys(("time", "rater", "metric", "criterion", "scale"), str)
_HISTORY_COLUMNS = _HISTORY | {"label": int, "by_judge": bool} | dict.fromkeys(("comment", "review", *_SHOWN), str)


def write_sheet(store: Store, review: Review, rater: str, file: BinaryIO, format: str) -> None:
    rows = sheet_rows(store, review, rater, language.get())
    write_table(file, format, dict.fromkeys(rows[0], str), rows, wrap=True)


def write_history(store: Store, file: BinaryIO, format: str) -> None:
    """Every label ever given, oldest first. An empty one is a skip."""
    rows = (
        {"time": datetime.fromtimestamp(time, UTC).isoformat(timespec="seconds"), "rater": label.rater}
        | item.task.model_dump()
        | {"label": label.value, "by_judge": label.by_judge, "comment": label.comment, "review": label.review}
        | dict.fromkeys(_SHOWN)
        | item.texts
        | {"sides": item.sides or None}
        for time, label, item in label_history(store)
    )
    write_table(file, format, _HISTORY_COLUMNS, rows)


def imported_line(imported: Imported) -> str:
    parts = [t("Labels imported: {n:,}, from {raters}.", n=imported.labels, raters=", ".join(imported.raters))]
    if imported.skipped:
        parts.append(t("Blank rows before a filled one count as skipped: {n:,}.", n=imported.skipped))
    if rows := imported.unmatched:
        listed = ", ".join(map(str, rows[:10])) + (", …" if rows[10:] else "")
        parts.append(t("Rows that match no answer were left out ({n:,}): {rows}.", n=len(rows), rows=listed))
    return " ".join(parts)

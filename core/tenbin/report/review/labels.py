"""Labels and reviews as files and in words."""

from datetime import UTC, datetime
from typing import BinaryIO

from tenbin.errors import InputError
from tenbin.report.i18n import language, t
from tenbin.report.review.agreement import task_title
from tenbin.report.tables import write_table
from tenbin.store import Store
from tenbin.store.labels import Review, label_history, load_items
from tenbin.workflows.review.importing import Imported
from tenbin.workflows.review.rating import open_cards, rater_name
from tenbin.workflows.review.sheets import HEADINGS

SHEET_FORMATS = ("xlsx", "csv")

_SHOWN = ("history", "question", "reference", "contexts", "answer", "sides")
_HISTORY = dict.fromkeys(("time", "rater", "metric", "criterion", "scale"), str)
_HISTORY_COLUMNS = _HISTORY | {"label": int, "by_judge": bool} | dict.fromkeys(("comment", "review", *_SHOWN), str)


def write_sheet(store: Store, review: Review, rater: str, file: BinaryIO, format: str) -> None:
    """What one rater has yet to label, as blind and shuffled as on the page."""
    rater = rater_name(rater)
    if not (cards := open_cards(store, review, rater)):
        raise InputError("{rater} has labelled every item. Draw more questions for a new sheet.", rater=rater)
    items = load_items(store, [card.item for card in cards])
    hints = {"1-5": t("1 to 5"), "yes-no": t("yes or no"), "preference": t("the better one: 1, 2 or same")}
    firsts = {card.task: card for card in reversed(cards)}
    rows = []
    for card in cards:
        item = items[card.item]
        sides = {f"{name} {number}": side[name] for number, side in enumerate(card.sides(item), 1) for name in side}
        asked = f"{task_title(card.task)} ({hints[card.task.scale]})"
        # In full on every row, it would make each row as tall as the screen.
        guideline = card.guideline if card is firsts[card.task] else card.guideline.strip().partition("\n")[0]
        own = {"task": asked, "label": "", "comment": "", "guideline": guideline, "rater": rater, "item": card.id}
        rows.append(item.texts | sides | own)
    used = {
        japanese if language.get() == "ja" else name: name
        for name, japanese in HEADINGS.items()
        if any(name in row for row in rows)
    }
    cells = ({heading: row.get(name, "") for heading, name in used.items()} for row in rows)
    write_table(file, format, dict.fromkeys(used, str), cells, wrap=True)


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

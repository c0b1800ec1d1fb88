"""One question with its answers side by side."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from markupsafe import Markup

from tenbin.records import Cell, MetricInfo, Question
from tenbin.report.diff import Piece, mark_differences
from tenbin.report.markup import render


@dataclass(frozen=True)
class Column:
    name: str
    cells: Sequence[Cell]  # one for each repeat; none where the question is not yet answered
    letter: Literal["a", "b"] | None = None  # which of the two colours it wears


def card_html(
    question: Question,
    columns: Sequence[Column],
    metrics: Sequence[MetricInfo],
    outcome: str | None = None,
    notes: Sequence[str] = (),
    *,
    unfolded: bool = False,
) -> Markup:
    """The first metric's reason is in view and the others fold away. `outcome` is a key of `selection.outcomes`."""
    repeats = sorted({cell.repeat for column in columns for cell in column.cells}) or [0]
    by_repeat = [{cell.repeat: cell for cell in column.cells} for column in columns]
    rows = []
    for repeat in repeats:
        cells = [found.get(repeat) for found in by_repeat]
        rows.append((repeat + 1, list(zip(columns, cells, _answers(cells), strict=True))))
    names = [column.name for column in columns]
    return render(
        "card",
        question=question,
        names=names,
        rows=rows,
        metrics=metrics,
        outcome=outcome,
        notes=notes,
        unfolded=unfolded,
    )


def _answers(cells: Sequence[Cell | None]) -> Sequence[list[Piece]]:
    texts = [(cell and cell.answer.text) or "" for cell in cells]
    if len(texts) == 2 and all(texts):
        return mark_differences(*texts)
    return [[Piece(text, False)] if text else [] for text in texts]

"""A comparison as one HTML file that opens offline."""

import re
from datetime import datetime
from itertools import islice

from markupsafe import Markup

from tenbin.errors import unknown_name
from tenbin.report import panels
from tenbin.report.figures import distribution_figure, level_figure, outcome_figure
from tenbin.report.findings import criteria_html, criteria_note
from tenbin.report.i18n import language
from tenbin.report.markup import render, stylesheet
from tenbin.report.names import column_title, outcome_titles, short_names, side_names
from tenbin.report.selection import Bins, group_rows, outcomes, parts, reading_order
from tenbin.report.theme import CHART_CONFIG
from tenbin.report.verdict import supporting_lines
from tenbin.store import Store
from tenbin.store.browse import column_names
from tenbin.workflows.compare import Comparison

# More would make a file too large to send. The report says what it leaves out.
MOST_QUESTIONS = 500
MOST_GROUPS = 20


def report_html(store: Store, comparison: Comparison, by: str | None = None) -> str:
    """In the current language. `by` is the dataset column to break the result down by; by default, the category."""
    from plotly.offline import get_plotlyjs

    columns = column_names(store, comparison.b.side.run)
    if by is not None and by not in columns:
        raise unknown_name("--by", by, columns)
    by = by or ("category" if "category" in columns else None)
    members = group_rows(store, comparison, by) if by else {}
    groups = parts(comparison, dict(islice(members.items(), MOST_GROUPS)))
    figures = {
        "level": level_figure({"": comparison}),
        "outcome": outcome_figure({"": comparison}),
        "distribution": distribution_figure(comparison, Bins.of(comparison)),
    }
    if groups:
        figures |= {"group-level": level_figure(groups), "group-outcome": outcome_figure(groups)}
    return render(
        "report",
        language=language.get(),
        made=f"{datetime.now().astimezone():%Y-%m-%d %H:%M %Z}",
        comparison=comparison,
        names=side_names(comparison),
        verdict=panels.verdict_html(comparison, next(iter(panels.decisions_on(store, comparison)), None)),
        summary=panels.summary_html(comparison),
        lines=supporting_lines(comparison),
        criteria=criteria_html(comparison.findings, side_names(comparison)),
        criteria_note=criteria_note(),
        differences=panels.differences_html(comparison),
        groups=by and groups and panels.groups_html(column_title(by), groups),
        more_groups=max(0, len(members) - MOST_GROUPS),
        sections=_sections(store, comparison),
        figures={name: figure.to_dict() for name, figure in figures.items()},
        config=CHART_CONFIG,
        stylesheet=stylesheet(),
        plotly=Markup(get_plotlyjs()),
    )


def file_stem(*names: str) -> str:
    """A file name, without its extension, that any system accepts."""
    return re.sub(r"\W+", "-", "-".join(names))[:70].strip("-") or "tenbin"


def _sections(store: Store, comparison: Comparison) -> list[tuple[str, int, list[Markup]]]:
    """Each outcome's title, number of questions and cards. Questions with a note are never left out."""
    notes = panels.notes_by_row(store, comparison)
    order = reading_order(comparison).tolist()
    rows = order[:MOST_QUESTIONS] + [row for row in order[MOST_QUESTIONS:] if row in notes]
    cards = dict(zip(rows, panels.cards_html(store, comparison, rows, notes), strict=True))
    titles = outcome_titles(short_names(*side_names(comparison))[1])
    return [
        (titles[outcome], int(members.sum()), [card for row, card in cards.items() if members[row]])
        for outcome, members in outcomes(comparison).items()
        if members.any()
    ]

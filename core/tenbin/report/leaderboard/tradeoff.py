"""Quality against cost, or against time."""

from typing import TYPE_CHECKING, Any, Literal

from markupsafe import Markup

from tenbin.analysis.ranking import frontier
from tenbin.report.i18n import t
from tenbin.report.leaderboard.standings import standing_title
from tenbin.report.markup import render
from tenbin.report.names import format_cost, format_seconds, is_share, level_text, level_title
from tenbin.report.theme import ACCENT, INK, LINE, NEUTRAL, chart_text, new_figure
from tenbin.workflows.leaderboard import Entry, Leaderboard
from tenbin.workflows.sides import direction

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

Expense = Literal["cost", "latency"]
_MOST_LISTED = 8
_MOST_NUMBERED = 30


def expenses(board: Leaderboard, expense: Expense) -> dict[Entry, float]:
    """For an answer. A variant whose figure is unknown is absent."""
    figures = {entry: getattr(entry.result, expense) for entry in board.entries if entry.result}
    return {entry: figure for entry, figure in figures.items() if figure is not None}


def expense_text(value: float, expense: Expense) -> str:
    return format_cost(value) if expense == "cost" else format_seconds(value)


def bargain_line(board: Leaderboard, expense: Expense) -> str | None:
    """The cheapest of the variants that may be the best, where that is a choice."""
    known = expenses(board, expense)
    rivals = {entry: value for entry, value in known.items() if entry.standing == "contender"}
    if len(set(rivals.values())) < 2:
        return None
    entry = min(rivals, key=rivals.__getitem__)
    values = {"name": entry.variant, "value": expense_text(rivals[entry], expense)}
    if expense == "cost":
        return t("Of those drawn that could be the best, {name} is the cheapest: {value} an answer.", **values)
    return t("Of those drawn that could be the best, {name} is the fastest: {value} an answer.", **values)


def frontier_html(board: Leaderboard, expense: Expense) -> Markup:
    """The variants on the chart's line, the highest ranked first."""
    known = expenses(board, expense)
    rows = [
        [
            f"{entry.rank}.\N{NO-BREAK SPACE}{entry.variant}",
            level_text(entry.level.value, board.info),
            expense_text(known[entry], expense),
        ]
        for entry in _efficient(board, expense)[::-1][:_MOST_LISTED]
        if entry.level
    ]
    return render("table", header=[t("Best value (on the line)"), "", ""], rows=rows)


def _efficient(board: Leaderboard, expense: Expense) -> list[Entry]:
    """The ranked variants that nothing cheaper matches, cheapest first."""
    known = expenses(board, expense)
    merits = {entry: direction(board.info) * entry.level.value for entry in known if entry.rank and entry.level}
    ranked = list(merits)
    return [ranked[index] for index in frontier([known[entry] for entry in ranked], list(merits.values()))]


def tradeoff_figure(board: Leaderboard, expense: Expense) -> "Figure":
    """A point for each variant in `expenses`, which must not be empty. A click gives its place in `entries`."""
    known = expenses(board, expense)
    levels = {entry: entry.level for entry in known if entry.level}
    scale = 1000 if expense == "cost" else 1
    efficient = _efficient(board, expense)
    few = len(known) <= _MOST_NUMBERED
    numbered = set(known if few else efficient)
    places = {entry: place for place, entry in enumerate(board.entries)}

    def points(entries: list[Entry]) -> dict[str, Any]:
        return {
            "type": "scatter",
            "x": [known[it] * scale for it in entries],
            "y": [levels[it].value for it in entries],
        }

    line = {"color": LINE, "width": 1, "shape": "hv"}
    traces = []
    if len(efficient) > 1:
        traces.append(points(efficient) | {"mode": "lines", "line": line, "hoverinfo": "skip", "showlegend": False})
    for standing in dict.fromkeys(entry.standing for entry in reversed(known)):
        entries = [entry for entry in known if entry.standing == standing]
        colour = ACCENT if standing in ("best", "contender", "finalist", "alone") else NEUTRAL
        traces.append(
            points(entries)
            | {
                "mode": "markers+text",
                "name": standing_title(entries[0]),
                "showlegend": standing != "alone",
                "marker": {
                    "color": colour,
                    "size": [22 if it in numbered else 9 for it in entries],
                    "opacity": 1,
                    "line": {"width": 0 if standing != "partial" else 2},
                    "symbol": "circle-open" if standing == "partial" else "circle",
                },
                "error_y": {
                    "visible": few,
                    "array": [levels[it].ci[1] - levels[it].value for it in entries],
                    "arrayminus": [levels[it].value - levels[it].ci[0] for it in entries],
                    "thickness": 0.5,
                    "width": 0,
                },
                "text": [str(it.rank or "") if it in numbered else "" for it in entries],
                "textfont": {"color": INK, "size": 13},
                "cliponaxis": False,
                "hoverinfo": "text",
                "hovertext": [
                    f"{chart_text(it.variant, 80)}<br>"
                    + chart_text(f"{level_text(levels[it].value, board.info)} · {expense_text(known[it], expense)}")
                    for it in entries
                ],
                "customdata": [{"place": places[it]} for it in entries],
            }
        )
    by_rate = board.info.pass_mark is not None
    reach = max(known.values()) * scale or 1
    target = {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "y0": board.target, "y1": board.target}
    target |= {"line": {"color": LINE, "dash": "dot"}, "label": {"text": t("target"), "textposition": "end"}}
    return new_figure(
        *traces,
        height=320,
        xaxis={
            "title": t("US dollars for 1,000 answers") if expense == "cost" else t("Median seconds for an answer"),
            "range": [-0.03 * reach, 1.05 * reach],
        },
        yaxis={"title": level_title(board.info), "tickformat": ".0%" if is_share(board.info) else ""},
        legend={"traceorder": "reversed"},
        shapes=[] if by_rate or board.target is None else [target],  # a target is a mean, not a rate
    )

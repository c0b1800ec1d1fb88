"""The charts of a comparison, for the page and the report. A point's `customdata` names its questions."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from tenbin.report.columns import width_of
from tenbin.report.i18n import t
from tenbin.report.names import (
    group_title,
    is_share,
    level_interval_text,
    level_text,
    outcome_titles,
    short_names,
    side_names,
)
from tenbin.report.selection import Bins
from tenbin.report.theme import COLOUR_A, COLOUR_B, INK, LINE, NEUTRAL, chart_text, new_figure
from tenbin.workflows.compare import Comparison

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

COLOURS = {"a": COLOUR_A, "b": COLOUR_B}
# A question wears the colour of the side that it favours.
_OUTCOME_COLOURS = {"worse": COLOUR_A, "same": NEUTRAL, "better": COLOUR_B}
_LABEL_WIDTH = 20  # Latin letters


def level_figure(groups: Mapping[str, Comparison]) -> "Figure":
    """A's and B's pass rate, or mean, with intervals, in each group. A click gives {"group", "side"}."""
    first = next(iter(groups.values()))
    info = first.info
    floor = 0 if info.pass_mark is not None or not np.isfinite(info.low) else info.low
    traces, values = [], []
    for letter, bar in _side_bars(first).items():
        levels = [getattr(group, letter).level for group in groups.values()]
        traces.append(
            bar
            | {
                "orientation": "h",
                "base": floor,
                "x": [each.value - floor for each in levels],
                "y": list(range(len(groups))),
                "error_x": {
                    "array": [each.ci[1] - each.value for each in levels],
                    "arrayminus": [each.value - each.ci[0] for each in levels],
                    "color": LINE,
                    "thickness": 1.5,
                },
                "hovertext": [level_interval_text(each, info) for each in levels],
                "customdata": [{"group": label, "side": letter} for label in groups],
            }
        )
        # Beside the chart, where no interval runs through them.
        beside = {"xref": "paper", "x": 1, "xanchor": "left", "xshift": 4, "showarrow": False, "font": {"size": 14}}
        offset = -0.2 if letter == "a" else 0.2
        values += [beside | {"y": row + offset, "text": level_text(it.value, info)} for row, it in enumerate(levels)]
    if is_share(info):
        scale: dict[str, Any] = {"range": [0, 1.02], "tickformat": ".0%"}
    else:
        scale = {"range": [info.low, info.high]} if np.isfinite(info.high - info.low) else {}
    target = first.b.target if info.pass_mark is None else None  # a target is a mean, not a rate
    return new_figure(
        *traces,
        **_rows(groups),
        xaxis=scale | {"showgrid": True},
        annotations=values,
        margin={"r": 56},
        bargap=0.2,
        bargroupgap=0.12,
        shapes=[] if target is None else [_mark(target, t("target"))],
    )


def outcome_figure(groups: Mapping[str, Comparison]) -> "Figure":
    """How many questions got worse, stayed and got better, in each group. A click gives {"group", "show"}."""
    titles = outcome_titles(short_names(*side_names(next(iter(groups.values()))))[1])
    traces = []
    for outcome, colour in _OUTCOME_COLOURS.items():
        counts = [getattr(group, outcome) for group in groups.values()]
        title = chart_text(titles[outcome])
        traces.append(
            {
                "type": "bar",
                "orientation": "h",
                "name": title,
                "marker": {"color": colour},
                "x": [count / group.n for count, group in zip(counts, groups.values(), strict=True)],
                "y": list(range(len(groups))),
                "text": [f"{count:,}" if count else "" for count in counts],
                "textposition": "inside",
                "insidetextanchor": "middle",
                "textangle": 0,
                "textfont": {"color": INK},
                "hoverinfo": "text",
                "hovertext": [f"{title}: {count:,}" for count in counts],
                "customdata": [{"group": label, "show": outcome} for label in groups],
            }
        )
    return new_figure(
        *traces,
        **_rows(groups),
        barmode="stack",
        bargap=0.45,
        legend={"traceorder": "normal"},
        xaxis={"range": [0, 1.02], "tickformat": ".0%"},
    )


def distribution_figure(comparison: Comparison, bins: Bins) -> "Figure":
    """How many answers got each score. A click gives {"score": "SIDE-STEP"}."""
    traces: list[dict[str, Any]] = []
    for letter, bar in _side_bars(comparison).items():
        steps = bins.place(comparison, getattr(comparison, letter).scores)
        counts = np.bincount(steps[steps >= 0], minlength=len(bins.labels)).tolist()
        traces.append(
            bar
            | {
                "x": bins.centres.tolist(),
                "y": counts,
                "text": [f"{count:,}" if count else "" for count in counts],
                "textposition": "outside",
                "cliponaxis": False,
                "hovertext": [
                    t("Score {score}: {n:,} answers", score=label, n=count)
                    for label, count in zip(bins.labels, counts, strict=True)
                ],
                "customdata": [{"score": f"{letter}-{step}"} for step in range(len(counts))],
            }
        )
    mark = comparison.info.pass_mark
    if mark is not None and bins.graded:  # the line goes between the last grade that fails and the first that passes
        mark = np.ceil(mark) - 0.5 if comparison.info.higher_is_better else np.floor(mark) + 0.5
    return new_figure(
        *traces,
        height=240,
        bargap=0.25,
        xaxis={
            "tickvals": (bins.centres if bins.graded else bins.edges).tolist(),
            "range": bins.edges[[0, -1]].tolist(),
            "showgrid": False,
        },
        yaxis={"visible": False, "range": [0, 1.25 * max(max(trace["y"]) for trace in traces)]},
        shapes=[] if mark is None else [_mark(mark, t("pass mark"))],
    )


def _side_bars(comparison: Comparison) -> dict[str, dict[str, Any]]:
    return {
        letter: {"type": "bar", "name": chart_text(name), "marker": {"color": COLOURS[letter]}, "hoverinfo": "text"}
        for letter, name in zip(COLOURS, short_names(*side_names(comparison)), strict=True)
    }


def _group_label(label: str) -> str:
    """Cut to a width that leaves room for the bars. The table below them has it in full."""
    title = group_title(label)
    return chart_text(title, _LABEL_WIDTH * len(title) // width_of(title))


def _rows(groups: Mapping[str, Comparison]) -> dict[str, Any]:
    """The layout of a chart with a row for each group. Rows go by number, so that no label is read as a date."""
    labels = [f"{_group_label(label)} ({group.n:,})" for label, group in groups.items()]
    axis = {"tickvals": list(range(len(groups))), "ticktext": labels, "range": [len(groups) - 0.5, -0.5]}
    return {
        "height": 80 + 64 * len(groups) if len(groups) > 1 else 140,
        "yaxis": axis | {"showgrid": False, "ticklabelstandoff": 6, "showticklabels": list(groups) != [""]},
    }


def _mark(x: float, label: str) -> dict[str, Any]:
    return {
        "type": "line",
        "x0": x,
        "x1": x,
        "yref": "paper",
        "y0": 0,
        "y1": 1,
        "line": {"color": LINE, "dash": "dot", "width": 1.5},
        "label": {"text": label, "textposition": "end", "textangle": 0, "xanchor": "right", "yanchor": "top"},
    }

"""The charts of the Agreement page."""

from typing import TYPE_CHECKING

from tenbin.report.i18n import t
from tenbin.report.review.agreement import level_titles
from tenbin.report.theme import ACCENT, INK, chart_text, new_figure
from tenbin.workflows.review.agreement import Agreement

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

# Purple where the judge is lower, red where it is higher: blue and orange belong to A and B.
_STEPS = {-4: "#7A64D8", -3: "#8C7AE6", -2: "#A99BEE", -1: "#CFC7F6", 0: "#7FCBC2"}
_STEPS |= {1: "#F6C4BF", 2: "#EF9A93", 3: "#E9776F", 4: "#E5534B"}


def difference_figure(found: Agreement) -> "Figure":
    """For each rater, the shares of judge minus rater."""
    shares = [own.differences for own in found.by_rater.values()]
    traces = [
        {
            "type": "bar",
            "orientation": "h",
            "name": f"{step:+d}".replace("-", "−") if step else t("Exact"),
            "x": [each[step] for each in shares],
            "y": list(range(len(shares))),
            "marker": {"color": _STEPS[step]},
            "text": [f"{each[step]:.0%}" if each[step] >= 0.06 else "" for each in shares],
            "textposition": "inside",
            "insidetextanchor": "middle",
            "textangle": 0,
            "textfont": {"color": INK},
            "hovertemplate": "%{x:.1%}",
        }
        for step in shares[0]
        if any(each[step] for each in shares)
    ]
    names = [chart_text(rater, 24) + " " for rater in found.by_rater]
    return new_figure(
        *traces,
        height=90 + 44 * len(shares),
        barmode="stack",
        showlegend=True,
        legend={"traceorder": "normal"},
        xaxis={"range": [0, 1], "tickformat": ".0%"},
        yaxis={"tickvals": list(range(len(names))), "ticktext": names, "autorange": "reversed", "showgrid": False},
    )


def confusion_figure(found: Agreement) -> "Figure":
    titles = [level_titles(found.task.scale)[level] for level in found.levels]
    axis = {"tickvals": list(range(len(titles))), "ticktext": titles, "showgrid": False}
    cells = {
        "type": "heatmap",
        "z": found.grades.table.tolist(),
        "zmin": 0,
        "colorscale": [[0, "rgba(128, 128, 128, 0.15)"], [1, ACCENT]],
        "opacity": 0.6,
        "showscale": False,
        "hoverinfo": "skip",
        "xgap": 3,
        "ygap": 3,
    }
    # As annotations, the counts take the theme's text colour. A heat map's own text is dark on the dark theme.
    counts = [
        {"x": column, "y": row, "text": f"{count:g}", "showarrow": False, "font": {"size": 16}}
        for row, line in enumerate(found.grades.table)
        for column, count in enumerate(line)
    ]
    return new_figure(
        cells,
        annotations=counts,
        height=300,
        xaxis=axis | {"title": {"text": t("Judge")}},
        yaxis=axis | {"title": {"text": t("People")}, "autorange": "reversed"},
    )

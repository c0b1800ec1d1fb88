"""One look for every chart. The colours read on light and dark alike; text and grid take the page's own."""

import html
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

# Blue and orange stay apart in every common kind of colour blindness.
COLOUR_A = "#4A9FE0"
COLOUR_B = "#E69F00"
NEUTRAL = "#A3ABB7"
ACCENT = "#1A9C8F"  # for what is neither A nor B
INK = "#1B2430"  # for text on any of these
LINE = "#7C8593"

CHART_CONFIG = {"displayModeBar": False, "responsive": True}


def new_figure(*traces: Any, height: int = 280, **layout: Any) -> "Figure":
    """A figure in the theme. `layout` takes Plotly's layout keys. Users' text goes through `chart_text`."""
    from plotly.graph_objects import Figure

    font = {"size": 14}
    axis = {
        "tickfont": font,
        "fixedrange": True,
        "automargin": True,
        "zeroline": False,
        "gridcolor": "rgba(128,136,148,0.2)",
    }
    base = {
        "template": {"layout": {"hovermode": "closest"}},
        "height": height,
        "margin": {"l": 16, "r": 24, "t": 8, "b": 8},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "colorway": [ACCENT, "#CC79A7", NEUTRAL, "#8C7AE6", "#D55E00"],
        "font": font,
        "legend": {
            "orientation": "h",
            "x": 0,
            "y": 1,
            "yanchor": "bottom",
            "itemclick": False,
            "itemdoubleclick": False,
            "font": font,
        },
        "xaxis": axis,
        "yaxis": axis,
    }
    figure = Figure(list(traces), base)
    return figure.update_layout(**layout) if layout else figure


def chart_text(text: str, limit: int | None = None) -> str:
    """Text that Plotly shows as typed, cut to `limit` characters. It would read tags, `$` and `%{` otherwise."""
    if limit and len(text) > limit:
        text = f"{text[: limit // 2]}…{text[-(limit // 2) :]}"  # the names in a sweep differ at their ends
    # Streamlit swaps some "#0000NN" for its own colours, anywhere in a figure.
    return html.escape(text, quote=False).translate({ord(sign): f"&#{ord(sign)};" for sign in "$%#"})

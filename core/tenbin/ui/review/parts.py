"""What the people pages share."""

from collections.abc import Sequence
from pathlib import Path

import streamlit as st
from markupsafe import Markup

from tenbin.records import MetricInfo
from tenbin.report.i18n import t
from tenbin.report.markup import render
from tenbin.report.names import metric_title
from tenbin.report.review.agreement import Rows
from tenbin.store import Run
from tenbin.ui.display import empty_state, html
from tenbin.ui.url import pick
from tenbin.workflows.review.items import reviewable


def add_style() -> None:
    st.html(Path(__file__).with_name("style.css"))


def text_titles() -> dict[str, str]:
    return {
        "question": t("Question"),
        "reference": t("Reference answer"),
        "contexts": t("Passages"),
        "answer": t("Answer"),
    }


def item_html(texts: dict[str, str], sides: Sequence[dict[str, str]]) -> Markup:
    return render("item", texts=texts, sides=sides, titles={"history": t("Conversation so far"), **text_titles()})


def table(rows: Rows) -> None:
    html(Markup('<div class="tb-wrapping">{}</div>').format(render("table", header=rows[0], rows=rows[1:])))


def judged_metrics(run: Run) -> list[MetricInfo]:
    """With none, the page ends here."""
    if not (metrics := reviewable(run)):
        empty_state(t("This run has no judge"), t("Its metrics are formulas. Choose a run with a judged metric."))
        st.stop()
    return metrics


def pick_judged_metric(metrics: Sequence[MetricInfo]) -> MetricInfo:
    titles = {info.name: metric_title(info.name) for info in metrics}
    name = pick(t("Metric"), "metric", titles, resets=("task", "judge"))
    return next(info for info in metrics if info.name == name)

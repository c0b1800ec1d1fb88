"""The Overview and Breakdown tabs. A click on a bar opens its questions."""

from collections.abc import Callable, Mapping
from functools import partial

import streamlit as st

from tenbin.report.figures import distribution_figure, level_figure, outcome_figure
from tenbin.report.findings import criteria_html, criteria_note
from tenbin.report.i18n import t
from tenbin.report.names import column_title, level_title, side_names
from tenbin.report.panels import groups_html, summary_html
from tenbin.report.selection import Bins, parts
from tenbin.report.verdict import supporting_lines
from tenbin.store import Store
from tenbin.ui.compare.groups import group_parameter, groups_of, pick_column, pick_group
from tenbin.ui.display import chart, empty_state, html
from tenbin.ui.url import paginate, set_url
from tenbin.workflows.compare import Comparison

_GROUPS_A_PAGE = 10


def overview(store: Store, comparison: Comparison) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        group = pick_group(store, comparison, label_visibility="collapsed")
        st.caption(t("Click a bar to read its questions."), text_alignment="right")
    shown = comparison.where(group[1]) if group else comparison
    if shown is None:
        _nothing_paired()
        return
    _level_and_outcome({group[0] if group else "": shown}, _open_questions)
    if criteria := criteria_html(shown.findings, side_names(shown)):
        st.subheader(t("Criterion by criterion"), anchor=False)
        html(criteria)
        st.caption(criteria_note())
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader(t("Scores"), anchor=False)
        chart(distribution_figure(shown, Bins.of(comparison)), "distribution", _open_questions)
    with right:
        st.subheader(t("Side by side"), anchor=False)
        html(summary_html(shown))
    with st.expander(t("The statistics in full")):
        st.text("\n".join(supporting_lines(shown)))


def breakdown(store: Store, comparison: Comparison) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        column = pick_column(store, comparison, label_visibility="collapsed")
        if column is None:
            empty_state(t("Nothing to group by"), t("Give the dataset a category column, or any other, and run again."))
            return
        st.caption(
            t("Groups show where to look. Among many, one may differ by chance, so the verdict rests on all questions.")
        )
        members = list(groups_of(store, comparison, column).items())
        page = paginate(len(members), _GROUPS_A_PAGE)
    if groups := parts(comparison, dict(members[page])):
        _level_and_outcome(groups, partial(_open_questions, grouped=True))
        html(groups_html(column_title(column), groups))
    else:
        _nothing_paired()


def _nothing_paired() -> None:
    empty_state(t("Nothing to compare in this group"), t("None of its questions has both scores. Pick another."))


def _level_and_outcome(groups: Mapping[str, Comparison], on_click: Callable[[dict[str, str]], None]) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader(level_title(next(iter(groups.values())).info), anchor=False)
        chart(level_figure(groups), "level", on_click)
    with right:
        st.subheader(t("Question by question"), anchor=False)
        chart(outcome_figure(groups), "outcome", on_click)


def _open_questions(point: dict[str, str], *, grouped: bool = False) -> None:
    group = group_parameter(point["group"]) if grouped else st.query_params.get("group")
    show = f"fails_{point['side']}" if "side" in point else point.get("show")
    set_url(tab="questions", group=group, show=show, score=point.get("score"), q=None, page=None)

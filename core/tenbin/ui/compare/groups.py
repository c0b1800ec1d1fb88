"""Narrowing a comparison to one value of a dataset column."""

from itertools import islice
from typing import Any

import streamlit as st

from tenbin.report.i18n import t
from tenbin.report.names import column_title, group_title
from tenbin.report.selection import group_rows
from tenbin.store import Store
from tenbin.store.browse import column_names
from tenbin.ui.caches import per_run
from tenbin.ui.url import pick
from tenbin.workflows.compare import Comparison
from tenbin.workflows.sides import Positions

_MOST_LISTED = 500
_columns = per_run(column_names)
groups_of = per_run(group_rows)


def group_parameter(label: str) -> str:
    """How the URL names a group. The prefix tells the group of empty cells from no group at all."""
    return f"is:{label}"


def pick_column(store: Store, comparison: Comparison, **widget: Any) -> str | None:
    """None where the dataset has no column to group by."""
    options = {name: column_title(name) for name in _columns(store, comparison.b.side.run)}
    return pick(t("Group by"), "by", options, resets=("group",), width=170, **widget) if options else None


def pick_group(store: Store, comparison: Comparison, **widget: Any) -> tuple[str, Positions] | None:
    """The chosen group's label and rows; None for all questions."""
    column = pick_column(store, comparison, **widget)
    if column is None:
        return None
    groups = groups_of(store, comparison, column)
    linked = st.query_params.get("group", "").removeprefix(group_parameter(""))
    listed = {group_parameter(label): label for label in (*islice(groups, _MOST_LISTED), linked) if label in groups}
    options = {key: f"{group_title(label)} ({len(groups[label]):,})" for key, label in listed.items()}
    chosen = pick(t("Group"), "group", {"": t("All")} | options, width=190, **widget)
    return (listed[chosen], groups[listed[chosen]]) if chosen else None

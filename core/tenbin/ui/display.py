"""Putting things on the page so that users' text stays text.

`st.text`, `st.code`, `st.dataframe` and a select box's options show text as it is. Everything else reads Markdown
(labels, captions, alerts, toasts, `st.table`, radio and pill options): pass it through `plain`.
"""

import re
from collections.abc import Callable, Sequence
from contextvars import copy_context
from typing import TYPE_CHECKING, Any

import streamlit as st

from tenbin.records import MetricInfo, Question
from tenbin.report.cards import Column, card_html
from tenbin.report.i18n import language
from tenbin.report.theme import CHART_CONFIG
from tenbin.ui.access import role

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Streamlit finds icons, emoji, arrows and bare links after escapes are undone. An invisible joiner parts them.
_SHORTCUT = re.compile(r"(?<=[:@])(?=\S)|(?<=[-<>~])(?=[-=>])|(?<=www)(?=\.)", re.IGNORECASE)


def plain(text: object) -> str:
    """Markdown that shows this text as it was typed."""
    escaped = _PUNCTUATION.sub(r"\\\g<0>", _SHORTCUT.sub("\u2060", str(text)))
    return "  \n".join(re.sub(r"^[ \t]", "&nbsp;", line) for line in escaped.splitlines())


def html(markup: str) -> None:
    """Show what a template in `tenbin.report` has rendered, and so escaped."""
    st.html(f'<div class="tb" lang="{language.get()}">{markup}</div>')


def question_card(question: Question, columns: Sequence[Column], metrics: Sequence[MetricInfo]) -> None:
    """A question with each column's answer, scores, reasons and passages. Two columns have their differences marked."""
    with st.container(border=True):
        html(card_html(question, columns, metrics))


def chart(figure: "Figure", key: str, on_click: Callable[[Any], None] | None = None) -> None:
    """Draw a figure from `tenbin.report.theme.new_figure`. `on_click` gets the clicked point's `customdata`."""
    if on_click is None:
        st.plotly_chart(figure, key=key, config=CHART_CONFIG)
        return
    # A new key after each click drops the selection, so that the same bar can be clicked again.
    clicks = st.session_state.get(f"{key}-clicks", 0)
    widget = f"{key}-{clicks}"

    def clicked() -> None:
        st.session_state[f"{key}-clicks"] = clicks + 1
        for point in st.session_state[widget].selection.points[:1]:
            on_click(point["customdata"])

    st.plotly_chart(figure, key=widget, config=CHART_CONFIG, on_select=clicked, selection_mode="points")


def download(label: str, make: Callable[[], bytes | str], file_name: str, **options: Any) -> None:
    """A download that is made only when it is asked for, in the session's language."""
    context, drawn_for = copy_context(), role()

    def make_if_allowed() -> bytes | str:
        if role() != drawn_for:
            raise PermissionError("A download was refused: the session no longer has its role.")
        return make()

    st.download_button(label, lambda: context.copy().run(make_if_allowed), file_name, on_click="ignore", **options)


def empty_state(title: str, next_step: str, icon: str = ":material/inbox:") -> None:
    """Say that there is nothing here, and what to do about it. Both are plain text."""
    with st.container(border=True):
        st.subheader(plain(title), icon=icon, anchor=False)
        st.text(next_step)

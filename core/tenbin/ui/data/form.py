"""One question as a form: to edit, to add, or to accept or reject."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

import streamlit as st

from tenbin.digest import digest
from tenbin.errors import TenbinError
from tenbin.records import Question
from tenbin.report.i18n import explain, t
from tenbin.store import Store
from tenbin.ui.display import plain
from tenbin.ui.url import set_url
from tenbin.workflows import editing, library
from tenbin.workflows.library import Entry

Action = Literal["save", "accept", "add", "delete"]

_OUTCOME, _TYPED, _DELETED = "data-outcome", "data-typed", "data-deleted"
_TWO_LINES = 120  # bytes, since a Japanese character is also wider
_MAIN = ("question", "reference", "evidence", "source", "category")


@dataclass(frozen=True)
class _Outcome:
    copy: str | None = None  # the name of the copy that was made of the demo
    error: TenbinError | None = None


def question_form(store: Store, dataset: Entry, question: Question, actions: Sequence[tuple[Action, str]]) -> None:
    """The buttons act on the question as it was shown, whatever has become of it by the time they are pressed."""
    form = digest(dataset.reference, question)
    shown = editing.question_cells(question)
    if actions[0][0] == "add":
        del shown["id"]
    cells = shown | st.session_state.pop(_TYPED, {})

    def act(action: Action) -> None:
        typed = {name: st.session_state[f"{name}-{form}"] for name in shown}
        _attempt(store, dataset, lambda reference: _apply(store, reference, question, typed, action))
        if st.session_state[_OUTCOME].error:
            st.session_state[_TYPED] = {name: text for name, text in typed.items() if text != shown[name]}

    def box(name: str, label: str, *, tall: bool = False, help: str | None = None) -> None:
        if tall or "\n" in cells[name]:  # a one-line box would drop the line breaks
            st.text_area(label, cells[name], key=f"{name}-{form}", height=_height(cells[name]), help=help)
        else:
            st.text_input(label, cells[name], key=f"{name}-{form}", help=help)

    with st.form(form, enter_to_submit=False), st.container(gap="xsmall"):
        several = t("For several, write a list: {example}", example='`["A", "B"]`')
        box("question", t("Question"), tall=True)
        box("reference", t("Reference answer"), tall=True, help=several)
        box("evidence", t("Quoted evidence"), tall=True, help=t("Words quoted from the gold source."))
        left, right = st.columns([3, 2])
        with left:
            box("source", t("Gold source"), help=several)
        with right:
            box("category", t("Category"))
        with st.container(horizontal=True):
            for action, label in actions:
                kind: Literal["primary", "secondary"] = "secondary" if action == "delete" else "primary"
                st.form_submit_button(label, key=f"{action}-{form}", type=kind, on_click=act, args=(action,))
        with st.expander(t("Other columns")):
            for name in shown:
                if name not in _MAIN:
                    box(name, plain(name), tall=name in ("history", "contexts"))


def last_outcome() -> None:
    """What came of the last button."""
    outcome = st.session_state.pop(_OUTCOME, None)
    if outcome and outcome.error:
        st.error(plain(explain(outcome.error)), icon=":material/error:")
    elif outcome and outcome.copy:
        st.info(plain(t("The demo data stays as it is. Your change is in the copy '{name}'.", name=outcome.copy)))
    elif outcome:
        st.toast(t("Saved."), icon=":material/check:")


def undo_button(store: Store, dataset: Entry) -> None:
    reference, deleted = st.session_state.get(_DELETED, (None, None))
    if reference == dataset.reference:
        st.button(
            plain(t("Bring back question {id}", id=deleted.id)),
            key="undo",
            icon=":material/undo:",
            type="tertiary",
            on_click=_attempt,
            args=(store, dataset, lambda reference: editing.add_questions(store, reference, [deleted])),
        )


def _height(text: str) -> int | Literal["content"]:
    """Two lines where they do, which keeps the buttons on a projector's screen."""
    return 68 if len(text.encode()) <= _TWO_LINES and "\n" not in text else "content"


def _attempt(store: Store, dataset: Entry, change: Callable[[str], None]) -> None:
    st.session_state.pop(_DELETED, None)
    try:
        own = editing.own_copy(store, dataset)
        set_url(dataset=own.reference)
        change(own.reference)
    except TenbinError as error:
        st.session_state[_OUTCOME] = _Outcome(error=error)
    else:
        st.session_state[_OUTCOME] = _Outcome(copy=own.name if dataset.read_only else None)


def _apply(store: Store, reference: str, seen: Question, typed: dict[str, str], action: Action) -> None:
    match action:
        case "add":
            added = library.append_question(store, reference, editing.with_cells(seen, typed))
            set_url(id=library.read_dataset(added)[-1].id, new=None)
        case "delete":
            editing.delete_question(store, reference, seen)
            st.session_state[_DELETED] = (reference, seen)
        case _:
            set_url(id=editing.change_question(store, reference, seen, typed, accept=action == "accept").id)

"""Dialogs that stay open through reruns, in the session's language and with its access checked."""

from collections.abc import Callable
from typing import Any, NoReturn, TypeVar

import streamlit as st

from tenbin.ui.access import can_edit
from tenbin.ui.session import fragment

T = TypeVar("T")


def open_dialog(name: str) -> None:
    st.session_state["dialog"] = {"name": name}


def close_dialog() -> NoReturn:
    forget_dialog()
    st.rerun()


def forget_dialog() -> None:
    st.session_state.pop("dialog", None)


def dialog(name: str, title: str, body: Callable[[], None], **options: Any) -> None:
    """Draw `body`, for an editor, if the dialog of this name is the open one."""

    def for_editors() -> None:
        if can_edit() and "dialog" in st.session_state:
            body()

    if st.session_state.get("dialog", {}).get("name") == name:
        st.dialog(title, on_dismiss=forget_dialog, **options)(fragment()(for_editors))()


def while_open(key: str, make: Callable[[], T]) -> T:
    """What `make` gives, made once for as long as the dialog stays open."""
    kept = st.session_state["dialog"]
    if key not in kept:
        kept[key] = make()
    value: T = kept[key]
    return value

"""Widgets whose value lives in the URL, so that a link restores the view.

Streamlit's own binding writes an option's label, which changes with the language, and leaves out a default, which
changes with every new run. These write the value itself.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import streamlit as st

from tenbin.ui.display import plain

_pins: ContextVar[dict[str, str]] = ContextVar("pins")


def set_url(**parameters: str | None) -> None:
    """Change the view, from a callback or before the widgets are drawn. None or "" removes a parameter."""
    before = st.query_params.to_dict()
    after = {name: value for name, value in (before | parameters).items() if value}
    if after != before:
        st.query_params.from_dict(after)


def pin(parameter: str, value: str) -> None:
    """Have the URL name this value once the page is drawn, although the user did not choose it."""
    _pins.get({})[parameter] = value


@contextmanager
def pinning(page: str) -> Iterator[None]:
    """Write a page's pins together: each change of the URL is a step for the browser's Back button."""
    _pins.set({})
    view = (page, st.query_params.to_dict())
    if st.session_state.get("unpinned", view)[0] != page:
        del st.session_state["unpinned"]
    yield
    # Back leads to the view as it was before pinning. To pin that again would undo the step.
    if not _pins.get().items() <= view[1].items() and st.session_state.get("unpinned") != view:
        st.session_state["unpinned"] = view
        set_url(**_pins.get())


def pick(
    label: str,
    parameter: str,
    options: Mapping[str, str],
    default: str | None = None,
    *,
    resets: Sequence[str] = (),
    **widget: Any,
) -> str:
    """A select box over `options` (value: label). A change drops the parameters in `resets`, and the page number."""
    value = _chosen(parameter, options, default)
    st.selectbox(label, list(options), format_func=options.__getitem__, **_bound(parameter, value, resets), **widget)
    return value


def tabs(options: Mapping[str, str], parameter: str = "tab") -> str:
    """A row of tabs (value: label). Only the chosen one's value comes back, so nothing is computed for the others."""
    value = _chosen(parameter, options, None)
    labels = {plain(label): option for option, label in options.items()}
    key = f"url-{parameter}"
    st.session_state[key] = plain(options[value])
    st.tabs(
        list(labels), key=key, on_change=lambda: set_url(**{parameter: labels.get(st.session_state[key]), "page": None})
    )
    return value


def search_box(label: str, parameter: str = "q", **widget: Any) -> str:
    value = st.query_params.get(parameter, "")
    st.text_input(label, icon=":material/search:", **_bound(parameter, value), **widget)
    return value


def paginate(count: int, size: int, key: str = "pager") -> slice:
    """Page buttons, where `count` items need them, and the items to show."""
    pages = max(1, math.ceil(count / size))
    asked = st.query_params.get("page", "")
    number = min(max(int(asked[:9]), 1), pages) if asked.isdecimal() else 1
    if pages > 1:
        st.pagination(pages, width=42 * (min(pages, 7) + 2), **_bound("page", number, key=key))
    return slice((number - 1) * size, number * size)


def _chosen(parameter: str, options: Mapping[str, str], default: str | None) -> str:
    wishes = (st.query_params.get(parameter), default)
    return next((wish for wish in wishes if wish is not None and wish in options), next(iter(options)))


def _bound(parameter: str, value: object, resets: Sequence[str] = (), key: str | None = None) -> dict[str, Any]:
    """The arguments that make a widget show `value` and write its changes to the URL."""
    name = key or f"url-{parameter}"
    st.session_state[name] = value

    def changed() -> None:
        set_url(**dict.fromkeys(("page", *resets)) | {parameter: str(st.session_state[name])})

    return {"key": name, "on_change": changed}

"""What every piece of script needs around it: the session's language, its access, and errors in words."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import ParamSpec

import streamlit as st

from tenbin.config.paths import without_paths
from tenbin.errors import TenbinError
from tenbin.report.i18n import explain, language, t
from tenbin.text import Language
from tenbin.ui.access import can_edit, role
from tenbin.ui.display import plain
from tenbin.ui.url import pin

P = ParamSpec("P")

# A label that is not ASCII makes Streamlit load its emoji tables, which would delay the first paint.
_LANGUAGES: dict[Language, str] = {"en": "English", "ja": "日本語".encode("ascii", "xmlcharrefreplace").decode()}


def apply_language() -> None:
    """The language that was switched to or linked to, else the browser's."""
    chosen = st.query_params.get("lang") or st.session_state.get("lang")
    if chosen:
        st.session_state["lang"] = chosen
    language.set("ja" if (chosen or st.context.locale or "").lower().startswith("ja") else "en")


def language_switch() -> None:
    if "lang" in st.session_state:  # moving to another page empties the URL
        pin("lang", st.session_state["lang"])
    st.session_state["language"] = language.get()
    st.segmented_control(
        t("Language"),
        list(_LANGUAGES),
        format_func=_LANGUAGES.__getitem__,
        key="language",
        required=True,
        label_visibility="collapsed",
        on_change=lambda: st.query_params.update(lang=st.session_state["language"]),
    )


@contextmanager
def friendly_errors() -> Iterator[None]:
    """Show a failure where it happens, in the user's language, and go on after the block."""
    try:
        yield
    except TenbinError as error:
        message = explain(error)
        st.error(plain(message if can_edit() else without_paths(message)), icon=":material/error:")
    except Exception:
        logging.getLogger("tenbin").exception("A page failed")
        st.error(
            t("Something went wrong. Reload the page; if it happens again, the server's log has the details."),
            icon=":material/error:",
        )


def fragment(run_every: float | None = None) -> Callable[[Callable[P, None]], Callable[P, None]]:
    """Use in place of `st.fragment`, whose reruns skip the page's set-up."""

    def decorate(body: Callable[P, None]) -> Callable[P, None]:
        @wraps(body)
        def guarded(*args: P.args, **kwargs: P.kwargs) -> None:
            if role() != st.session_state.get("admitted-as"):
                st.rerun()
            apply_language()
            with friendly_errors():
                body(*args, **kwargs)

        return st.fragment(guarded, run_every=run_every)

    return decorate

"""The frame around every page."""

from contextvars import ContextVar
from pathlib import Path

import streamlit as st

from tenbin.config import home_folder
from tenbin.report.i18n import t
from tenbin.report.markup import stylesheet
from tenbin.store import Store
from tenbin.ui.access import read_credentials, role
from tenbin.ui.entrance import account, refuse
from tenbin.ui.guarded_store import GuardedStore
from tenbin.ui.registry import Page, open_page, open_pages, pages, sections
from tenbin.ui.session import apply_language, friendly_errors, language_switch
from tenbin.ui.url import pinning

_HERE = Path(__file__).parent
_current: ContextVar[Page | None] = ContextVar("page", default=None)


def navigate() -> None:
    """Run the page that the URL names. Only those that the session may open exist for it."""
    read_credentials()
    st.session_state["admitted-as"] = role()
    apply_language()
    st.set_page_config(page_title="Tenbin", page_icon=_HERE / "icon.svg", layout="wide")
    allowed = open_pages()
    # Streamlit's default page has no path of its own, so the root only forwards: /compare stays a valid link.
    root = st.Page(lambda: None, title="Tenbin", url_path="root", default=True, visibility="hidden")
    # Empty stand-ins, or a link to a closed page would put Streamlit's "Page not found" over the sign-in button.
    closed = [page.name for page in pages() if page.name not in allowed]
    menu = {"": [root, *(st.Page(lambda: None, title="Tenbin", url_path=name, visibility="hidden") for name in closed)]}
    for section, title in sections().items():
        for page in allowed.values():
            if page.section == section:
                menu.setdefault(title, []).append(st.Page(page.script, title=page.title, icon=page.icon))
    chosen = st.navigation(menu, position="sidebar" if allowed else "hidden", expanded=True)
    if not allowed:
        refuse()
        return
    if chosen.url_path not in allowed:
        st.session_state["turned-away"] = chosen.url_path in closed
        open_page(next(iter(allowed)), **st.query_params.to_dict())
    st.set_page_config(page_title=f"{chosen.title} · Tenbin")
    st.logo(_HERE / "logo.svg", size="large")
    st.html(f"<style>{stylesheet()}{(_HERE / 'shell.css').read_text(encoding='utf-8')}</style>")
    token = _current.set(allowed[chosen.url_path])
    try:
        with pinning(chosen.url_path), friendly_errors():
            with st.sidebar:
                language_switch()
                account()
            if st.session_state.pop("turned-away", False):
                st.toast(t("That page is not open to your role."), icon=":material/lock:")
            chosen.run()
    finally:
        _current.reset(token)


def start_page(*, title: bool = True) -> Store:
    """The first call of every page script. From here on a TenbinError is shown as a message."""
    page = _current.get()
    if page is None:
        # A fresh server runs a deep link's script without app.py: start over inside the frame.
        navigate()
        st.stop()
    if title:
        st.title(page.title, anchor=False)
    return _store(home_folder())


@st.cache_resource(max_entries=4, show_spinner=False)
def _store(home: Path) -> Store:
    return GuardedStore(home)

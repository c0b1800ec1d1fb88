"""What someone without a role sees, and the way out for someone with one."""

import logging
from html import escape

import streamlit as st

from tenbin.report.i18n import explain, t
from tenbin.ui.access import Visitor, visitor
from tenbin.ui.display import plain
from tenbin.workflows.sharing import TOKEN_PARAMETER


def refuse() -> None:
    found = visitor()
    if found.problem:
        logging.getLogger("tenbin").error("Nobody is let in: %s", found.problem)
        vague = t("This dashboard's settings cannot be read. The server's log says why.")
        st.error(plain(explain(found.problem) if found.way == "local" else vague), icon=":material/error:")
    elif found.way == "sign-in":
        _offer_sign_in(found)
    elif found.way == "link":
        st.info(no_link_text(), icon=":material/lock:")
    else:
        st.info(
            t("This dashboard is private. Open it on the machine that runs it, with `tenbin ui`."),
            icon=":material/lock:",
        )


def no_link_text() -> str:
    return t("This dashboard is private. Open the link that you were sent; if it no longer works, ask for a new one.")


def account() -> None:
    """Who the dashboard takes this visitor for, and a way to sign out."""
    found = visitor()
    if not found.signed_in or not found.role:
        return
    title = {"viewer": t("Viewer"), "rater": t("Rater"), "editor": t("Editor")}[found.role]
    st.caption(plain(f"{title} · {found.name}" if found.name else title))
    if found.way == "link":
        # An empty token drops the cookie. Streamlit's own link button would open another tab.
        st.html(f'<a href="?{TOKEN_PARAMETER}=" style="color: inherit">{escape(t("Sign out"))}</a>')
    else:
        _sign_out_button()


def _offer_sign_in(found: Visitor) -> None:
    with st.container(horizontal_alignment="center"), st.container(border=True, width=480):
        st.header(t("Sign in to Tenbin"), anchor=False)
        if not found.signed_in:
            st.text(t("This dashboard is private. Sign in to see it."))
            st.button(t("Sign in"), key="sign-in", type="primary", icon=":material/login:", on_click=st.login)
            return
        if found.name:
            st.text(t("{email} has no access to this dashboard. Ask its owner to add you.", email=found.name))
        else:
            st.text(t("Your account has no verified e-mail address. Verify it, then sign in again."))
        _sign_out_button()


def _sign_out_button() -> None:
    st.button(t("Sign out"), key="sign-out", icon=":material/logout:", on_click=st.logout)

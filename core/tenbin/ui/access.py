"""Who is looking, and what they may do.

One way in is open at a time: sign-in if tenbin.toml has [access], else links under `tenbin ui --share`, else a
browser on this machine. Nothing is remembered about a role, so taking one away holds from the next action.
"""

import os
import re
from collections.abc import Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Literal

import streamlit as st

from tenbin.config import home_folder, load_settings
from tenbin.config.settings import Access, Role
from tenbin.errors import TenbinError
from tenbin.workflows.sharing import find_link

SHARING_VARIABLE = "TENBIN_SHARING"

_LOOPBACK = re.compile(r"(localhost|127(\.\d{1,3}){3}|\[::1\])(:\d+)?|::1", re.IGNORECASE)
_PROXY_HEADER = re.compile(r"forwarded|via|x-forwarded-.*|x-original-.*|.*-ip", re.IGNORECASE)


@dataclass(frozen=True)
class Visitor:
    way: Literal["local", "link", "sign-in"]
    role: Role | None = None  # None is shown nothing
    name: str | None = None  # a verified e-mail address, or whom a link was made for
    signed_in: bool = False
    problem: TenbinError | None = None  # why nobody's role can be told


@dataclass(frozen=True)
class _Credentials:
    local: bool
    token: str
    claims: Mapping[str, object]


# Streamlit forgets a request when its tab closes, and never tells it to the thread that makes a download.
_credentials: ContextVar[_Credentials | None] = ContextVar("credentials", default=None)


def visitor() -> Visitor:
    shown = _credentials.get() or read_credentials()
    sharing = SHARING_VARIABLE in os.environ
    try:
        if (access := load_settings().access) is not None:
            return _signed_in(access, shown.claims)
        if sharing:
            link = find_link(home_folder(), shown.token)
            return Visitor("link", link.role, link.name, signed_in=True) if link else Visitor("link")
    except TenbinError as error:
        return Visitor("link" if sharing or not shown.local else "local", problem=error)
    return Visitor("local", "editor" if shown.local else None)


def role() -> Role | None:
    """This session's role. None is shown nothing."""
    return visitor().role


def can_edit() -> bool:
    return role() == "editor"


def allows(needed: Role) -> bool:
    """An editor may do everything. A rater is no viewer, because seeing the results would unblind them."""
    return role() in (needed, "editor")


def vouched_name() -> str | None:
    """The name that this session's labels must go under. None where the rater types one."""
    found = visitor()
    return found.name if found.way == "sign-in" or found.role == "rater" else None


def read_credentials() -> _Credentials:
    """Take them from the request that opened the session's websocket, and keep them for this run of the script."""
    shown = _Credentials(
        is_local(st.get_option("server.address"), st.context.headers),
        st.context.cookies.get(link_cookie(), "") if SHARING_VARIABLE in os.environ else "",
        st.user.to_dict(),
    )
    _credentials.set(shown)
    return shown


def link_cookie() -> str:
    """A browser shares cookies among a host's ports, and two dashboards must not overwrite each other's."""
    return f"tenbin_link_{st.get_option('server.port')}"


def is_loopback(address: str | None) -> bool:
    return _LOOPBACK.fullmatch(address or "") is not None


def is_local(bound_address: str | None, headers: Mapping[str, str]) -> bool:
    """Whether the request can only have come from a browser on this machine."""
    host = headers.get("Host", "")
    return (
        is_loopback(bound_address)
        and is_loopback(host)
        and not any(_PROXY_HEADER.fullmatch(name) for name in headers)
        # A proxy may rewrite Host and add nothing, but the browser still says which page it is on.
        and headers.get("Origin", host).rpartition("://")[2] == host
    )


def _signed_in(access: Access, claims: Mapping[str, object]) -> Visitor:
    if "is_logged_in" not in claims:
        raise TenbinError("tenbin.toml has [access], but .streamlit/secrets.toml has no [auth] to sign in with.")
    if claims["is_logged_in"] is not True:
        return Visitor("sign-in")
    email = claims.get("email")
    if not isinstance(email, str) or claims.get(access.verified_claim) not in (True, "true"):
        return Visitor("sign-in", signed_in=True)
    return Visitor("sign-in", access.role_of(email), email.lower(), signed_in=True)

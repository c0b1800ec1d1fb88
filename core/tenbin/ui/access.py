"""Who is looking, and what they may do."""

import re
from collections.abc import Mapping
from typing import Literal

import streamlit as st

Role = Literal["viewer", "rater", "editor"]

_LOOPBACK = re.compile(r"(localhost|127(\.\d{1,3}){3}|\[::1\])(:\d+)?|::1", re.IGNORECASE)
_PROXY_HEADER = re.compile(r"forwarded|via|x-forwarded-.*|x-original-.*|.*-ip", re.IGNORECASE)


def role() -> Role | None:
    """This session's role. None is shown nothing."""
    return "editor" if is_local(st.get_option("server.address"), st.context.headers) else None


def can_edit() -> bool:
    return role() == "editor"


def allows(needed: Role) -> bool:
    """An editor may do everything. A rater is no viewer, because seeing the results would unblind them."""
    return role() in (needed, "editor")


def is_local(bound_address: str | None, headers: Mapping[str, str]) -> bool:
    """Whether the request can only have come from a browser on this machine."""
    return (
        _LOOPBACK.fullmatch(bound_address or "") is not None
        and _LOOPBACK.fullmatch(headers.get("Host", "")) is not None
        and not any(_PROXY_HEADER.fullmatch(name) for name in headers)
    )

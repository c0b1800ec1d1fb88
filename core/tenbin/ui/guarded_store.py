"""The store as pages get it."""

from contextlib import AbstractContextManager

import streamlit as st
from filelock import FileLock
from streamlit.runtime.scriptrunner import get_script_run_ctx

from tenbin.config.settings import Role
from tenbin.errors import TenbinError
from tenbin.store import Store
from tenbin.store.database import Connection
from tenbin.ui.access import role


class GuardedStore(Store):
    """Checks the session's role at every use, because Streamlit runs a widget's callback before any page's check.

    Whatever reads, changes or pays takes one of the store's locks first.
    """

    def lock(self, name: str, timeout: float = -1) -> FileLock:
        to_read = name == "store" or name.startswith("run-")  # a run's lock tells whether it is alive
        _require(("viewer", "rater", "editor") if to_read else ("editor",))
        return super().lock(name, timeout)

    def write(self) -> AbstractContextManager[Connection]:  # type: ignore[override]
        _require(("rater", "editor"))
        return super().write()


def _require(roles: tuple[Role, ...]) -> None:
    # Work that was rightly started goes on in its own thread, so that what it has paid for is recorded.
    if get_script_run_ctx(suppress_warning=True) is None:
        return
    if (held := role()) is None:
        st.rerun()
    if held not in roles:
        raise TenbinError("Only an editor may do this.")

"""Bounded caches that follow a run as it changes."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

import streamlit as st

from tenbin.store import Run, Store
from tenbin.ui.guarded_store import GuardedStore
from tenbin.workflows.compare import Comparison, Side

P = ParamSpec("P")
T = TypeVar("T")


def per_run(function: Callable[P, T]) -> Callable[P, T]:
    """Cache a function of a Store, Runs, Sides or Comparisons, and plain values, until one of those runs changes.

    Every session gets the same object: do not change it, and keep translated text out of it.
    """
    cache = st.cache_resource(
        max_entries=16,
        show_spinner=False,
        hash_funcs={
            Store: _home,
            GuardedStore: _home,
            Run: _version,
            Side: _side_version,
            Comparison: lambda it: (_side_version(it.a.side), _side_version(it.b.side), it.metric, _rows(it)),
        },
    )
    return cache(function)


def _home(store: Store) -> str:
    return str(store.home)


def _version(run: Run) -> str:
    return f"{run.id} {run.updated} {run.state} {run.experiment}"


def _side_version(side: Side) -> tuple[str, str]:
    return _version(side.run), side.variant


def _rows(comparison: Comparison) -> bytes:
    return comparison.b.scores.positions.tobytes()

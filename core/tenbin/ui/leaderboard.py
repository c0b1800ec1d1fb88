"""The parts of the Leaderboard page."""

import streamlit as st

from tenbin.report.i18n import t
from tenbin.report.leaderboard.panels import effects_html, ranking_html
from tenbin.report.leaderboard.tradeoff import Expense, bargain_line, expenses, frontier_html, tradeoff_figure
from tenbin.store import Store
from tenbin.text import fold
from tenbin.ui.caches import per_run
from tenbin.ui.display import chart, empty_state, html, plain
from tenbin.ui.pickers import pick_metric, pick_run
from tenbin.ui.progress import run_progress
from tenbin.ui.registry import link_to, open_page
from tenbin.ui.url import paginate, pick, search_box
from tenbin.ui.welcome import require_runs
from tenbin.workflows.leaderboard import Entry, Leaderboard, rank_run

_ROWS_A_PAGE = 20
_MOST_LISTED = 5
_board = per_run(rank_run)


def choose_board(store: Store) -> Leaderboard:
    runs = require_runs(store)
    for_run, for_metric = st.columns([2, 1])
    with for_run:
        run = pick_run(runs, resets=("q",))
    with for_metric:
        metric = pick_metric(run)
    run_progress(store, run)
    return _board(store, run, metric.name)


def ranking(board: Leaderboard) -> None:
    entries = list(board.entries)
    if len(entries) > _ROWS_A_PAGE:
        with st.container(horizontal=True, vertical_alignment="center"):
            words = fold(search_box(t("Search"), placeholder=t("Variant"), label_visibility="collapsed")).split()
            entries = [entry for entry in entries if all(word in fold(entry.variant) for word in words)]
            entries = entries[paginate(len(entries), _ROWS_A_PAGE)]
    if not entries:
        empty_state(t("No variant matches"), t("Search for a shorter part of its name."), ":material/search_off:")
        return
    with st.container(gap=None):
        for number, (entry, row) in enumerate(zip((None, *entries), ranking_html(board, entries), strict=True)):
            with st.container(key=f"rank-{number}", gap=None):
                html(row)
                if entry and (view := _comparison(board, entry)):
                    link_to("compare", plain(t("Compare {b} with {a}", a=view["a"], b=view["b"])), **view)
    if len(board.ranked) > 1 and board.planned:
        st.caption(
            t(
                "Click a row to compare it. A variant is behind only if another beats it question by question, by "
                "more than luck explains among this many variants. Intervals that overlap do not decide it."
            )
        )


def effects(board: Leaderboard) -> None:
    if not board.effects:
        empty_state(
            t("No setting to compare"),
            t("Run an experiment that sweeps a setting, such as the chunk size, over two or more values."),
            ":material/tune:",
        )
        return
    html(effects_html(board, board.effects[paginate(len(board.effects), _ROWS_A_PAGE)]))
    st.caption(
        t(
            "Each change is measured on the same questions with the other settings held equal, then averaged over "
            "them. The intervals are widened so that all of them hold together 95% of the time."
        )
        if board.planned
        else t("A race drops weak variants early, so these changes are hints and decide nothing.")
    )


def tradeoff(board: Leaderboard) -> None:
    titles = {"cost": t("Cost per answer"), "latency": t("Median time per answer")}
    costs = set(expenses(board, "cost").values())
    # Local models are all free, and differ only in time.
    default = "latency" if costs == {0} and expenses(board, "latency") else "cost"
    for_choice, for_line = st.columns([1, 3], vertical_alignment="center")
    with for_choice:
        chosen = pick(t("Horizontal axis"), "against", titles, default, label_visibility="collapsed")
    expense: Expense = "cost" if chosen == "cost" else "latency"
    if line := bargain_line(board, expense):
        for_line.text(line)
    known = expenses(board, expense)
    if not known:
        empty_state(
            t("No variant has this figure"),
            t("Recorded answers have no cost or time. For a model whose price is unknown, set one in tenbin.toml."),
            ":material/payments:",
        )
        return
    for_chart, for_names = st.columns([5, 4], gap="medium")
    with for_names, st.container(key="frontier"):
        html(frontier_html(board, expense))
    with for_chart:
        chart(tradeoff_figure(board, expense), "tradeoff", lambda point: st.session_state.update(opened=point["place"]))
    # A callback cannot change the page.
    place = st.session_state.pop("opened", None)
    if place is not None and (view := _comparison(board, board.entries[place])):
        open_page("compare", **view)
    if unknown := [entry.variant for entry in board.entries if entry.result and entry not in known]:
        names = ", ".join(unknown[:_MOST_LISTED]) + ("…" if len(unknown) > _MOST_LISTED else "")
        for_names.caption(plain(t("Not drawn, as the figure is unknown ({n:,}): {names}", n=len(unknown), names=names)))


def _comparison(board: Leaderboard, entry: Entry) -> dict[str, str] | None:
    """The Compare page's view of a row: against the variant that beat it, else the first other one."""
    rival = entry.beaten_by or next((name for name in board.top(2) if name != entry.variant), None)
    if not (entry.result and rival):
        return None
    return {"run": board.run.id, "a": rival, "b": entry.variant, "metric": board.info.name}

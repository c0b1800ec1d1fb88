"""Every run, with its headline and what can be done with it."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from tenbin.report.i18n import t
from tenbin.report.overview import headline_html
from tenbin.store import Run, Store, get_run
from tenbin.store.housekeeping import delete_run, rename_experiment
from tenbin.text import fold
from tenbin.ui.access import can_edit
from tenbin.ui.dialogs import close_dialog, dialog, open_dialog
from tenbin.ui.display import empty_state, html, plain
from tenbin.ui.pickers import local_time, run_label
from tenbin.ui.progress import run_progress
from tenbin.ui.registry import link_to, open_page, open_pages
from tenbin.ui.session import fragment
from tenbin.ui.url import paginate, search_box, set_url
from tenbin.workflows.overview import Headline, headlines

_PAGE = 10


def run_list(store: Store, runs: Sequence[Run]) -> None:
    hint = t("Search by experiment, variant or run id")
    words = fold(search_box(t("Search"), placeholder=hint, label_visibility="collapsed")).split()
    found = [run for run in runs if all(word in _searchable(run) for word in words)]
    if not found:
        empty_state(t("No run matches"), t("Search for less."), ":material/search_off:")
        return
    # By their start, because the store's order changes with every answer of a run under way.
    found.sort(key=lambda run: (run.state == "running", run.started), reverse=True)
    cards = st.container()
    for headline in headlines(store, found[paginate(len(found), _PAGE)]):
        run = headline.run
        with cards.container(border=True):
            _card(store, headline)
        dialog(f"rename-{run.id}", t("Rename the experiment"), partial(_rename, store, run, runs))
        dialog(f"delete-{run.id}", t("Delete this run?"), partial(_delete, store, run))


def _card(store: Store, headline: Headline) -> None:
    run = headline.run
    for_result, for_actions = st.columns([5, 1.5], vertical_alignment="center")
    with for_result:
        if run.state == "running":
            _live_headline(store, run.id)
        else:
            html(headline_html(headline, local_time(run.started)))
    with for_actions, st.container(horizontal=True, horizontal_alignment="right", vertical_alignment="center"):
        many = len(run.spec.variants) > 2 and "leaderboard" in open_pages()
        link_to("leaderboard" if many else "compare", run=run.id)
        _menu(run)
    run_progress(store, run)


@fragment(run_every=3)
def _live_headline(store: Store, run_id: str) -> None:
    [headline] = headlines(store, [get_run(store, run_id)])
    html(headline_html(headline, local_time(headline.run.started)))


def _menu(run: Run) -> None:
    actions = {"history": t("History")}
    if can_edit():
        actions |= {
            "new_experiment": t("Start from this run"),
            "playground": t("Open in the playground"),
            "judges": t("Judge again"),
            "rename": t("Rename the experiment"),
            "delete": t("Delete this run"),
        }
    match st.menu_button(t("More"), list(actions), format_func=actions.__getitem__, key=f"menu-{run.id}"):
        case "history":
            set_url(tab="history", experiment=run.experiment, page=None)
            st.rerun()
        case "new_experiment" | "playground" as page:
            open_page(page, **{"from": run.id})
        case "judges":
            open_page("judges", tab="again", run=run.id)
        case "rename" | "delete" as action:
            open_dialog(f"{action}-{run.id}")


def _rename(store: Store, run: Run, runs: Sequence[Run]) -> None:
    name = st.text_input(t("New name"), run.experiment, key=f"new-name-{run.id}").strip()
    count = sum(other.experiment == run.experiment for other in runs)
    st.caption(
        t("All of its runs ({count}) are renamed. If it has an experiment file, change `name` there too.", count=count)
    )
    merge = False
    if name != run.experiment and any(other.experiment == name for other in runs):
        merge = st.checkbox(plain(t("Merge it with '{name}'. This cannot be undone.", name=name)), key=f"merge-{name}")
    if st.button(t("Rename"), type="primary", key="rename"):
        rename_experiment(store, run.experiment, name, merge=merge)
        close_dialog()


def _delete(store: Store, run: Run) -> None:
    st.text(run_label(run))
    st.text(
        t(
            "Its answers ({count:,}), scores, notes and decisions are deleted permanently. "
            "Cached replies and people's labels stay.",
            count=run.answered,
        )
    )
    with st.container(horizontal=True):
        if st.button(t("Keep it"), key="keep-run"):
            close_dialog()
        if st.button(t("Delete for good"), type="primary", icon=":material/delete:", key="delete-run"):
            delete_run(store, run)
            close_dialog()


def _searchable(run: Run) -> str:
    return fold("\n".join([run.id, run.experiment, run.spec.experiment.description or "", *run.spec.variants]))

"""The Questions tab: A beside B, regressions first, a page at a time."""

from collections.abc import Mapping, Sequence

import numpy as np
import streamlit as st

from tenbin.report.i18n import t
from tenbin.report.names import outcome_titles, short_names, side_names
from tenbin.report.panels import cards_html, notes_by_row
from tenbin.report.selection import Bins, matches, reading_order, subsets
from tenbin.store import Store
from tenbin.store.notes import Note, add_note, delete_note
from tenbin.ui.access import can_edit
from tenbin.ui.caches import per_run
from tenbin.ui.compare.groups import pick_group
from tenbin.ui.display import empty_state, html
from tenbin.ui.session import friendly_errors
from tenbin.ui.url import paginate, pick, search_box, set_url
from tenbin.workflows.compare import Comparison
from tenbin.workflows.sides import Mask

_CARDS_A_PAGE = 10
_matches = per_run(matches)


def question_list(store: Store, comparison: Comparison) -> None:
    notes = notes_by_row(store, comparison)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        chosen = _filters(store, comparison, notes)
    order = reading_order(comparison)
    rows = order[chosen[order]].tolist()
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(t("{n:,} of {total:,} questions, regressions first.", n=len(rows), total=len(order)))
        if len(rows) < len(order):
            cleared = dict.fromkeys(("q", "show", "score", "group", "page"))
            st.button(t("Clear the filters"), "clear", on_click=set_url, kwargs=cleared, type="tertiary")
        page = rows[paginate(len(rows), _CARDS_A_PAGE)]
    if not page:
        empty_state(
            t("No question matches"), t("Clear the filters, or use fewer search words."), ":material/search_off:"
        )
        return
    editing = can_edit()
    for row, card in zip(page, cards_html(store, comparison, page, notes), strict=True):
        with st.container(border=True, gap="xsmall"):
            html(card)
            if editing:
                position = int(comparison.b.scores.positions[row])
                _note_editor(store, comparison.b.side.run.id, position, notes.get(row, ()))
    paginate(len(rows), _CARDS_A_PAGE, key="pager-below")


def _filters(store: Store, comparison: Comparison, notes: Mapping[int, object]) -> Mask:
    everything = np.arange(len(comparison.changes))
    query = search_box(t("Search"), placeholder=t("Questions and answers"))
    sets = {"": everything >= 0} | subsets(comparison) | {"noted": np.isin(everything, list(notes))}
    a, b = short_names(*side_names(comparison))
    titles = outcome_titles(b) | {
        "": t("All"),
        "fails_a": t("{name} fails", name=a),
        "fails_b": t("{name} fails", name=b),
        "fails_both": t("Both fail"),
        "unstable": t("Repeats disagree"),
        "noted": t("With a note"),
    }
    options = {key: f"{titles[key]} ({members.sum():,})" for key, members in sets.items()}
    chosen = sets[pick(t("Show"), "show", options, width=190)]

    bins = Bins.of(comparison)
    steps = {
        f"{side}-{step}": f"{name}: {label}"
        for side, name in (("a", a), ("b", b))
        for step, label in enumerate(bins.labels)
    }
    if score := pick(t("Score"), "score", {"": t("All")} | steps, width=160):
        side, step = score.split("-")
        chosen &= (bins.place(comparison, getattr(comparison, side).scores) == int(step)).any(axis=1)
    if group := pick_group(store, comparison):
        chosen &= np.isin(everything, group[1])
    for word in query.split():
        chosen &= _matches(store, comparison, word)
    return chosen


def _note_editor(store: Store, run_id: str, position: int, notes: Sequence[Note]) -> None:
    key = f"{run_id}-{position}"
    label = t("Edit notes") if notes else t("Add a note")
    with st.popover(label, icon=":material/edit_note:", type="tertiary"):
        for note in notes:
            with st.container(horizontal=True, width=420):
                st.text(note.text, width="stretch")
                if st.button(t("Delete"), f"delete-{note.id}", type="tertiary", icon=":material/delete:"):
                    delete_note(store, note.id)
                    st.rerun()
        with st.form(f"note-form-{key}", clear_on_submit=True, border=False, width=420):
            text = st.text_area(t("Note"), key=f"note-{key}")
            if st.form_submit_button(t("Save the note"), key=f"save-{key}"):
                with friendly_errors():
                    add_note(store, run_id, position, text)
                    st.rerun()

"""What leaves the meeting: the decision, the report and the rows."""

import io
from collections.abc import Sequence
from functools import partial

import streamlit as st

from tenbin.report.document import file_stem, report_html
from tenbin.report.i18n import t
from tenbin.report.names import choice_titles, side_names
from tenbin.store import Run, Store
from tenbin.store.browse import column_names
from tenbin.store.notes import Decision, record_decision
from tenbin.ui.access import can_edit
from tenbin.ui.display import download, empty_state, plain
from tenbin.ui.pickers import local_time
from tenbin.workflows.compare import Comparison


def decision_form(store: Store, comparison: Comparison, decisions: Sequence[Decision]) -> None:
    titles = choice_titles(*side_names(comparison))
    a, b = ((result.side.run.id, result.variant) for result in (comparison.a, comparison.b))
    if can_edit():
        labels = {choice: plain(title) for choice, title in titles.items()}
        with st.form(f"decision-{a}-{b}", clear_on_submit=True):
            # It starts on the cautious choice, so that a form sent in haste adopts nothing.
            choice = st.radio(t("What did you decide?"), list(labels), 2, labels.__getitem__, "choice", horizontal=True)
            text = st.text_area(t("Why?"), key="why")
            if st.form_submit_button(t("Record the decision"), type="primary", key="decide"):
                record_decision(store, a, b, choice, text)
                st.rerun()
    elif not decisions:
        empty_state(t("No decision yet"), t("An editor can record one here."))
    for decision in decisions:
        st.text(f"{local_time(decision.time)} · {titles[decision.choice]}\n{decision.text}")


def export_menu(store: Store, comparison: Comparison) -> None:
    a, b = comparison.a.side, comparison.b.side
    stem = file_stem(b.run.experiment, a.variant, b.variant)
    report = partial(_report, store, comparison, st.query_params.get("by"))
    download(
        t("Report"), report, f"{stem}.html", icon=":material/description:", help=t("One HTML file that opens offline")
    )
    with st.popover(t("Export"), icon=":material/download:"):
        for results in comparison.by_run:
            run, variants = results[0].side.run, [result.variant for result in results]
            st.caption(
                plain(t("Every answer and score of run {run} for {names}", run=run.id, names=", ".join(variants)))
            )
            with st.container(horizontal=True):
                for format in ("xlsx", "csv", "jsonl"):
                    name = f"{file_stem(run.experiment, run.id, *variants)}.{format}"
                    download(
                        format.upper(), partial(_table, store, run, variants, format), name, key=f"{run.id}-{format}"
                    )


def _report(store: Store, comparison: Comparison, by: str | None) -> str:
    return report_html(store, comparison, by if by in column_names(store, comparison.b.side.run) else None)


def _table(store: Store, run: Run, variants: Sequence[str], format: str) -> bytes:
    from tenbin.report.export import export_run

    file = io.BytesIO()
    export_run(store, run, file, format, variants)
    return file.getvalue()

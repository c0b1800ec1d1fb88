import streamlit as st

from tenbin import ui
from tenbin.report.i18n import t
from tenbin.report.panels import decisions_on, differences_html, verdict_html
from tenbin.ui import compare

store = ui.start_page(title=False)
heading = st.container(horizontal=True, vertical_alignment="center")
heading.title(t("Compare"), anchor=False)

comparison = compare.choose_comparison(store, ui.require_runs(store), heading)
decisions = decisions_on(store, comparison)
ui.html(verdict_html(comparison, decisions[0] if decisions else None))
with heading:
    compare.export_menu(store, comparison)

tabs = {
    "overview": t("Overview"),
    "differences": t("What differs"),
    "breakdown": t("Breakdown"),
    "questions": t("Questions"),
    "decision": t("Decision"),
}
match ui.tabs(tabs):
    case "overview":
        compare.overview(store, comparison)
    case "differences":
        ui.html(differences_html(comparison))
    case "breakdown":
        compare.breakdown(store, comparison)
    case "questions":
        compare.question_list(store, comparison)
    case "decision":
        compare.decision_form(store, comparison, decisions)

import streamlit as st

from tenbin import ui
from tenbin.report.i18n import t
from tenbin.ui import experiments

store = ui.start_page(title=False)
with st.container(horizontal=True, vertical_alignment="center"):
    st.title(t("Experiments"), anchor=False)
    ui.link_to("new_experiment")

runs = ui.require_runs(store)
if ui.tabs({"runs": t("Runs"), "history": t("History")}) == "runs":
    experiments.run_list(store, runs)
else:
    experiments.history(store, runs)

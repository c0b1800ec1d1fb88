import streamlit as st

from tenbin import ui
from tenbin.report.i18n import t
from tenbin.ui import judges

store = ui.start_page()

if ui.tabs({"write": t("Write and try"), "again": t("Judge a run again")}) == "again":
    judges.judge_again(store, ui.require_runs(store))
else:
    bar = st.container(horizontal=True, vertical_alignment="bottom")
    with bar:
        opened = judges.choose_judge(store)
    for_editor, for_trial = st.columns([6, 5], gap="large")
    with for_editor:
        definition = judges.edit_judge(opened)
    with bar:
        judges.keep_judge(store, definition)
    with for_trial:
        judges.try_on_example(store, definition)

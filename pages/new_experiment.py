import streamlit as st

from tenbin import ui
from tenbin.report.i18n import t
from tenbin.ui import building

form = building.open_form(ui.start_page(title=False))
with st.container(horizontal=True, vertical_alignment="center"):
    st.title(t("New experiment"), anchor=False)
    building.start_menu(form)

st.header(t("1. What to ask"), anchor=False)
building.choose_inputs(form)

st.header(t("2. What to compare"), anchor=False)
building.edit_variants(form)
building.edit_sweep(form)

st.header(t("3. How to judge"), anchor=False)
building.choose_judging(form)
building.set_targets(form)

st.header(t("4. Run it"), anchor=False)
building.name_and_run(form)

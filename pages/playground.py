import streamlit as st

from tenbin import ui
from tenbin.report.i18n import t
from tenbin.ui import building

form = building.open_form(ui.start_page(title=False))
with st.container(horizontal=True, vertical_alignment="center"):
    st.title(t("Playground"), anchor=False)
    ui.link_to("new_experiment", t("Run these settings on a dataset"))
    building.start_menu(form)

pressed = building.question_form(form)
result = st.container()

st.header(t("Variants"), anchor=False)
building.edit_variants(form)

st.header(t("Documents and judge"), anchor=False)
building.choose_inputs(form)
building.choose_judging(form)

with result:
    building.show_trial(form, pressed)

import streamlit as st

from tenbin import ui
from tenbin.report.i18n import t
from tenbin.ui import data

store = ui.start_page(title=False)
heading = st.container(horizontal=True, vertical_alignment="center")
heading.title(t("Data"), anchor=False)

with st.container():
    data.writing_status()
material = data.choose_material(store)
with heading:
    data.undo_button(store, material.dataset)
    data.download_menu(material)

unread = material.corpus and material.corpus.warnings
tabs = {
    "questions": t("Questions"),
    "documents": t("Documents") + (" ⚠" if unread else ""),
    "write": t("Write questions"),
    "review": t("Review drafts") + (f" ({len(material.drafts):,})" if material.drafts else ""),
}
tab = ui.tabs(tabs)
with st.container():
    data.last_outcome()
match tab:
    case "questions":
        data.question_list(store, material)
    case "documents":
        data.document_view(material.corpus)
    case "write":
        data.writing_form(store, material)
    case "review":
        data.review(store, material)

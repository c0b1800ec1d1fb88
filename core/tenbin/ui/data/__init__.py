"""The parts of the Data page."""

from tenbin.ui.data.documents import document_view
from tenbin.ui.data.form import last_outcome, undo_button
from tenbin.ui.data.material import choose_material
from tenbin.ui.data.questions import download_menu, question_list, review
from tenbin.ui.data.writing import writing_form, writing_status

__all__ = [
    "choose_material",
    "document_view",
    "download_menu",
    "last_outcome",
    "question_list",
    "review",
    "undo_button",
    "writing_form",
    "writing_status",
]

"""The parts of the Compare page."""

from tenbin.ui.compare.charts import breakdown, overview
from tenbin.ui.compare.choosing import choose_comparison
from tenbin.ui.compare.questions import question_list
from tenbin.ui.compare.takeaway import decision_form, export_menu

__all__ = ["breakdown", "choose_comparison", "decision_form", "export_menu", "overview", "question_list"]

"""The parts of the New experiment and Playground pages, which edit one draft."""

from tenbin.ui.building.inputs import choose_inputs
from tenbin.ui.building.judging import choose_judging, set_targets
from tenbin.ui.building.playground import question_form, show_trial
from tenbin.ui.building.review import name_and_run
from tenbin.ui.building.starting import open_form, start_menu
from tenbin.ui.building.variants import edit_sweep, edit_variants

__all__ = [
    "choose_inputs",
    "choose_judging",
    "edit_sweep",
    "edit_variants",
    "name_and_run",
    "open_form",
    "question_form",
    "set_targets",
    "show_trial",
    "start_menu",
]

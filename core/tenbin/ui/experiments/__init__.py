"""The parts of the Experiments page."""

from tenbin.ui.experiments.history import history
from tenbin.ui.experiments.runs import run_list

__all__ = ["history", "run_list"]

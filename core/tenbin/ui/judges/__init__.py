"""The parts of the Judges page."""

from tenbin.ui.judges.again import judge_again
from tenbin.ui.judges.editor import edit_judge
from tenbin.ui.judges.shelf import choose_judge, keep_judge
from tenbin.ui.judges.trial import try_on_example

__all__ = ["choose_judge", "edit_judge", "judge_again", "keep_judge", "try_on_example"]

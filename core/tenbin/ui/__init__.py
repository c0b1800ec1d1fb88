"""What the dashboard's pages share. A page script starts with `store = ui.start_page()`."""

from tenbin.ui.access import can_edit, role
from tenbin.ui.caches import per_run
from tenbin.ui.display import chart, download, empty_state, html, plain, question_card
from tenbin.ui.pickers import local_time, pick_metric, pick_run, pick_variant, run_label
from tenbin.ui.progress import run_progress
from tenbin.ui.registry import link_to, open_page
from tenbin.ui.session import fragment, friendly_errors
from tenbin.ui.shell import navigate, start_page
from tenbin.ui.url import paginate, pick, search_box, set_url, tabs
from tenbin.ui.welcome import require_runs

__all__ = [
    "can_edit",
    "chart",
    "download",
    "empty_state",
    "fragment",
    "friendly_errors",
    "html",
    "link_to",
    "local_time",
    "navigate",
    "open_page",
    "paginate",
    "per_run",
    "pick",
    "pick_metric",
    "pick_run",
    "pick_variant",
    "plain",
    "question_card",
    "require_runs",
    "role",
    "run_label",
    "run_progress",
    "search_box",
    "set_url",
    "start_page",
    "tabs",
]

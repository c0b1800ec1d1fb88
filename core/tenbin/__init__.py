"""Is prompt or RAG configuration B better than A, how sure is that, and why?"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tenbin.api import estimate as estimate
    from tenbin.api import generate as generate
    from tenbin.api import inspect as inspect
    from tenbin.api import run as run
    from tenbin.errors import InputError as InputError
    from tenbin.errors import TenbinError as TenbinError
    from tenbin.report.files import export as export
    from tenbin.report.files import write_report as write_report
    from tenbin.report.gate import gate_summary as gate_summary
    from tenbin.workflows.backups import backup as backup
    from tenbin.workflows.backups import restore as restore
    from tenbin.workflows.compare import compare as compare
    from tenbin.workflows.diagnose import diagnose as diagnose
    from tenbin.workflows.gate import gate as gate
    from tenbin.workflows.guard import Guard as Guard
    from tenbin.workflows.guard import GuardResult as GuardResult
    from tenbin.workflows.leaderboard import leaderboard as leaderboard
    from tenbin.workflows.monitoring.watch import monitor as monitor
    from tenbin.workflows.rejudging import rejudge as rejudge
    from tenbin.workflows.review.agreement import agreement as agreement
    from tenbin.workflows.review.bakeoff import bake_off as bake_off
    from tenbin.workflows.review.drawing import create_review as create_review
    from tenbin.workflows.review.importing import import_labels as import_labels
    from tenbin.workflows.starter import init as init
    from tenbin.workflows.tuning.stages import tune as tune

# Each name's module is imported on first use, so that the command line starts quickly.
_PUBLIC = {
    "init": "workflows.starter",
    "inspect": "api",
    "run": "api",
    "estimate": "api",
    "generate": "api",
    "compare": "workflows.compare",
    "leaderboard": "workflows.leaderboard",
    "export": "report.files",
    "write_report": "report.files",
    "gate": "workflows.gate",
    "gate_summary": "report.gate",
    "tune": "workflows.tuning.stages",
    "diagnose": "workflows.diagnose",
    "rejudge": "workflows.rejudging",
    "agreement": "workflows.review.agreement",
    "bake_off": "workflows.review.bakeoff",
    "create_review": "workflows.review.drawing",
    "import_labels": "workflows.review.importing",
    "monitor": "workflows.monitoring.watch",
    "Guard": "workflows.guard",
    "GuardResult": "workflows.guard",
    "backup": "workflows.backups",
    "restore": "workflows.backups",
    "InputError": "errors",
    "TenbinError": "errors",
}
__all__ = list(_PUBLIC)


def __getattr__(name: str) -> object:
    if name not in _PUBLIC:
        raise AttributeError(f"module 'tenbin' has no attribute '{name}'")
    return getattr(importlib.import_module(f"tenbin.{_PUBLIC[name]}"), name)


def __dir__() -> list[str]:
    """For a notebook's completion."""
    return __all__

"""Is prompt or RAG configuration B better than A, how sure is that, and why?"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tenbin.api import estimate as estimate
    from tenbin.api import generate as generate
    from tenbin.api import run as run
    from tenbin.errors import InputError as InputError
    from tenbin.errors import TenbinError as TenbinError
    from tenbin.workflows.compare import compare as compare
    from tenbin.workflows.rejudging import rejudge as rejudge
    from tenbin.workflows.diagnose import diagnose as diagnose
    from tenbin.workflows.leaderboard import leaderboard as leaderboard

# Each name's module is imported on first use, so that the command line starts quickly.
_PUBLIC = {
    "run": "api",
    "estimate": "api",
    "generate": "api",
    "compare": "workflows.compare",
    "leaderboard": "workflows.leaderboard",
    "diagnose": "workflows.diagnose",
    "rejudge": "workflows.rejudging",
    "InputError": "errors",
    "TenbinError": "errors",
}
__all__ = list(_PUBLIC)


def __getattr__(name: str) -> object:
    if name not in _PUBLIC:
        raise AttributeError(f"module 'tenbin' has no attribute '{name}'")
    return getattr(importlib.import_module(f"tenbin.{_PUBLIC[name]}"), name)

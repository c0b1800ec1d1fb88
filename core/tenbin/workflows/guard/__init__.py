"""Judging one live answer before it is shown."""

from tenbin.workflows.guard.front import Guard
from tenbin.workflows.guard.verdicts import Attempt, GuardResult

__all__ = ["Attempt", "Guard", "GuardResult"]

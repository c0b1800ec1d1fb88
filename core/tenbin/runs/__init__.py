"""Planning, executing, resuming and racing runs."""

from tenbin.models.gateway import Limits
from tenbin.runs.background import resume_in_background, run_in_background
from tenbin.runs.estimate import Estimate, estimate_plan
from tenbin.runs.lifecycle import request_stop, resume_run, run_plan
from tenbin.runs.plan import Plan, make_plan, plan_file, plan_stored
from tenbin.runs.rejudge import plan_rejudging

__all__ = [
    "Estimate",
    "Limits",
    "Plan",
    "estimate_plan",
    "make_plan",
    "plan_file",
    "plan_rejudging",
    "plan_stored",
    "request_stop",
    "resume_in_background",
    "resume_run",
    "run_in_background",
    "run_plan",
]

"""Questions drafted from documents by a model, screened, and marked as model-written."""

from tenbin.workflows.generate.drafting import (
    MAX_QUESTIONS,
    Generation,
    Order,
    generate_questions,
    most_drafts,
    read_order,
)
from tenbin.workflows.generate.estimate import estimate_generation
from tenbin.workflows.generate.marks import ORIGIN, WRITTEN_BY, accepted, awaits_review
from tenbin.workflows.generate.screening import Cause

__all__ = [
    "MAX_QUESTIONS",
    "ORIGIN",
    "WRITTEN_BY",
    "Cause",
    "Generation",
    "Order",
    "accepted",
    "awaits_review",
    "estimate_generation",
    "generate_questions",
    "most_drafts",
    "read_order",
]

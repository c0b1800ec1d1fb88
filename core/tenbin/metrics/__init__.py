"""Ways to score an answer."""

from tenbin.metrics.base import Case, Metric, unmet_need
from tenbin.metrics.build import build_metrics, with_steps
from tenbin.metrics.checklist import CriterionResult, criterion_results
from tenbin.metrics.rubric import guideline
from tenbin.metrics.scoring import score_answer
from tenbin.metrics.sources import inline_judges

__all__ = [
    "Case",
    "CriterionResult",
    "Metric",
    "build_metrics",
    "criterion_results",
    "guideline",
    "inline_judges",
    "score_answer",
    "unmet_need",
    "with_steps",
]

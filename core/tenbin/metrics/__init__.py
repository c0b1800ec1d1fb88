"""Ways to score an answer."""

from tenbin.metrics.base import Case, Metric, unmet_need
from tenbin.metrics.catalogue import build_metrics
from tenbin.metrics.scoring import score_answer

__all__ = ["Case", "Metric", "build_metrics", "score_answer", "unmet_need"]

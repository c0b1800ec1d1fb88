"""Statistics, as pure functions on arrays."""

from tenbin.analysis.estimates import ALPHA, Estimate, Floats, Interval, estimate_mean, question_means
from tenbin.analysis.paired import Difference, Verdict, extreme_cases, mcnemar_p, paired_difference
from tenbin.analysis.power import GAP, POWER, questions_needed

__all__ = [
    "ALPHA",
    "GAP",
    "POWER",
    "Difference",
    "Estimate",
    "Floats",
    "Interval",
    "Verdict",
    "estimate_mean",
    "extreme_cases",
    "mcnemar_p",
    "paired_difference",
    "question_means",
    "questions_needed",
]

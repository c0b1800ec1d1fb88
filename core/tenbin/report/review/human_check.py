"""What people's labels say about a comparison, in plain text."""

from typing import TYPE_CHECKING

from tenbin.analysis import Estimate
from tenbin.report.i18n import t
from tenbin.report.names import interval_text
from tenbin.workflows.review.check import HumanCheck

if TYPE_CHECKING:
    from tenbin.workflows.review.correction import Correction

# Below this many labelled answers, agreement is too uncertain to lean on.
FEW = 30


def figure_text(estimate: Estimate | None, form: str = ".1%") -> str:
    return t("undefined") if estimate is None else interval_text(estimate, lambda value: format(value, form))


def check_lines(check: HumanCheck | None, a: str, b: str) -> list[str]:
    """How far the judge has been checked, and then the corrected result, if there is one."""
    if check is None:
        return []
    return [_check_line(check), *(correction_lines(check.correction, a, b) if check.correction else ())]


def _check_line(check: HumanCheck) -> str:
    found = check.agreement
    if found is None:
        return t("This judge has not been checked against people.")
    values = {
        "n": found.n,
        "accuracy": figure_text(found.accuracy, ".0%"),
        "kappa": figure_text(found.pass_kappa, ".2f"),
    }
    if found.task.criterion:
        return t(
            "This judge has been checked against people only on single criteria, such as {criterion} ({n:,} labelled).",
            criterion=found.task.criterion,
            n=found.n,
        )
    line = t("Checked against people on {n:,} labelled items: the judge agrees on {accuracy}, κ {kappa}.", **values)
    return f"{line} {t('That is too few to rely on.')}" if found.n < FEW else line


def correction_lines(correction: "Correction", a: str, b: str) -> list[str]:
    """The first line is the result, and the others qualify it."""
    gap = correction.difference
    points = Estimate(100 * gap.value, (100 * gap.ci[0], 100 * gap.ci[1]))
    winners = {"a": t("{name} is better.", name=a), "b": t("{name} is better.", name=b), "undecided": t("Undecided.")}
    lines = [
        t(
            "Corrected by people's labels on {n:,} random questions: {a} {rate_a}, {b} {rate_b}, "
            "a difference of {gap} points. {verdict}",
            n=correction.n,
            a=a,
            b=b,
            rate_a=figure_text(correction.a),
            rate_b=figure_text(correction.b),
            gap=figure_text(points, "+.1f"),
            verdict=winners[correction.verdict],
        )
    ]
    if correction.gaps:
        lines.append(
            t(
                "Answers that were skipped or are still open ({n:,}) widen these intervals, which allow for any "
                "label on them.",
                n=correction.gaps,
            )
        )
    if correction.more_labels:
        lines.append(t("If the gap is real, about {n:,} more labels would show it.", n=correction.more_labels))
    elif correction.verdict == "undecided":
        lines.append(t("More labels alone are unlikely to settle it: the run needs more questions."))
    return lines

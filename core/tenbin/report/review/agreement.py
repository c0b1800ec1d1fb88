"""Agreement and a bake-off as rows and sentences, for the terminal and the page alike."""

from typing import TYPE_CHECKING

from tenbin.report.i18n import explain, t
from tenbin.report.names import format_cost, metric_title
from tenbin.report.review.human_check import FEW, figure_text
from tenbin.store.labels import Scale, Task
from tenbin.workflows.review.agreement import Agreement

if TYPE_CHECKING:
    from tenbin.workflows.review.bakeoff import BakeOffResult

Rows = list[list[str]]  # the first is the header


def scale_titles() -> dict[Scale, str]:
    return {"1-5": t("Grades 1 to 5"), "yes-no": t("Yes or no"), "preference": t("Preference")}


def task_title(task: Task) -> str:
    return " · ".join(filter(None, [metric_title(task.metric), task.criterion]))


def level_titles(scale: Scale) -> dict[int, str]:
    """In the order in which a rater is offered them."""
    if scale == "1-5":
        return {level: str(level) for level in range(1, 6)}
    return {1: t("Yes"), 0: t("No")} if scale == "yes-no" else {-1: t("Left"), 1: t("Right"), 0: t("Equally good")}


def scope_line(found: Agreement) -> str:
    line = t(
        "{judge} against the raters' median. Labelled items: {n:,}. Questions: {questions:,}. Raters: {raters:,}.",
        judge=found.judge,
        n=found.n,
        questions=found.questions,
        raters=len(found.by_rater),
    )
    if found.examples:
        line += " " + t("Left out as examples in the rubric: {n:,}.", n=found.examples)
    if found.unscored:
        line += " " + t("Left out for lack of the judge's verdict: {n:,}.", n=found.unscored)
    return line


def figure_rows(found: Agreement) -> Rows:
    graded, preference = found.task.scale == "1-5", found.task.scale == "preference"
    rows = [
        [t("Measure"), t("Value (95% interval)")],
        [t("Same preference") if preference else t("Accuracy on pass or fail"), figure_text(found.accuracy, ".3f")],
        [t("Cohen's κ, weighted") if graded or preference else t("Cohen's κ"), figure_text(found.kappa, ".3f")],
    ]
    if graded:
        rows.append([t("Cohen's κ on pass or fail"), figure_text(found.pass_kappa, ".3f")])
        rows.append([t("Same grade"), figure_text(found.exact)])
        rows.append([t("Within one grade"), figure_text(found.within_one)])
    rows.append([t("Spearman's ρ"), figure_text(found.spearman, ".3f")])
    if not preference:
        passed = t("False passes ({n:g}), of what people failed", n=found.false_passes)
        failed = t("False fails ({n:g}), of what people passed", n=found.false_fails)
        rows += [[passed, figure_text(found.false_pass_rate)], [failed, figure_text(found.false_fail_rate)]]
    alpha = figure_text(found.alpha, ".3f") if found.shared else t("needs two raters on an item")
    return [*rows, [t("Ceiling: Krippendorff's α among raters"), alpha]]


def length_line(found: Agreement) -> str:
    bias = found.length_bias
    if bias is None:
        return t("The answers are too alike in length to show a bias toward long ones.")
    gap = figure_text(bias, "+.2f")
    if bias.ci[0] > 0:
        return t("The judge favours long answers more than people do, by {gap} on this scale.", gap=gap)
    if bias.ci[1] < 0:
        return t("The judge is harsher on long answers than people are: {gap} on this scale.", gap=gap)
    return t("No bias toward long answers shows: {gap} on this scale.", gap=gap)


def rater_rows(found: Agreement) -> Rows:
    graded = found.task.scale == "1-5"
    rows = [[t("Rater"), t("Labels"), t("Exact"), *([t("Within one")] if graded else []), "κ"]]
    for rater, own in found.by_rater.items():
        shares = map(figure_text, (own.exact, own.within_one) if graded else (own.exact,))
        rows.append([rater, f"{own.n:,}", *shares, figure_text(own.kappa, ".2f")])
    return rows


def confusion_rows(found: Agreement) -> Rows:
    titles = [level_titles(found.task.scale)[level] for level in found.levels]
    counts = ([title, *(f"{count:g}" for count in row)] for title, row in zip(titles, found.grades.table, strict=True))
    return [[t("People ↓ Judge →"), *titles], *counts]


def standing_rows(result: "BakeOffResult") -> Rows:
    rows = [
        [
            t("Judge"),
            t("Accuracy"),
            "κ",
            t("False passes / fails"),
            t("Stability"),
            t("Cost per 1,000"),
            t("Against the best"),
        ]
    ]
    for each in result.standings:
        found = each.agreement
        if not each.eligible or each.behind is None:
            place = t("{n:,} unscored", n=found.unscored) if found.unscored else "–"
        else:
            place = (
                t("best") if each is result.best else t("worse") if each.behind.verdict == "a" else t("not shown worse")
            )
        rows.append(
            [
                each.contestant.name,
                figure_text(found.accuracy, ".0%"),
                f"{found.kappa.value:.2f}" if found.kappa else t("undefined"),
                f"{found.false_passes:g} / {found.false_fails:g}",
                "–" if each.stability is None else f"{each.stability:.0%}",
                format_cost(each.cost),
                place,
            ]
        )
    return rows


def criterion_rows(result: "BakeOffResult") -> Rows:
    """Empty unless people have labelled a checklist's criteria."""
    names = list(dict.fromkeys(name for each in result.standings for name in each.criteria))
    rows = [[t("False passes / fails"), *names]] if names else []
    for each in (each for each in result.standings if each.criteria):
        cells = (each.criteria.get(name) for name in names)
        errors = (f"{it.false_passes:g} / {it.false_fails:g} (n={it.n})" if it else "–" for it in cells)
        rows.append([each.contestant.name, *errors])
    return rows


def choice_lines(result: "BakeOffResult") -> list[str]:
    """The recommendation, and then what qualifies it."""
    best, choice = result.best, result.choice
    if result.stopped:
        return [t("No judge is recommended, because the bake-off is incomplete."), explain(result.stopped)]
    failures = [
        t(
            "{name} gave no verdict on {n:,}: {cause}",
            name=each.contestant.name,
            n=each.agreement.unscored,
            cause=each.failure,
        )
        for each in result.standings
        if each.agreement.unscored
    ]
    if not (best and choice and choice.behind):
        return [t("No judge gave enough verdicts to be recommended."), *failures]
    names = {"name": choice.contestant.name, "best": best.contestant.name, "n": choice.agreement.n}
    if choice is best:
        lines = [t("Use {name}: it agrees best on {n:,} labelled answers, and no cheaper judge keeps up.", **names)]
    else:
        lines = [
            t(
                "Use {name}: it is the cheapest that {n:,} labelled answers do not show to be worse than {best}.",
                **names,
            ),
            t(
                "It may still be up to {gap:.0f} points less accurate. More labels narrow that.",
                gap=-100 * choice.behind.ci[0],
            ),
        ]
    if choice.agreement.n < FEW:
        lines.insert(1, t("That is too few to rely on."))
    if any(each.cost is None and each.eligible for each in result.standings):
        lines.append(t("A judge without a price counts as the most expensive. Add its price to tenbin.toml."))
    return [*lines, *failures]

"""A comparison in words, for the CLI, the dashboard and the report. All of it is plain text, never markup."""

from tenbin.report.caveats import caveat_lines
from tenbin.report.findings import criterion_lines, duel_lines
from tenbin.report.i18n import t
from tenbin.report.names import (
    format_cost,
    format_seconds,
    interval_text,
    is_share,
    level_text,
    level_title,
    mean_text,
    metric_line,
    side_names,
)
from tenbin.report.review.human_check import check_lines
from tenbin.workflows.compare import Comparison, SideResult


def verdict_text(comparison: Comparison) -> str:
    """The sentence, its caveats and the figures, for a terminal."""
    caveats = [f"! {line}" for line in caveat_lines(comparison)]
    people = check_lines(comparison.human_check, *side_names(comparison))
    blocks = [[verdict_sentence(comparison)], caveats, people, supporting_lines(comparison)]
    return "\n\n".join("\n".join(block) for block in blocks if block)


def verdict_sentence(comparison: Comparison) -> str:
    name_a, name_b = side_names(comparison)
    level_a, level_b = (level_text(result.level.value, comparison.info) for result in (comparison.a, comparison.b))
    values = {"n": comparison.n, "measure": level_title(comparison.info).lower()}
    if comparison.verdict != "undecided":
        ranked = [(name_a, level_a), (name_b, level_b)]
        (winner, ahead), (loser, behind) = ranked if comparison.verdict == "a" else ranked[::-1]
        return t(
            "{winner} is better than {loser}: its {measure} is {ahead} against {behind} on {n:,} questions, "
            "a gap too large to put down to chance.",
            winner=winner,
            loser=loser,
            ahead=ahead,
            behind=behind,
            **values,
        )
    values |= {"a": name_a, "b": name_b, "level_a": level_a, "level_b": level_b}
    if not comparison.planned:
        return t(
            "No verdict from a race: the {measure} was {level_a} for {a} and {level_b} for {b} on {n:,} questions, "
            "which needs confirming on new questions.",
            **values,
        )
    return t(
        "Undecided: the {measure} is {level_a} for {a} and {level_b} for {b}, "
        "and {n:,} questions do not show that either is better.",
        **values,
    )


def supporting_lines(comparison: Comparison, *, questions_needed: bool = True) -> list[str]:
    """The figures behind the sentence."""
    lines = [metric_line(comparison.info), *_difference_lines(comparison)]
    name_a, name_b = side_names(comparison)
    lines += [*duel_lines(comparison.findings), *criterion_lines(comparison.findings, (name_a, name_b))]
    lines.append(
        t(
            "Question by question, {b} is better on {better:,}, the same on {same:,} and worse on {worse:,}.",
            b=name_b,
            better=comparison.better,
            same=comparison.same,
            worse=comparison.worse,
        )
    )
    if questions_needed and (needed := questions_needed_line(comparison)):
        lines.append(needed)
    for name, result in ((name_a, comparison.a), (name_b, comparison.b)):
        lines += _side_lines(name, result)
    return lines


def questions_needed_line(comparison: Comparison) -> str | None:
    needed = comparison.questions_needed
    if needed is None:
        return None
    gap = t("{n:g} points", n=comparison.gap * 100) if is_share(comparison.info) else f"{comparison.gap:.2g}"
    if needed <= comparison.n and comparison.planned:
        return t(
            "A true gap of {gap} would probably have been detected: that takes about {needed:,} questions (80% power).",
            gap=gap,
            needed=needed,
        )
    return t("Detecting a true gap of {gap} takes about {needed:,} questions (80% power).", gap=gap, needed=needed)


def _difference_lines(comparison: Comparison) -> list[str]:
    a, b = side_names(comparison)
    if not comparison.planned:
        p = t("not a planned test")
    else:
        p = "p < 0.001" if comparison.p_value < 0.001 else f"p = {_p_digits(comparison.p_value)}"
    means = comparison.mean_difference
    mean, low, high = (mean_text(value, "+") for value in (means.value, *means.ci))
    figures = {"a": a, "b": b, "value": mean, "low": low, "high": high}
    if comparison.info.pass_mark is None:
        return [t("Mean score, {b} minus {a}: {value} (95% interval {low} to {high}; {p}).", **figures, p=p)]
    rate, least, most = (value * 100 for value in (comparison.difference, *comparison.ci))
    return [
        t(
            "Pass rate, {b} minus {a}: {value:+.1f} points (95% interval {low:+.1f} to {high:+.1f}; {p}).",
            a=a,
            b=b,
            value=rate,
            low=least,
            high=most,
            p=p,
        ),
        t("Mean score, {b} minus {a}: {value} (95% interval {low} to {high}).", **figures),
    ]


def _p_digits(p_value: float) -> str:
    """Cut off, not rounded, so that 0.0496 does not read as 0.050 beside a winner."""
    return f"{int(p_value * 1000 + 1e-9) / 1000:.3f}"


def _side_lines(name: str, result: SideResult) -> list[str]:
    mean = interval_text(result.mean, mean_text)
    if result.rate:
        rate = interval_text(result.rate, "{:.1%}".format)
        lines = [t("{name}: pass rate {rate}, mean score {mean}.", name=name, rate=rate, mean=mean)]
    else:
        lines = [t("{name}: mean score {mean}.", name=name, mean=mean)]
    if result.target_met:
        lines.append(t("{name} meets the target, a mean of {target:g}.", name=name, target=result.target))
    elif result.target is not None:
        lines.append(t("{name} misses the target, a mean of {target:g}.", name=name, target=result.target))
    if result.by_repeat:
        low, high = (
            f"{x:.1%}" if result.rate else mean_text(x) for x in (min(result.by_repeat), max(result.by_repeat))
        )
        lines.append(
            t(
                "{name}: its {repeats} repeats range from {low} to {high}. Questions where they disagree: {n:,}.",
                name=name,
                repeats=len(result.by_repeat),
                low=low,
                high=high,
                n=result.unstable,
            )
        )
    if result.unscored or result.pending or result.not_applicable:
        lines.append(
            t(
                "{name}, rows left out: {unscored:,} unscored, {pending:,} not yet run, {other:,} not applicable.",
                name=name,
                unscored=result.unscored,
                pending=result.pending,
                other=result.not_applicable,
            )
        )
    if result.cost is not None or result.latency is not None:
        seconds = format_seconds(result.latency)
        cost = format_cost(result.cost)
        lines.append(t("{name}, per answer: cost {cost}, median time {time}.", name=name, cost=cost, time=seconds))
    return lines

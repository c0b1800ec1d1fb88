"""A comparison in words, for the CLI, the dashboard and the report. All of it is plain text, never markup."""

import math

from tenbin.records import MetricInfo
from tenbin.report.findings import criterion_lines, duel_lines
from tenbin.report.i18n import retold, t
from tenbin.report.names import interval_text, is_share, level_text, level_title, mean_text, metric_title, state_title
from tenbin.report.review.human_check import check_lines
from tenbin.store import Run
from tenbin.workflows.compare import Caveat, Comparison, SideResult


def side_names(comparison: Comparison) -> tuple[str, str]:
    """What to call A and B. Variants of different runs carry their run's id."""
    a, b = comparison.a.side, comparison.b.side
    if a.run.id == b.run.id:
        return a.variant, b.variant
    return f"{a.variant} ({a.run.id})", f"{b.variant} ({b.run.id})"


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


def caveat_lines(comparison: Comparison) -> list[str]:
    """What a reader must know before acting on the verdict, the gravest first."""
    return [line for caveat in comparison.caveats for line in _caveat(comparison, caveat)]


def questions_needed_line(comparison: Comparison) -> str | None:
    needed = comparison.questions_needed
    if needed is None:
        return None
    gap = t("{n:g} points", n=comparison.gap * 100) if is_share(comparison.info) else f"{comparison.gap:.2g}"
    if needed <= comparison.n and comparison.planned:
        return t(
            "A true gap of {gap} would probably have shown: that takes about {needed:,} questions (80% power).",
            gap=gap,
            needed=needed,
        )
    return t("Showing a true gap of {gap} takes about {needed:,} questions (80% power).", gap=gap, needed=needed)


def incomplete_line(run: Run) -> str | None:
    """Why a run's results are not the whole picture; None where they are."""
    if run.complete:
        return None
    if run.state == "finished":
        return t(
            "Run {run} is incomplete: {unscored:,} of its scores could not be had. Running it again retries them.",
            run=run.id,
            unscored=run.unscored,
        )
    line = t(
        "Run {run} is incomplete ({state}): it has {answered:,} of {planned:,} answers.",
        run=run.id,
        state=state_title(run),
        answered=run.answered,
        planned=run.planned,
    )
    return f"{line} {retold(run.message)}" if run.message else line


def reuse_line(uses: int) -> str:
    return t(
        "Earlier tunings have used these untouched questions (times: {uses}). Each try is another chance of a lucky "
        "win, so check a winner on new questions.",
        uses=uses,
    )


def builtin_judge_line() -> str:
    return t(
        "Scored by the builtin judge, which needs no key and compares the texts without an LLM. "
        "Read some of the answers before you rely on it."
    )


def format_seconds(seconds: float | None) -> str:
    return t("unknown") if seconds is None else t("{seconds:.2f} s", seconds=seconds)


def format_cost(dollars: float | None) -> str:
    if dollars is None:
        return t("unknown")
    # Two significant digits at least, so that a small price does not read as free.
    decimals = 1 - math.floor(math.log10(dollars)) if 0 < dollars < 0.1 else 2
    return f"${dollars:,.{decimals}f}"


def metric_line(info: MetricInfo) -> str:
    if info.pass_mark is None:
        rule = t("higher is better") if info.higher_is_better else t("lower is better")
    elif info.higher_is_better:
        rule = t("{mark:g} or more passes", mark=info.pass_mark)
    else:
        rule = t("{mark:g} or less passes", mark=info.pass_mark)
    metric = metric_title(info.name)
    if info.judge is None:
        return t("Metric: {metric} ({rule}).", metric=metric, rule=rule)
    return t("Metric: {metric} ({rule}), judged by {judge}.", metric=metric, rule=rule, judge=info.judge)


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


def _caveat(comparison: Comparison, caveat: Caveat) -> list[str]:
    names = dict(zip((comparison.a, comparison.b), side_names(comparison), strict=True))
    match caveat:
        case "race":
            return [
                t(
                    "This was a race, not a planned comparison. Its winner was selected on these same questions, "
                    "so its lead is likely overstated. To confirm it, run the two on new questions without `race`."
                ),
                *(
                    t(
                        "{name} is partial: the race dropped it after {seen:,} questions.",
                        name=name,
                        seen=result.side.run.dropped[result.variant],
                    )
                    for result, name in names.items()
                    if result.side.dropped
                ),
            ]
        case "incomplete":
            runs = {result.side.run.id: result.side.run for result in names}
            return [line for run in runs.values() if run.state != "finished" and (line := incomplete_line(run))]
        case "could_overturn":
            rows = sum(result.unscored + result.pending for result in names)
            return [t("The unscored rows ({n:,}) could overturn this verdict. Run again to score them.", n=rows)]
        case "retested":
            return [reuse_line(comparison.earlier_uses)]
        case "unshared":
            return [t("Questions that only one of the two runs has are left out ({n:,}).", n=comparison.unshared)]
        case "builtin_judge":
            return [builtin_judge_line()]
        case "unweighted":
            return [
                t(
                    "{n:,} G-Eval scores are unweighted: the endpoint gave no log-probabilities for them, "
                    "so each is the grade that the judge stated.",
                    n=comparison.findings and comparison.findings.unweighted,
                )
            ]
        case "indirect":
            return [
                t(
                    "Each side was set against {baseline}, not against the other. "
                    "For a direct verdict, make one of them the `baseline`.",
                    baseline=comparison.info.baseline,
                )
            ]
        case "self_judged":
            return [
                t(
                    "The judge, {judge}, grades its own model's answers in {name}, and may favour them.",
                    judge=result.side.judged_by_itself(comparison.info),
                    name=names[result],
                )
                for result in comparison.self_judged
            ]

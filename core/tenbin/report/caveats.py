"""What could undermine a result, as plain text."""

from tenbin.report.i18n import retold, t
from tenbin.report.names import side_names, state_title
from tenbin.store import Run
from tenbin.workflows.compare import Caveat, Comparison


def caveat_lines(comparison: Comparison) -> list[str]:
    """What a reader must know before acting on the verdict, the gravest first."""
    return [line for caveat in comparison.caveats for line in _caveat(comparison, caveat)]


def incomplete_line(run: Run) -> str | None:
    """Why a run's results are not the whole picture; None where they are."""
    if run.complete:
        return None
    if run.state == "finished":
        return t(
            "Run {run} is incomplete: {unscored:,} of its scores are missing. Running it again retries them.",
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


def unweighted_line(count: int) -> str:
    return t(
        "{n:,} G-Eval scores are unweighted: the endpoint gave no log-probabilities for them, "
        "so each is the grade that the judge stated.",
        n=count,
    )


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
            # A pairwise baseline's rows mirror its rival's.
            rows = sum(it.unscored + it.pending for it in names if it.variant != comparison.info.baseline)
            return [t("The unscored rows ({n:,}) could overturn this verdict. Run again to score them.", n=rows)]
        case "retested":
            return [reuse_line(comparison.earlier_uses)]
        case "unshared":
            return [t("Questions that only one of the two runs has are left out ({n:,}).", n=comparison.unshared)]
        case "builtin_judge":
            return [builtin_judge_line()]
        case "unweighted":
            return [unweighted_line(comparison.findings.unweighted)] if comparison.findings else []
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

"""A tuning's outcome in words."""

import shlex

from tenbin.config.base import dump_yaml
from tenbin.report.columns import text_table
from tenbin.report.i18n import retold, t
from tenbin.report.names import format_cost, is_share
from tenbin.report.verdict import verdict_text
from tenbin.store.tunings import Proposal, Tuning
from tenbin.workflows.tuning.outcome import Outcome, Standing

_LONGEST_CELL = 200  # characters


def tuning_summary(outcome: Outcome) -> str:
    tuning, comparison = outcome.tuning, outcome.comparison
    blocks = [
        headline(outcome),
        "\n".join(detail_lines(outcome)),
        text_table([table_header(), *table_rows(outcome)]) if tuning.proposals else "",
    ]
    if comparison:
        run = comparison.b.side.run
        names = shlex.join([run.experiment, tuning.variant, tuning.tuned])
        blocks += [verdict_text(comparison), f"Next: `tenbin ui`, or `tenbin report {names} --run {run.id}`."]
    if outcome.better:
        blocks.append(t("To use it, give the variant these keys:") + f"\n\n{prompt_yaml(outcome)}")
    return "\n\n".join(filter(None, blocks)).rstrip()


def prompt_yaml(outcome: Outcome) -> str:
    """`system` is there even when null, to clear one that the variant would inherit."""
    keys = {"system": outcome.system, "prompt": outcome.prompt}
    return dump_yaml(keys)


def headline(outcome: Outcome) -> str:
    tuning, comparison = outcome.tuning, outcome.comparison
    if outcome.verdict == "unfinished":
        cause = retold(tuning.message) if tuning.message else t("Its process ended early. What it paid for is kept.")
        return t("The tuning of {name} is unfinished. {cause}", name=tuning.variant, cause=cause)
    if comparison is None:
        why = t("No proposal beat it on the tuning part.") if tuning.racers else t("Every proposal was dropped.")
    elif outcome.better:
        return t(
            "A better prompt was found for {name}: it won on {n:,} questions that the proposer never saw.",
            name=tuning.variant,
            n=comparison.n,
        )
    elif comparison.verdict == "a":
        why = t("The race's winner did worse on the untouched questions.")
    elif comparison.verdict == "b":
        why = t("The race's winner leads, but the unscored rows could overturn that.")
    else:
        why = t("The race's winner was not shown to be better on the untouched questions.")
    return t("No better prompt found for {name}. {why}", name=tuning.variant, why=why)


def split_line(tuning: Tuning) -> str:
    return t(
        "Proposals learn from and race on {learning:,} questions. The other {untouched:,} stay untouched, "
        "to test the winner against the original.",
        learning=tuning.sizes[0],
        untouched=tuning.sizes[1],
    )


def detail_lines(outcome: Outcome) -> list[str]:
    tuning, seen = outcome.tuning, outcome.comparison or outcome.closest
    lines = [split_line(tuning)]
    if seen and (needed := outcome.questions_needed):
        gap = t("{n:g} points", n=seen.gap * 100) if is_share(seen.info) else f"{seen.gap:.2g}"
        lines.append(
            t(
                "Detecting a true gain of {gap} takes about {needed:,} untouched questions, "
                "or {total:,} in the dataset (80% power).",
                gap=gap,
                needed=needed,
                total=2 * needed,
            )
        )
    if outcome.cut_short and tuning.winner:
        lines.append(t("The race ended early, to keep enough of the budget for the confirmation."))
    if outcome.verdict == "not_better":
        lines.append(t("Another seed or another proposing model gives other proposals."))
    return [*lines, t("Proposed by {model}. Cost: {cost}.", model=tuning.model, cost=format_cost(outcome.cost))]


def table_header() -> list[str]:
    return [t("Variant"), t("On the tuning part"), t("What became of it")]


def table_rows(outcome: Outcome) -> list[list[str]]:
    """The original, then each proposal."""
    rows = []
    for proposal in (Proposal(name=outcome.tuning.variant), *outcome.tuning.proposals):
        standing = outcome.standings.get(proposal.name)
        rows.append([proposal.name, _level(standing) if standing else "-", _fate(outcome.tuning, proposal, standing)])
    return rows


def _one_line(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= _LONGEST_CELL else f"{line[:_LONGEST_CELL]}…"


def _level(standing: Standing) -> str:
    level = f"{standing.level:.1%}" if standing.is_rate else f"{standing.level:.2f}"
    return f"{level} (n={standing.questions:,})"


def _fate(tuning: Tuning, proposal: Proposal, standing: Standing | None) -> str:
    detail = _one_line(proposal.detail)
    match proposal.dropped:
        case "variables":
            return t("dropped: its variables differ from the original's ({changes})", changes=detail)
        case "repeat":
            return t("dropped: it repeats {name}", name=detail)
        case "pasted":
            return t("dropped: it pastes a reference answer ({text})", text=detail)
        case "failed":
            return t("dropped: {cause}", cause=retold(detail))
    if proposal.name == tuning.variant:
        return t("the original")
    left = standing and standing.dropped
    fate = t("won the race") if proposal.name == tuning.winner else t("fell behind") if left else t("raced")
    idea = _one_line(proposal.idea)
    return f"{fate}: {idea}" if idea else fate

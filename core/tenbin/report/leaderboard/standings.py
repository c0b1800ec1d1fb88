"""A leaderboard in words, for the CLI and the dashboard. All of it is plain text."""

from tenbin.report.caveats import builtin_judge_line, incomplete_line, unweighted_line
from tenbin.report.i18n import t
from tenbin.report.names import level_text, level_title
from tenbin.report.settings import setting_title
from tenbin.workflows.effects import BASE, Effect
from tenbin.workflows.leaderboard import Caveat, Entry, Leaderboard
from tenbin.workflows.sides import meets_target


def headline(board: Leaderboard) -> str:
    first = board.entries[0]
    if not (first.rank and first.level):
        if all(entry.standing == "not_applicable" for entry in board.entries):
            return t("{metric} applies to no variant of this run. Choose another metric.", metric=board.info.name)
        return t(
            "No variant has enough {metric} scores to rank yet. Finish the run, or retry it.", metric=board.info.name
        )
    values = {
        "name": first.variant,
        "measure": level_title(board.info).lower(),
        "level": level_text(first.level.value, board.info),
    }
    if first.standing == "finalist":
        return t("{name} leads the race with a {measure} of {level}, which needs confirming.", **values)
    if first.standing == "alone":
        return t("{name} has a {measure} of {level}. There is no other variant to rank it against.", **values)
    if first.standing == "best":
        return t(
            "{name} is the best, with a {measure} of {level}. Its lead is too large to put down to chance.", **values
        )
    return t(
        "{name} comes first with a {measure} of {level}, but any of {n:,} variants could be the best.",
        n=len(board.contenders),
        **values,
    )


def target_line(board: Leaderboard) -> str | None:
    if board.target is None or not board.ranked:
        return None
    return t(
        "The target, a mean of {target:g}, is met by {met:,} of {n:,}.",
        target=board.target,
        met=sum(meets_target(entry.mean, board.target, board.info) for entry in board.ranked),
        n=len(board.ranked),
    )


def standing_title(entry: Entry) -> str:
    return {
        "best": t("the best"),
        "contender": t("not distinguishable from the best"),
        "behind": t("behind"),
        "finalist": t("still in the race"),
        "alone": "",
        "partial": t("partial"),
        "unscored": t("no score"),
        "not_applicable": t("not applicable"),
    }[entry.standing]


def coverage_text(board: Leaderboard, entry: Entry) -> str:
    """How many questions its figures rest on, and what became of the rest."""
    if entry.variant in board.run.dropped:
        return t("dropped after {n:,} questions", n=board.run.dropped[entry.variant])
    if not (entry.result and entry.level):
        return ""
    parts = [t("{n:,} questions", n=entry.n) if entry.n > 1 else t("1 question")]
    left_out = {t("unscored"): entry.result.unscored, t("not yet run"): entry.result.pending}
    parts += [t("{n:,} {why}", n=count, why=why) for why, count in left_out.items() if count]
    if entry.adjusted is not None and "uneven" in board.caveats:
        parts.append(t("adjusted {level}", level=level_text(entry.adjusted, board.info)))
    return " · ".join(parts)


def caveat_lines(board: Leaderboard) -> list[str]:
    own_judges = dict.fromkeys(entry.side.judged_by_itself(board.info) for entry in board.entries if entry.n)
    lines: dict[Caveat, str | None] = {
        "race": t(
            "This was a race, not a planned comparison: the leader was picked on these same questions, so its "
            "result is likely overstated. To confirm it, run the finalists on new questions without `race`."
        ),
        "incomplete": incomplete_line(board.run),
        "could_overturn": t("The rows without a score could bring back a variant that is now behind."),
        "uneven": t(
            "The variants were scored on different questions. Ranks go by figures adjusted for how hard each one's "
            "questions were, and tests use the questions that two variants share."
        ),
        "builtin_judge": builtin_judge_line(),
        "self_judged": t(
            "The judge, {judge}, also wrote some variants' answers, and may favour them.",
            judge=" + ".join(filter(None, own_judges)),
        ),
        "unweighted": unweighted_line(board.unweighted),
        "indirect": t(
            "Each variant was set against {baseline} only, so the others' order among themselves is indirect.",
            baseline=board.info.baseline,
        ),
    }
    return [line for caveat in board.caveats if (line := lines[caveat])]


def effect_title(effect: Effect) -> str:
    setting = t("Variant") if effect.setting == BASE else setting_title(effect.setting)
    return f"{setting}: {effect.baseline} → {effect.value}"


def effect_verdict(effect: Effect) -> str:
    return {True: t("better"), False: t("worse"), None: t("undecided")}[effect.better]

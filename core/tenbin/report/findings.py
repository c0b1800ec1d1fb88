"""A checklist's criteria and a pairwise judge's wins, in words and as a table."""

from markupsafe import Markup

from tenbin.report.i18n import t
from tenbin.report.markup import render
from tenbin.report.names import short_names
from tenbin.workflows.findings import Findings


def duel_lines(findings: Findings | None) -> list[str]:
    lines = []
    for duel in findings.duels if findings else ():
        low, high = duel.win_rate.ci
        lines.append(
            t(
                "{variant} against {baseline}: won {wins:,}, tied {ties:,}, lost {losses:,}. "
                "Win rate {rate:.1%} (95% interval {low:.1%} to {high:.1%}; a tie counts half).",
                variant=duel.variant,
                baseline=duel.baseline,
                wins=duel.wins,
                ties=duel.ties,
                losses=duel.losses,
                rate=duel.win_rate.value,
                low=low,
                high=high,
            )
        )
        if duel.consistency is not None:
            lines.append(t("Position consistency: {share:.1%} got one verdict in both orders.", share=duel.consistency))
    return lines


def criterion_lines(findings: Findings | None, names: tuple[str, str]) -> list[str]:
    return [
        t(
            "Criterion '{name}': {level_a} for {a}, {level_b} for {b} ({gap}; 95% interval {interval}).",
            a=names[0],
            b=names[1],
            **dict(zip(("name", "level_a", "level_b", "gap", "interval"), row, strict=True)),
        )
        for row in _criterion_rows(findings)
    ]


def criteria_html(findings: Findings | None, names: tuple[str, str]) -> Markup | None:
    """The share of answers that meet each criterion. None unless the metric is a checklist."""
    a, b = short_names(*names)
    rows = _criterion_rows(findings)
    return render("table", header=[t("Criterion"), a, b, f"{b} − {a}", t("95% interval")], rows=rows) if rows else None


def criteria_note() -> str:
    return t("The share of answers that meet each criterion. Among many, one may differ by chance.")


def _criterion_rows(findings: Findings | None) -> list[list[str]]:
    rows = []
    for criterion in findings.criteria if findings else ():
        ends = (criterion.difference.value, *criterion.difference.ci)
        gap, low, high = (t("{gap:+.1f} pt", gap=end * 100) for end in ends)
        interval = t("{low} to {high}", low=low, high=high)
        rows.append([criterion.name, f"{criterion.a:.1%}", f"{criterion.b:.1%}", gap, interval])
    return rows

"""The parts of a comparison that are words and tables, for the page and the report."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Literal

import numpy as np
from markupsafe import Markup
from pydantic import BaseModel

from tenbin.config.paths import without_paths
from tenbin.report.cards import Column, card_html
from tenbin.report.caveats import caveat_lines
from tenbin.report.diff import mark_differences
from tenbin.report.findings import duel_lines
from tenbin.report.i18n import t
from tenbin.report.markup import render
from tenbin.report.names import (
    choice_titles,
    format_cost,
    format_seconds,
    gap_range_text,
    gap_text,
    group_title,
    interval_text,
    level_text,
    mean_text,
    metric_line,
    short_names,
    side_names,
)
from tenbin.report.review.human_check import check_lines
from tenbin.report.selection import outcomes
from tenbin.report.settings import setting_title
from tenbin.report.verdict import questions_needed_line, verdict_sentence
from tenbin.store import Store, load_cells
from tenbin.store.browse import questions_at
from tenbin.store.notes import Decision, Note, list_decisions, list_notes
from tenbin.workflows.compare import Comparison, SideResult
from tenbin.workflows.sides import direction

_TEMPLATE_KEYS = ("system", "prompt")


def verdict_html(comparison: Comparison, decision: Decision | None) -> Markup:
    names = side_names(comparison)
    total = len(comparison.changes)
    unpaired = total - comparison.n
    low, high = comparison.ci
    reach = 1.1 * max(abs(low), abs(high))
    # The gauge has B's side on the right, whichever way the metric points.
    half = 50 * direction(comparison.info)
    start, point, end = sorted(50 + half * x / reach for x in (low, comparison.difference, high))
    return render(
        "verdict",
        comparison=comparison,
        names=names,
        sentence=verdict_sentence(comparison),
        sides=zip("ab", names, (comparison.a.level, comparison.b.level), strict=True),
        gauge={"start": start, "point": point, "end": end},
        small_print=[
            metric_line(comparison.info),
            unpaired and t("Left out as they have no score: {n:,} of {total:,} questions.", n=unpaired, total=total),
            *duel_lines(comparison.findings),
            questions_needed_line(comparison),
        ],
        caveats=caveat_lines(comparison),
        people=check_lines(comparison.human_check, *names),
        decision=decision and (choice_titles(*names)[decision.choice], decision.text),
    )


def summary_html(comparison: Comparison) -> Markup:
    """A's figures beside B's."""
    a, b = _figures(comparison.a), _figures(comparison.b)
    rows = [(title, a.get(title, "–"), b.get(title, "–")) for title in a | b]
    return render("sides", names=short_names(*side_names(comparison)), rows=rows, texts=[], lines=[])


def groups_html(title: str, groups: Mapping[str, Comparison]) -> Markup:
    a, b = short_names(*side_names(next(iter(groups.values()))))
    header = [title, t("Questions"), a, b, t("Difference"), t("95% interval")]
    header += [t("Cost, {a} / {b}", a=a, b=b), t("Time, {a} / {b}", a=a, b=b)]
    rows = []
    for label, group in groups.items():
        sides = (group.a, group.b)
        rows.append(
            [
                group_title(label),
                f"{group.n:,}",
                *(level_text(side.level.value, group.info) for side in sides),
                gap_text(group.difference, group.info),
                gap_range_text(group.ci, group.info),
                " / ".join(format_cost(side.cost) for side in sides),
                " / ".join(format_seconds(side.latency) for side in sides),
            ]
        )
    return render("table", header=header, rows=rows)


def differences_html(comparison: Comparison) -> Markup:
    """The settings that differ, and the two prompts with their changes marked."""
    a, b = comparison.a.side.settings, comparison.b.side.settings
    changed = [key for key in a if a[key] != b[key]]
    rows = [(setting_title(key), _setting(a[key]), _setting(b[key])) for key in changed if key not in _TEMPLATE_KEYS]
    texts = [
        (setting_title(key), mark_differences(a[key] or "", b[key] or "")) for key in _TEMPLATE_KEYS if key in changed
    ]
    lines = []
    if not {"documents", "structure"} & set(changed) and comparison.a.side.corpus != comparison.b.side.corpus:
        lines.append(t("The documents changed between the two runs."))
    if not (changed or lines):
        lines.append(t("The settings are the same. Any gap comes from chance, or from a change outside Tenbin."))
    return render("sides", names=side_names(comparison), rows=rows, texts=texts, lines=lines)


def cards_html(
    store: Store, comparison: Comparison, rows: Sequence[int], notes: Mapping[int, list[Note]]
) -> list[Markup]:
    """A card for each of these rows."""
    cells = defaultdict(list)
    for results in comparison.by_run:
        run, positions = results[0].side.run, results[0].scores.positions[list(rows)].tolist()
        for cell in load_cells(store, run, [result.variant for result in results], positions):
            cells[run.id, cell.variant, cell.position].append(cell)

    def column(result: SideResult, name: str, letter: Literal["a", "b"], row: int) -> Column:
        return Column(name, cells[result.side.run.id, result.variant, result.scores.positions[row]], letter)

    name_a, name_b = side_names(comparison)
    run, positions = comparison.b.side.run, comparison.b.scores.positions[list(rows)].tolist()
    questions = questions_at(store, run, positions)
    # The other metrics are shown only where both runs scored them alike.
    others = [metric for metric in run.spec.metrics if metric in comparison.a.side.run.spec.metrics]
    metrics = [comparison.info, *(metric for metric in others if metric.name != comparison.metric)]
    kinds = outcomes(comparison)
    return [
        card_html(
            questions[position],
            (column(comparison.a, name_a, "a", row), column(comparison.b, name_b, "b", row)),
            metrics,
            next(kind for kind, members in kinds.items() if members[row]),
            [note.text for note in notes.get(row, ())],
        )
        for row, position in zip(rows, positions, strict=True)
    ]


def notes_by_row(store: Store, comparison: Comparison) -> dict[int, list[Note]]:
    """The notes that either run has on the comparison's questions."""
    positions = {result.side.run.id: result.scores.positions for result in (comparison.a, comparison.b)}
    found = defaultdict(list)
    for note in list_notes(store, *positions):
        for row in np.flatnonzero(positions[note.run] == note.position).tolist():
            found[row].append(note)
    return dict(found)


def decisions_on(store: Store, comparison: Comparison) -> list[Decision]:
    return list_decisions(store, *((result.side.run.id, result.variant) for result in (comparison.a, comparison.b)))


def _figures(result: SideResult) -> dict[str, str]:
    figures = {t("Mean score"): interval_text(result.mean, mean_text)}
    if result.target is not None:
        figures[t("Target: a mean of {target:g}", target=result.target)] = (
            t("met") if result.target_met else t("missed")
        )
    figures[t("Cost per answer")] = format_cost(result.cost)
    figures[t("Median time per answer")] = format_seconds(result.latency)
    if result.by_repeat:
        levels = (f"{value:.1%}" if result.rate else mean_text(value) for value in result.by_repeat)
        figures[t("Each repeat alone")] = ", ".join(levels)
        figures[t("Questions whose repeats disagree")] = f"{result.unstable:,}"
    left_out = {t("unscored"): result.unscored, t("not yet run"): result.pending}
    left_out[t("not applicable")] = result.not_applicable
    causes = [t("{n:,} {why}", n=count, why=why) for why, count in left_out.items() if count]
    figures[t("Answers left out")] = ", ".join(causes) or "0"
    return figures


def _setting(value: object) -> str:
    if isinstance(value, bool):
        return t("On") if value else t("Off")
    if isinstance(value, BaseModel):
        return ", ".join(f"{key}: {_setting(it)}" for key, it in value.model_dump(exclude_defaults=True).items())
    # Viewers and a report's readers are not told the server's folders.
    return "–" if value is None else without_paths(str(value))

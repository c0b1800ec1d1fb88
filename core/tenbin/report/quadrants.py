"""A diagnosis in plain words, and its heat map."""

from typing import TYPE_CHECKING, Any

from tenbin.config import BUILTIN
from tenbin.report.caveats import builtin_judge_line
from tenbin.report.i18n import t
from tenbin.report.names import metric_title
from tenbin.report.theme import LINE, new_figure
from tenbin.workflows.diagnose import APART, GRADES, QUADRANTS, Clue, Diagnosis, Kind, Quadrant, VariantDiagnosis

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


def kind_titles() -> dict[Kind, str]:
    return {
        "sound": t("Sound"),
        "misread": t("Found, but answered wrongly"),
        "unsupported": t("Right without the evidence"),
        "not_found": t("Not found"),
        "declined": t("Unanswerable, rightly declined"),
        "not_declined": t("Unanswerable, not declined"),
        "unscored": t("Unscored"),
        "pending": t("Not yet run"),
        "not_applicable": t("Not applicable"),
    }


def advice() -> dict[Quadrant, str]:
    """What each quadrant means, and what to try."""
    return {
        "sound": t("The evidence was found and used well. Keep these questions, to catch regressions."),
        "misread": t(
            "The passages held the answer and the model missed it. "
            "Try a clearer prompt, a stronger model, or fewer passages."
        ),
        "unsupported": t(
            "The model knew it or guessed, and may not next time. "
            "Check that the documents say it, and tell the model to use only them."
        ),
        "not_found": t(
            "The search missed the evidence, so no prompt will help. "
            "Try hybrid search, reranking, another chunk size or more passages."
        ),
    }


def clue_lines() -> dict[Clue, str]:
    return {
        "found": t(
            "The evidence was found and still none passed. Check the reference, and that the question is clear."
        ),
        "never_found": t("No variant found the evidence. Check that the documents hold the answer."),
        "unanswerable": t("It is marked unanswerable and none declined. Check whether the documents do answer it."),
        "none": t("Check the reference, and that the question is clear."),
    }


def finding(variant: VariantDiagnosis) -> str:
    """Where its wrong answers come from. One step is blamed only if it has twice the other's."""
    counts, name = variant.counts, variant.variant
    misread, not_found = counts["misread"], counts["not_found"]
    if not variant.mapped:
        if counts["unscored"] or counts["pending"]:
            return t("{name} has no answer with both scores yet. Finish the run, or retry it.", name=name)
        return t("{name} cannot be mapped: that takes an answer, passages and a reference answer.", name=name)
    if not misread + not_found:
        return t("{name} has no wrong answer on the map.", name=name)
    values = {"name": name, "n": max(misread, not_found), "wrong": misread + not_found}
    if max(misread, not_found) < 2 * min(misread, not_found):
        return t(
            "{name} fails in both steps. Wrong answers: {search:,} from the search, {answer:,} from the answering.",
            name=name,
            search=not_found,
            answer=misread,
        )
    if misread > not_found:
        return t(
            "{name} fails mostly in the answer: the evidence was there for {n:,} of {wrong:,} wrong ones.", **values
        )
    return t(
        "{name} fails mostly in the search: it missed the evidence for {n:,} of {wrong:,} wrong answers.", **values
    )


def count_text(variant: VariantDiagnosis, kind: Kind) -> str:
    """A quadrant comes with its share of the map."""
    count = variant.counts[kind]
    return f"{count:,} ({count / variant.mapped:.0%})" if kind in QUADRANTS and variant.mapped else f"{count:,}"


def kinds_apart(variants: list[VariantDiagnosis]) -> list[Kind]:
    """Those that any of these variants has."""
    return [kind for kind in APART if any(variant.counts[kind] for variant in variants)]


def small_print(diagnosis: Diagnosis) -> list[str]:
    lines = [
        t(
            "Retrieval passes at {retrieval:g} and an answer at {answer:g}, judged by {judge}.",
            retrieval=diagnosis.retrieval.pass_mark,
            answer=diagnosis.answer.pass_mark,
            judge=diagnosis.answer.judge,
        )
    ]
    if diagnosis.run.spec.repeats > 1:
        lines.append(t("Counts are of answers: {n} for each question.", n=diagnosis.run.spec.repeats))
    return lines


def caveat_lines(diagnosis: Diagnosis, variants: list[VariantDiagnosis]) -> list[str]:
    lines = [
        t(
            "{name} is partial: the race dropped it after {seen:,} questions.",
            name=variant.variant,
            seen=diagnosis.run.dropped[variant.variant],
        )
        for variant in variants
        if variant.partial
    ]
    return [*lines, builtin_judge_line()] if diagnosis.answer.judge == BUILTIN else lines


def heat_map(diagnosis: Diagnosis, variant: VariantDiagnosis, colour: str, most: int) -> "Figure":
    """Retrieval across, the answer up. `most` is the count that is darkest. A click gives {"cell": "4-2"}."""
    grid = variant.grid
    cells = [(across, up, grid[across - 1][up - 1]) for across in GRADES for up in GRADES]
    rgb = ",".join(map(str, bytes.fromhex(colour[1:])))
    # Bars, because Plotly's own heat map has no points to select.
    squares = {
        "type": "bar",
        "x": [across for across, _, _ in cells],
        "base": [up - 0.46 for _, up, _ in cells],
        "y": [0.92] * len(cells),
        "width": 0.96,
        "marker": {
            "color": [
                f"rgba({rgb},{0.12 + 0.6 * (count / most) ** 0.5:.2f})" if count else "rgba(128,136,148,0.07)"
                for _, _, count in cells
            ],
            "line": {"width": 0},
        },
        "text": [f"{count:,}" if count else "" for _, _, count in cells],
        "textposition": "inside",
        "insidetextanchor": "middle",
        "textangle": 0,
        "textfont": {"size": 16},
        "hoverinfo": "text",
        "hovertext": [f"{cell_title(across, up)}: {count:,}" for across, up, count in cells],
        "customdata": [{"cell": f"{across}-{up}"} for across, up, _ in cells],
    }
    x, y = (min(filter(info.passes, GRADES), default=6) - 0.5 for info in (diagnosis.retrieval, diagnosis.answer))
    rule = {"type": "line", "line": {"color": LINE, "width": 2}}
    corners: dict[Quadrant, tuple[float, float]] = {
        "unsupported": (0.5, 1),
        "sound": (5.5, 1),
        "not_found": (0.5, 0),
        "misread": (5.5, 0),
    }
    axis: dict[str, Any] = {"tickvals": list(GRADES), "showgrid": False}
    return new_figure(
        squares,
        height=290,
        margin={"t": 26},
        barmode="overlay",
        xaxis=axis | {"range": [0.45, 5.55], "title": {"text": metric_title(diagnosis.retrieval.name), "standoff": 30}},
        yaxis=axis | {"range": [0.45, 5.55], "title": {"text": metric_title(diagnosis.answer.name), "standoff": 14}},
        shapes=[rule | {"x0": x, "x1": x, "y0": 0.5, "y1": 5.5}, rule | {"x0": 0.5, "x1": 5.5, "y0": y, "y1": y}],
        annotations=[
            {
                "x": across,
                "y": up,
                "yref": "paper",
                "yanchor": "bottom" if up else "top",
                "yshift": 0 if up else -22,
                "text": kind_titles()[kind],
                "showarrow": False,
                "xanchor": "left" if across < 1 else "right",
            }
            for kind, (across, up) in corners.items()
        ],
    )


def cell_title(retrieval: int, answer: int) -> str:
    return t("Retrieval {retrieval}, answer {answer}", retrieval=retrieval, answer=answer)

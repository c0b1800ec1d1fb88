"""The parts of the Diagnosis page. `sides` holds A, and B if there is one, by their letters."""

from collections import defaultdict
from functools import partial
from typing import Literal

import streamlit as st

from tenbin.report import quadrants
from tenbin.report.cards import Column, card_html
from tenbin.report.caveats import incomplete_line
from tenbin.report.figures import COLOURS
from tenbin.report.i18n import t
from tenbin.report.leaderboard.panels import banner_html
from tenbin.report.markup import render
from tenbin.report.names import short_names
from tenbin.store import Store, load_cells
from tenbin.store.browse import questions_at
from tenbin.ui.caches import per_run
from tenbin.ui.display import chart, empty_state, html, plain
from tenbin.ui.pickers import pick_run, pick_variant
from tenbin.ui.progress import run_progress
from tenbin.ui.registry import link_to
from tenbin.ui.url import paginate, pick, set_url
from tenbin.ui.welcome import require_runs
from tenbin.workflows.diagnose import (
    GRADES,
    QUADRANTS,
    Diagnosis,
    Kind,
    VariantDiagnosis,
    diagnose_run,
    missing_metrics,
)

Sides = dict[Literal["a", "b"], VariantDiagnosis]

_CARDS_A_PAGE = 10
_diagnosis = per_run(diagnose_run)


def choose_sides(store: Store) -> tuple[Diagnosis, Sides]:
    """Draw the pickers. Where the run cannot be diagnosed, the page ends here."""
    runs = require_runs(store)
    for_run, for_a, for_b = st.columns([3, 2, 2])
    with for_run:
        run = pick_run(runs, resets=("a", "b", "side", "show"))
    if missing := missing_metrics(run):
        empty_state(
            t("This run has no {missing} scores", missing=", ".join(missing)),
            t(
                "A diagnosis sets retrieval correctness against answer correctness. Run the experiment again with "
                "both metrics. They need reference answers, and a variant that answers from documents or passages."
            ),
            ":material/grid_view:",
        )
        link_to("new_experiment")
        st.stop()
    diagnosis = _diagnosis(store, run)
    # A variant with nothing on its map, such as recorded answers, is the last choice.
    names = sorted(diagnosis.variants, key=lambda name: not diagnosis.variants[name].mapped)
    with for_a:
        a = pick_variant(run, t("A (baseline)") if len(names) > 1 else t("Variant"), "a", names[0])
    sides: Sides = {"a": diagnosis.variants[a]}
    if len(names) > 1:
        with for_b:
            b = pick_variant(run, t("B (candidate)"), "b", next(name for name in names if name != a))
        if b != a:
            sides["b"] = diagnosis.variants[b]
    run_progress(store, run)
    return diagnosis, sides


def findings(diagnosis: Diagnosis, sides: Sides) -> None:
    variants = list(sides.values())
    caveats = filter(None, [incomplete_line(diagnosis.run), *quadrants.caveat_lines(diagnosis, variants)])
    html(banner_html([quadrants.finding(it) for it in variants], quadrants.small_print(diagnosis), list(caveats)))


def maps(diagnosis: Diagnosis, sides: Sides) -> None:
    most = max(count for variant in sides.values() for row in variant.grid for count in row)
    with st.container(gap=None):  # the names have a row of their own, so that a long one cannot push its map down
        titles, charts = st.columns(2, gap="large"), st.columns(2, gap="large")
    for for_title, for_chart, (letter, variant) in zip(titles, charts, sides.items(), strict=False):
        with for_title:
            html(render("map_title", letter=letter, variant=variant, names=_names(sides)))
        with for_chart, st.container(key=f"map-{letter}"):
            figure = quadrants.heat_map(diagnosis, variant, COLOURS[letter], most)
            chart(figure, f"heat-{letter}", partial(_open_cell, letter))
    advice = quadrants.advice()
    for column, quadrant in zip(st.columns(len(QUADRANTS), border=True, gap="xsmall"), QUADRANTS, strict=True):
        with column:
            _counts(sides, quadrant)
            st.text(advice[quadrant])
    if apart := quadrants.kinds_apart(list(sides.values())):
        st.subheader(t("Counted apart"), anchor=False)
        for column, kind in zip(st.columns(max(len(apart), len(QUADRANTS)), gap="xsmall"), apart, strict=False):
            with column, st.container(border=True, height="stretch"):
                _counts(sides, kind)


def question_list(store: Store, diagnosis: Diagnosis, sides: Sides) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        names: dict[str, str] = dict(zip(sides, short_names(*_names(sides)), strict=False))
        variant = sides["b" if pick(t("Variant"), "side", names, width=170) == "b" else "a"]
        sets = {str(kind): (title, variant.of_kind(kind)) for kind, title in quadrants.kind_titles().items()}
        sets |= {f"{x}-{y}": (quadrants.cell_title(x, y), variant.in_cell(x, y)) for x in GRADES for y in GRADES}
        options = {
            key: f"{title} ({len(positions):,})"
            for key, (title, positions) in sets.items()
            if len(positions) or key in (*QUADRANTS, st.query_params.get("show"))
        }
        commonest = "misread" if variant.counts["misread"] > variant.counts["not_found"] else "not_found"
        shown = pick(t("Show"), "show", options, commonest, width=320)
        positions = sets[shown][1]
        page = positions[paginate(len(positions), _CARDS_A_PAGE)].tolist()
    if not page:
        empty_state(t("No question is here"), t("Choose another part of the map."), ":material/search_off:")
        return
    _cards(store, diagnosis, sides, dict.fromkeys(page, ""))
    paginate(len(positions), _CARDS_A_PAGE, key="pager-below")


def suspects(store: Store, diagnosis: Diagnosis, sides: Sides) -> None:
    if len(diagnosis.variants) == 1:
        empty_state(
            t("One variant cannot tell its own faults from the dataset's"),
            t("Run two or more variants. Questions that all of them fail are listed here."),
        )
        return
    if not diagnosis.suspects:
        empty_state(t("No question is failed by every variant"), t("Look for the variants' own faults on the map."))
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(t("Every variant with a score fails these. The question may be hard, or the dataset may be wrong."))
        page = diagnosis.suspects[paginate(len(diagnosis.suspects), _CARDS_A_PAGE)]
    clues = quadrants.clue_lines()
    leads = {it.position: t("Failed by {n:,} variants. {clue}", n=it.failed_by, clue=clues[it.clue]) for it in page}
    _cards(store, diagnosis, sides, leads)
    paginate(len(diagnosis.suspects), _CARDS_A_PAGE, key="pager-below")


def _counts(sides: Sides, kind: Kind) -> None:
    """A kind's title, and for each side a count that opens its questions."""
    with st.container(key=f"kind-{kind}", gap="xxsmall"):
        st.markdown(f"**{plain(quadrants.kind_titles()[kind])}**")
        with st.container(horizontal=True, gap="xxsmall"):
            for name, (letter, variant) in zip(short_names(*_names(sides)), sides.items(), strict=False):
                st.button(
                    f"{plain(name)}: {quadrants.count_text(variant, kind)}",
                    f"open-{letter}-{kind}",
                    on_click=_open,
                    args=(letter, kind),
                    disabled=not variant.counts[kind],
                )


def _open(letter: str, show: str) -> None:
    set_url(tab="questions", side=letter, show=show, page=None)


def _open_cell(letter: str, point: dict[str, str]) -> None:
    _open(letter, point["cell"])


def _names(sides: Sides) -> list[str]:
    return [variant.variant for variant in sides.values()]


def _cards(store: Store, diagnosis: Diagnosis, sides: Sides, leads: dict[int, str]) -> None:
    """A card for each position in `leads`, under its line of text if it has one."""
    positions = list(leads)
    cells = defaultdict(list)
    for cell in load_cells(store, diagnosis.run, _names(sides), positions):
        cells[cell.variant, cell.position].append(cell)
    questions = questions_at(store, diagnosis.run, positions)
    for position, lead in leads.items():
        columns = [Column(it.variant, cells[it.variant, position], letter) for letter, it in sides.items()]
        with st.container(border=True, gap="xsmall"):
            if lead:
                st.markdown(f"**{plain(lead)}**")
            html(card_html(questions[position], columns, (diagnosis.answer, diagnosis.retrieval)))

"""The Agreement page."""

from collections.abc import Sequence
from typing import NoReturn

import streamlit as st

from tenbin.config import BUILTIN
from tenbin.report.i18n import t
from tenbin.report.markup import render
from tenbin.report.review import agreement as words
from tenbin.report.review.figures import confusion_figure, difference_figure
from tenbin.store import Run, Store
from tenbin.store.labels import label_stamp
from tenbin.ui.access import can_edit
from tenbin.ui.caches import per_run
from tenbin.ui.display import chart, empty_state, html, plain
from tenbin.ui.pickers import pick_run
from tenbin.ui.registry import link_to
from tenbin.ui.review.parts import item_html, judged_metrics, pick_judged_metric, table
from tenbin.ui.session import friendly_errors
from tenbin.ui.url import paginate, pick
from tenbin.workflows.judges import example_origins, listed_name
from tenbin.workflows.review.agreement import Agreement
from tenbin.workflows.review.evidence import Labelled, gather
from tenbin.workflows.review.examples import latest_definition, make_example, taught_score

_PAGE = 10


def choose_agreement(store: Store, runs: Sequence[Run]) -> tuple[Run, Agreement]:
    """Draw the pickers. Where there is nothing to show, the page ends here."""
    for_run, for_metric, for_task, for_judge = st.columns([3.3, 2.2, 2, 2.2])
    with for_run:
        run = pick_run(runs, resets=("task", "judge"))
    metrics = judged_metrics(run)
    with for_metric:
        info = pick_judged_metric(metrics)
    stamp = label_stamp(store, info.name)
    if not (by_task := _agreements(store, run, info.name, stamp)):
        _nothing_yet(run)
    with for_task:
        titles = {key: it.task.criterion or words.scale_titles()[it.task.scale] for key, it in by_task.items()}
        task = pick(t("Labels"), "task", titles, resets=("judge",))
    with for_judge:
        recorded = {name: t("{name} (recorded)", name=name) for name in by_task[task].recorded_judges}
        judge = pick(t("Judge"), "judge", {"": str(info.judge)} | recorded)
    found = _recorded(store, run, info.name, stamp, task, judge) if judge else by_task[task]
    st.caption(plain(words.scope_line(found)))
    if not found.n:
        st.stop()
    return run, found


@per_run
def _agreements(store: Store, run: Run, metric: str, stamp: str | None) -> dict[str, Agreement]:
    info = run.spec.metric(metric)
    return {
        f"{task.scale} {task.criterion or ''}".strip(): Agreement(info, task, str(info.judge), cases)
        for task, cases in gather(store, run, info).items()
    }


@per_run
def _recorded(store: Store, run: Run, metric: str, stamp: str | None, task: str, judge: str) -> Agreement:
    return _agreements(store, run, metric, stamp)[task].with_recorded_judge(judge)


def _nothing_yet(run: Run) -> NoReturn:
    empty_state(
        t("This judge has not been checked against people."),
        t("Have people label some of the answers blind, or import labels that you already have."),
        ":material/fact_check:",
    )
    link_to("review", t("Set up a review"), run=run.id)
    st.stop()


def summary(found: Agreement) -> None:
    left, right = st.columns([3, 2], gap="large")
    with left:
        table(words.figure_rows(found))
    with right:
        chart(confusion_figure(found), "confusion")
        st.text(words.length_line(found))


def raters(found: Agreement) -> None:
    st.subheader(t("Judge minus rater"), anchor=False)
    chart(difference_figure(found), "differences")
    table(words.rater_rows(found))


def disagreements(store: Store, run: Run, found: Agreement) -> None:
    if not found.disagreements:
        empty_state(t("No disagreements"), t("The judge agreed with the raters on every item."), ":material/task_alt:")
        return
    definition = latest_definition(store, run, found.info.name) if can_edit() else None
    taught = example_origins(definition) if definition else set()
    if definition and taught & {case.found.item.key for case in found.disagreements}:
        text = t(
            "The new rubric is saved as {name}. Judge the run again with it to see its agreement, in which its "
            "examples do not count.",
            name=listed_name(definition),
        )
        if found.info.judge == BUILTIN:
            text += " " + t("The builtin judge reads no rubric, so choose a language model for that.")
        st.success(plain(text))
        link_to("judges", t("Open the Judges page"))
    cases = st.container()
    for case in found.disagreements[paginate(len(found.disagreements), _PAGE)]:
        with cases, st.container(border=True):
            _case(found, case)
            if definition and taught_score(found.info, case) is not None:
                key = case.found.item.key
                label = t("An example in the new rubric") if key in taught else t("Make this an example")
                if st.button(label, key=f"example-{key}", icon=":material/school:", disabled=key in taught):
                    with friendly_errors():
                        make_example(store, run, case)
                        st.rerun()


def _case(found: Agreement, case: Labelled) -> None:
    item, titles = case.found.item, words.level_titles(found.task.scale)
    judge = [(found.judge, titles[case.verdict.level], case.verdict.reason)] if case.verdict else []
    people = [(label.rater, titles[label.value or 0], label.comment) for label in case.labels]
    html(render("disagreement", shown=item_html(item.texts, item.sides), judge=judge, people=people))

"""A run's reviews: their progress, sheets and results, and labels from files."""

import io
import itertools
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, BinaryIO
from urllib.parse import urljoin

import streamlit as st

from tenbin.errors import InputError
from tenbin.ingest import TABLE_SUFFIXES
from tenbin.report.document import file_stem
from tenbin.report.i18n import t
from tenbin.report.names import metric_title
from tenbin.report.review.agreement import scale_titles, task_title
from tenbin.report.review.human_check import correction_lines
from tenbin.report.review.labels import SHEET_FORMATS, imported_line, write_history, write_sheet
from tenbin.store import Run, Store
from tenbin.store.labels import Review, delete_review, review_labels
from tenbin.ui.access import visitor
from tenbin.ui.display import download, plain
from tenbin.ui.pickers import local_time
from tenbin.ui.registry import link_to
from tenbin.ui.review.parts import judged_metrics, pick_judged_metric
from tenbin.ui.session import friendly_errors
from tenbin.ui.url import pick
from tenbin.workflows.compare import Side, compare_sides
from tenbin.workflows.library import passing_file
from tenbin.workflows.review.correction import preferences
from tenbin.workflows.review.drawing import extend_review
from tenbin.workflows.review.importing import import_labels, is_sheet, read_label_table
from tenbin.workflows.review.rating import LONGEST_NAME, item_count, open_cards, rater_name, tallies

_MOST_PAIRS = 6


def review_panel(store: Store, run: Run, reviews: Sequence[Review]) -> None:
    by_id = {review.id: review for review in reviews}
    titles = {key: f"{local_time(it.time)} · {', '.join(it.variants)} · {key}" for key, it in by_id.items()}
    left, right = st.columns([3, 2], gap="large")
    with left:
        review = by_id[pick(t("Review"), "review", titles)]
        tasks = ", ".join(f"{task_title(it)} ({scale_titles()[it.scale]})" for it in review.tasks if not it.criterion)
        counts = {"questions": len(review.positions), "items": item_count(review), "seed": str(review.seed)}
        st.caption(
            plain(t("{tasks}. Questions: {questions:,}. Items: {items:,}. Seed: {seed}.", tasks=tasks, **counts))
        )
        _progress(store, review)
        _results(store, run, review)
    with right, st.container(border=True):
        _hand_out(store, review)
    with right, st.container(horizontal=True):
        _change(store, review)


def _progress(store: Store, review: Review) -> None:
    total, raters = item_count(review), tallies(review_labels(store, review.id))
    for rater, tally in raters.items():
        text = t("{rater}: {done:,} of {total:,} labelled", rater=rater, done=tally.labelled, total=total)
        skips = f" · {t('{n:,} skipped', n=tally.skipped)}" if tally.skipped else ""
        st.progress(tally.labelled / total, plain(text + skips))
    if raters:
        link_to("agreement", t("See how far the judge agrees"), run=review.run, metric=review.tasks[0].metric)
    else:
        st.info(t("Nobody has started. Send raters the link or a sheet."))


def _results(store: Store, run: Run, review: Review) -> None:
    for (metric, a, b), found in preferences(store, review).items():
        verdict = {"a": a, "b": b}.get(found.verdict)
        line = t(
            "{metric}: where the answers differ ({n:,} rated), people's preference for {b} over {a} is "
            "{value:+.0f} points ({low:+.0f} to {high:+.0f}).",
            metric=metric_title(metric),
            a=a,
            b=b,
            n=found.n,
            value=100 * found.value,
            low=100 * found.ci[0],
            high=100 * found.ci[1],
        )
        st.text(f"{line} {t('{name} is better.', name=verdict) if verdict else t('Undecided.')}")
    metrics = dict.fromkeys(task.metric for task in review.tasks if task.scale != "preference")
    pairs = (sorted(pair, key=list(run.spec.variants).index) for pair in itertools.combinations(review.variants, 2))
    for metric, (a, b) in itertools.product(metrics, itertools.islice(pairs, _MOST_PAIRS)):
        with suppress(InputError):  # the metric does not apply to one of the two
            check = compare_sides(store, Side(run, a), Side(run, b), metric).human_check
            if check and check.correction:
                with st.container(border=True):
                    st.text(" ".join(correction_lines(check.correction, a, b)))
                    title = plain(t("Compare on {metric}", metric=metric_title(metric)))
                    link_to("compare", title, run=run.id, a=a, b=b, metric=metric)


def _hand_out(store: Store, review: Review) -> None:
    st.markdown(f"**{t('On this dashboard')}**")
    st.code(urljoin(st.context.url or "", f"rate?review={review.id}"), language=None, wrap_lines=True)
    if visitor().way == "link":
        st.caption(t("Raters open their rater link first, and then this one."))
    link_to("rate", t("Rate it yourself"), review=review.id)
    st.markdown(f"**{t('In a spreadsheet')}**")
    name = st.text_input(t("The rater's name"), max_chars=LONGEST_NAME, key="sheet-rater").strip()
    with st.container(horizontal=True), friendly_errors():
        rater = name and rater_name(name)
        if rater and not open_cards(store, review, rater):
            st.text(t("{rater} has labelled every item. Draw more questions for a new sheet.", rater=rater))
            return
        for format in SHEET_FORMATS:
            make = partial(_bytes, partial(write_sheet, store, review, rater), format)
            file_name = f"{file_stem(review.id, rater)}.{format}"
            download(format.upper(), make, file_name, key=format, icon=":material/download:", disabled=not rater)


def _change(store: Store, review: Review) -> None:
    with st.popover(t("Draw more questions"), icon=":material/add:"):
        more = st.number_input(t("Questions to draw at random"), 1, None, 20, 10, key="more")
        if st.button(t("Draw"), key="draw"):
            with friendly_errors():
                extend_review(store, review.id, more)
                st.rerun()
    with st.popover(t("Delete"), icon=":material/delete:"):
        st.text(t("Its labels still count toward agreement, but no longer correct a comparison."))
        if st.button(t("Delete the review"), key=f"delete-{review.id}"):
            delete_review(store, review.id)
            st.rerun()


def files_panel(store: Store, run: Run) -> None:
    left, right = st.columns([3, 2], gap="large")
    with right:
        st.markdown(
            t(
                "A filled-in sheet needs no settings. Any other table needs a `question` or `id` column, an `answer` "
                "or `variant` column, and labels: 1 to 5, or yes and no. A file with a fault imports nothing."
            )
        )
        make = partial(_bytes, partial(write_history, store), "csv")
        download(t("Download every label"), make, "labels.csv", icon=":material/download:")
    with left:
        file = st.file_uploader(t("A sheet, or a table of labels"), TABLE_SUFFIXES, key="labels-file")
        if file is None:
            return
        with friendly_errors(), passing_file(store, (file.name, file.getvalue())) as path:
            table = read_label_table(path)
            options = {} if is_sheet(table) else _table_options(run, table.columns)
            if st.button(t("Import the labels"), type="primary", key="import"):
                imported = import_labels(path, run.experiment, run=run.id, store=store, **options)
                st.success(plain(imported_line(imported)))


def _table_options(run: Run, columns: Sequence[str]) -> dict[str, Any]:
    titles = scale_titles()
    with st.container(horizontal=True):
        info = pick_judged_metric(judged_metrics(run))
        scale = st.selectbox(
            t("Scale"), ("1-5", "yes-no"), None, titles.__getitem__, placeholder=t("What the labels show"), key="scale"
        )
        criterion = st.selectbox(t("Criterion"), info.criteria, None, key="criterion") if info.criteria else None
    chosen = st.multiselect(t("Columns of labels, one for each rater"), columns, placeholder="label", key="columns")
    with st.container(horizontal=True):
        comment = st.selectbox(t("Column of reasons"), columns, None, placeholder="comment", key="comment")
        author = st.text_input(t("Whose labels, if the table does not say"), max_chars=LONGEST_NAME, key="author")
    by_judge = st.checkbox(t("That is a judge, and these are its recorded verdicts"), key="by", disabled=not author)
    return {
        "metric": info.name,
        "scale": scale,
        "criterion": criterion,
        "columns": chosen,
        "comment": comment,
        "judge" if by_judge else "rater": author or None,
        "skip_unmatched": st.checkbox(t("Leave out rows that match no answer"), key="skip"),
    }


def _bytes(write: Callable[[BinaryIO, str], None], format: str) -> bytes:
    file = io.BytesIO()
    write(file, format)
    return file.getvalue()

"""Setting up a review."""

import streamlit as st

from tenbin.report.i18n import t
from tenbin.report.names import metric_title
from tenbin.report.review.agreement import scale_titles, task_title
from tenbin.store import Run, Store
from tenbin.ui.caches import per_run
from tenbin.ui.display import plain
from tenbin.ui.review.parts import judged_metrics
from tenbin.ui.session import friendly_errors
from tenbin.ui.url import set_url
from tenbin.workflows.review.drawing import DEFAULT_SIZE, main_language, review_tasks, start_review, top_three
from tenbin.workflows.review.items import scales_of
from tenbin.workflows.review.rubrics import task_guideline

_language = per_run(main_language)


def setup_form(store: Store, run: Run) -> None:
    infos = {info.name: info for info in judged_metrics(run)}
    left, right = st.columns(2, gap="large")
    with left:
        metrics = st.multiselect(
            t("Metrics"), infos, list(infos)[:1], format_func=metric_title, key=f"metrics-{run.id}"
        )
        key = f"variants-{run.id}"
        st.session_state.setdefault(key, list(run.spec.variants)[:2])

        def take_top_three() -> None:
            with friendly_errors():
                st.session_state[key] = top_three(store, run, next(iter(metrics or infos)))

        with st.container(horizontal=True, vertical_alignment="bottom"):
            variants = st.multiselect(t("Variants"), run.spec.variants, key=key)
            st.button(t("Top three"), key="top", icon=":material/leaderboard:", on_click=take_top_three)
        size = st.number_input(
            t("Questions to draw at random"),
            1,
            run.spec.size,
            min(DEFAULT_SIZE, run.spec.size),
            10,
            key=f"size-{run.id}",
        )
        titles, guidelines = scale_titles(), {}
        scales = {
            name: st.radio(
                plain(t("Scale for {metric}", metric=metric_title(name))),
                scales_of(infos[name]),
                format_func=titles.__getitem__,
                horizontal=True,
                key=f"scale-{run.id}-{name}",
            )
            for name in metrics
        }
    with right:
        for name, scale in scales.items():
            for task in review_tasks(infos[name], scale):
                guidelines[task] = st.text_area(
                    plain(t("Guideline: {task}", task=task_title(task))),
                    task_guideline(infos[name], task, _language(store, run)),
                    height=120 if task.criterion else 330,
                    key=f"guideline-{run.id}-{task!r}",
                )
    with left:
        if st.button(t("Create the review"), type="primary", key="create"):
            with friendly_errors():
                set_url(tab="reviews", review=start_review(store, run, variants, guidelines, size).id)
                st.rerun()
        st.caption(t("Identical answers are shown once. Raters see no variant's name, score or other rater's label."))

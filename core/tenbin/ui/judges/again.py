"""Judging a stored run again."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from tenbin.config import BUILTIN, Judge, load_settings
from tenbin.metrics.catalogue import ENTRIES
from tenbin.report.i18n import t
from tenbin.report.names import metric_title
from tenbin.runs import plan_rejudging, run_in_background
from tenbin.store import Run, Store
from tenbin.ui.dialogs import dialog, forget_dialog, open_dialog, while_open
from tenbin.ui.launch import confirm_start
from tenbin.ui.pickers import pick_run
from tenbin.ui.registry import open_page
from tenbin.workflows.judges import listed_name, saved_judges
from tenbin.workflows.permissions import check_judge, offered_models
from tenbin.workflows.rejudging import choose_metrics, judged_by


def judge_again(store: Store, runs: Sequence[Run]) -> None:
    with st.container(width=720):
        st.text(t("The stored answers get new scores, as a new run. No answer is asked for again."))
        run = pick_run(runs)
        own = [metric.name for metric in run.spec.metrics]
        saved = [listed_name(versions[0].definition) for versions in saved_judges(store).values()]
        titles = {name: metric_title(name) for name in (*own, *saved, *ENTRIES)}
        names = st.multiselect(
            t("Metrics (the first decides the verdict)"),
            list(titles),
            own,
            titles.__getitem__,
            f"again-metrics-{run.id}",
            select_all=False,
        )
        model = st.selectbox(
            t("Judge"),
            [*offered_models(load_settings(), runs, "chat"), BUILTIN],
            index=None,
            placeholder=t("As before: {model}", model=run.spec.experiment.judge.model),
            accept_new_options=True,
            key="again-model",
        )
        fresh = st.checkbox(t("Ask the judge afresh, even where its verdict is cached"), key="again-fresh")
        st.button(t("Judge again…"), "again", on_click=open_dialog, args=("again",), type="primary", disabled=not names)
    judge = choose_metrics(store, run.spec.experiment.judge, names)
    confirm = partial(_confirm, store, run, judged_by(judge, model) if model else judge, fresh)
    dialog("again", t("Judge a run again"), confirm, width="medium")


def _confirm(store: Store, run: Run, judge: Judge, fresh: bool) -> None:
    check_judge(store, load_settings(), judge)
    plan = while_open("plan", partial(plan_rejudging, store, run, judge))
    start = partial(run_in_background, store, plan, fresh=fresh)
    if started := confirm_start(store, plan, t("Judge again"), start, fresh=fresh):
        forget_dialog()
        open_page("compare", run=started.id)

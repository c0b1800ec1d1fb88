"""The Bake-off page."""

from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from typing import Any

import streamlit as st
import yaml

from tenbin.config import BUILTIN, load_settings, parse_yaml
from tenbin.config.bakeoff import BakeOff
from tenbin.metrics.catalogue import STANDARD
from tenbin.models.gateway import Limits
from tenbin.records import MetricInfo
from tenbin.report.i18n import language, t
from tenbin.report.review.agreement import choice_lines, criterion_rows, standing_rows
from tenbin.store import Run, Store, list_runs
from tenbin.store.runs import stop_flag
from tenbin.ui.dialogs import close_dialog, dialog, open_dialog, while_open
from tenbin.ui.display import download, plain
from tenbin.ui.launch import ask_budget, show_cost
from tenbin.ui.review.parts import table
from tenbin.ui.session import friendly_errors
from tenbin.workflows.allowances import allowance
from tenbin.workflows.judges import save_judge
from tenbin.workflows.permissions import check_judge, check_models, offered_models
from tenbin.workflows.review.bakeoff import BakeOffPlan, BakeOffResult, estimate_bake_off, plan_bake_off, run_bake_off

_WORDINGS = {
    "en": """strict: Pass only an answer that gives every element of the reference.
checks:
  type: checklist
  criteria:
    - Does it give the answer of the reference?
    - Is it free of contradictions?""",
    "ja": """厳しめ: 模範解答の要素をすべて含む回答だけを合格とします。
項目別:
  type: checklist
  criteria:
    - 模範解答と同じ答えを述べていますか。
    - 矛盾する記述を含んでいない回答ですか。""",
}


def bake_off_page(store: Store, run: Run, info: MetricInfo) -> None:
    place = f"bakeoff-{run.id}-{info.name}"
    result = st.session_state.get(place)
    if result:
        _result(store, result)
    with st.expander(t("Judges to try"), expanded=not result), friendly_errors():
        config = _form(store, run, info)
        with st.container(horizontal=True):
            st.button(t("Estimate and run"), type="primary", key="estimate", on_click=open_dialog, args=("bakeoff",))
            text = yaml.safe_dump(config.given(), allow_unicode=True, sort_keys=False)
            download(t("Download as YAML"), lambda: text, "bakeoff.yaml", icon=":material/download:")
        dialog("bakeoff", t("Bake-off"), partial(_confirm, store, config, place), width="medium")


def _form(store: Store, run: Run, info: MetricInfo) -> BakeOff:
    left, right = st.columns(2, gap="large")
    keys: dict[str, Any] = {"experiment": run.experiment, "run": run.id, "metric": info.name}
    with right:
        label = t("Other wordings, in YAML. The metric's own always takes part.")
        text = st.text_area(label, placeholder=_WORDINGS[language.get()], height=240, key="wordings")
    with left:
        judges = offered_models(load_settings(), list_runs(store), "chat")
        offered = dict.fromkeys([*info.judges, *judges, *([BUILTIN] if info.name in STANDARD else [])])
        keys["models"] = st.multiselect(
            t("Models"), offered, list(info.judges), accept_new_options=True, key=f"models-{run.id}-{info.name}"
        )
        if info.criteria or "checklist" in text:
            forms = {"split": t("One call for each criterion"), "combined": t("One call for all")}
            with st.container(horizontal=True):
                keys["forms"] = st.multiselect(
                    t("How to ask"), forms, forms, format_func=forms.__getitem__, key="forms"
                )
                keys["votes"] = st.multiselect(t("Votes"), [1, 3, 5], [1], key="votes")
        with st.container(horizontal=True):
            keys["repeats"] = st.number_input(t("Repeats, to show stability"), 1, 10, 2, key="repeats")
            keys["limit"] = st.number_input(t("Labelled answers, at most"), 1, None, 200, 50, key="limit")
    wordings = parse_yaml(text, "wordings")
    return BakeOff.check(keys | ({} if wordings is None else {"wordings": wordings}), t("Bake-off"))


def _confirm(store: Store, config: BakeOff, place: str) -> None:
    settings = load_settings()
    # Before any judge is built: building one may already look at a local model.
    check_models(store, settings, [("chat", model) for model in config.models if model != BUILTIN])
    plan = while_open("plan", partial(plan_bake_off, store, config))
    for contestant in plan.contestants:
        check_judge(store, settings, contestant.judge)
    counts = {"judges": len(plan.contestants), "n": len(plan.cases), "repeats": plan.repeats}
    st.text(t("Judges: {judges}. Labelled answers: {n:,}. Repeats: {repeats}.", **counts))
    budget = ask_budget() if show_cost(store, plan.models, partial(estimate_bake_off, store, plan)) else None
    if st.button(t("Run the bake-off"), type="primary", icon=":material/play_arrow:", key="start"):
        with allowance(store, settings, "bakeoff", plan.models, budget) as (job, limits):
            st.session_state[place] = _watched(store, plan, job, limits)
        close_dialog()


def _watched(store: Store, plan: BakeOffPlan, job: str, limits: Limits) -> BakeOffResult:
    """Leaving the dialog stops the job. What it has paid for stays cached."""
    shares, bar, flag = [0.0], st.progress(0.0), stop_flag(store, job)
    try:
        with ThreadPoolExecutor(1) as thread:
            work = thread.submit(run_bake_off, store, plan, job, limits, lambda _, done, of: shares.append(done / of))
            try:
                while wait([work], 0.3).not_done:
                    bar.progress(shares[-1])
            finally:
                flag.touch()
    finally:
        flag.unlink(missing_ok=True)
    return work.result()


def _result(store: Store, result: BakeOffResult) -> None:
    first, *others = choice_lines(result)
    (st.success if result.choice else st.warning)(f"**{plain(first)}**  \n{plain(' '.join(others))}")
    table(standing_rows(result))
    if rows := criterion_rows(result):
        table(rows)
    definition = result.choice and result.choice.contestant.definition
    if definition and st.button(t("Save the chosen judge"), key="save", icon=":material/save:"):
        with friendly_errors():
            st.success(plain(t("Saved as {name}. It is on the Judges page.", name=save_judge(store, definition))))

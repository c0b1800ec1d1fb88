"""The last step before anything is paid for: the estimate, the budget and the button."""

from collections.abc import Callable, Collection
from functools import partial

import streamlit as st

from tenbin.config import load_settings
from tenbin.models.address import is_remote
from tenbin.models.gateway import check_models
from tenbin.report.i18n import t
from tenbin.report.markup import render
from tenbin.report.names import format_cost
from tenbin.runs import Estimate, Limits, Plan, estimate_plan, plan_stored, resume_in_background
from tenbin.store import Run, Store
from tenbin.ui.dialogs import close_dialog, while_open
from tenbin.ui.display import html, plain
from tenbin.workflows.allowances import limits_for, start_within_limits
from tenbin.workflows.permissions import check_plan


def confirm_start(
    store: Store, plan: Plan, label: str, start: Callable[[Limits], Run], *, fresh: bool = False
) -> Run | None:
    """In a dialog. The run, once the button has started it."""
    while_open("allowed", partial(check_plan, store, load_settings(), plan))
    budget = ask_budget() if show_estimate(store, plan, fresh=fresh) else None
    if not st.button(label, type="primary", icon=":material/play_arrow:", key="start"):
        return None
    with st.spinner(t("Starting…")):
        return start_within_limits(store, load_settings(), plan.models, budget, start)


def ask_budget() -> float | None:
    return st.number_input(
        t("Stop before spending more than (US dollars)"),
        min_value=0.0001,
        value=None,
        step=1.0,
        format="%g",
        placeholder=t("No limit of your own"),
        key="budget",
    )


def confirm_resume(store: Store, run: Run) -> None:
    plan = while_open("plan", partial(plan_stored, store, run))
    st.text(t("{done:,} of {total:,} answers are in.", done=run.answered, total=run.planned))
    if run.unscored:
        st.text(t("Scores to try again: {count:,}", count=run.unscored))
    if confirm_start(store, plan, t("Continue"), partial(resume_in_background, store, run), fresh=run.spec.fresh):
        close_dialog()


def show_estimate(store: Store, plan: Plan, *, fresh: bool = False) -> bool:
    """In a dialog. Whether the plan has a paid model."""
    return show_cost(store, plan.models, partial(estimate_plan, store, plan, fresh=fresh))


def show_cost(store: Store, models: Collection[str], rehearse: Callable[[], Estimate], key: str = "estimate") -> bool:
    """The same for any other work on these models. The estimate is made once for each `key`."""
    if not any(map(is_remote, models)):
        st.info(t("No paid model is used: the work is done on the server."), icon=":material/savings:")
        return False
    settings = load_settings()
    limits = while_open("limits", partial(limits_for, store, settings))
    check_models(models, settings, limits)
    with st.spinner(t("Estimating the cost. Nothing is paid for this.")):
        estimate = while_open(key, rehearse)
    total = estimate.total
    st.metric(t("Estimated cost"), plain(format_cost(total.cost)))
    if estimate.by_model:
        header = [t("Model"), t("Calls"), t("Input tokens"), t("Output tokens"), t("Cost")]
        rows = [
            [name, f"{it.calls:,}", f"{it.input_tokens:,}", f"{it.output_tokens:,}", format_cost(it.cost)]
            for name, it in estimate.by_model.items()
        ]
        html(render("table", header=header, rows=rows))
    st.caption(t("A rough figure. Replies that are already cached cost nothing and are left out."))
    if limits.budget is not None:
        line = plain(t("The operator's budget stops this at {cap}.", cap=format_cost(limits.budget)))
        (st.warning if (total.cost or 0) > limits.budget else st.caption)(line)
    return True

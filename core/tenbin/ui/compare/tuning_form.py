"""The dialogs that start and resume a tuning."""

from functools import partial

import streamlit as st

from tenbin.config import load_settings
from tenbin.report.caveats import reuse_line
from tenbin.report.i18n import t
from tenbin.report.names import metric_title
from tenbin.report.tuning import split_line
from tenbin.store import Store, get_run, list_runs
from tenbin.store.tunings import Tuning
from tenbin.ui.dialogs import close_dialog, while_open
from tenbin.ui.display import plain
from tenbin.ui.launch import ask_budget, show_cost
from tenbin.ui.url import set_url
from tenbin.workflows.allowances import start_within_limits
from tenbin.workflows.permissions import check_models, check_plan, offered_models
from tenbin.workflows.sides import Side
from tenbin.workflows.tuning.costs import estimate_tuning
from tenbin.workflows.tuning.order import MOST_PROPOSALS, PROPOSALS, Order, can_tune_on, default_proposer, read_order
from tenbin.workflows.tuning.stages import tune_in_background


def ask_to_tune(store: Store, shown: Side, shown_metric: str) -> None:
    spec = shown.run.spec
    names = [name for name, variant in spec.variants.items() if variant.reads_prompt]
    titles = {info.name: metric_title(info.name) for info in spec.metrics if can_tune_on(info)}
    left, right = st.columns(2)
    variant = left.selectbox(t("Variant"), names, _place(shown.variant, names), key="tune-variant")
    metrics = list(titles)
    metric = right.selectbox(t("Metric"), metrics, _place(shown_metric, metrics), titles.__getitem__, key="tune-metric")
    usual = default_proposer(spec.variants[variant], spec.metric(metric))
    offered = dict.fromkeys([usual, *offered_models(load_settings(), list_runs(store), "chat")])
    left, middle, right = st.columns([2, 1, 1])
    model = left.selectbox(t("Model that proposes"), list(offered), accept_new_options=True, key="tune-model")
    count = middle.number_input(t("Proposals"), 1, MOST_PROPOSALS, PROPOSALS, key="tune-count")
    hint = t("Another seed or another proposing model gives other proposals.")
    seed = right.number_input(t("Seed of the proposals"), 0, 9999, 0, help=hint, key="tune-seed")
    wish = (metric, model, count, seed)
    _confirm(store, while_open(repr((variant, wish)), partial(read_order, store, Side(shown.run, variant), *wish)))


def ask_to_resume(store: Store, tuning: Tuning) -> None:
    side = Side(get_run(store, tuning.source), tuning.variant)
    wish = (tuning.metric, tuning.model, tuning.count, tuning.seed)
    _confirm(store, while_open("order", partial(read_order, store, side, *wish)))


def _place(shown: str, options: list[str]) -> int:
    return options.index(shown) if shown in options else 0


def _confirm(store: Store, order: Order) -> None:
    settings, tuning = load_settings(), order.tuning
    check_models(store, settings, [("chat", tuning.model)])
    check_plan(store, settings, order.confirmation(order.stand_in(0)))
    st.text(split_line(tuning))
    if tuning.state == "finished":
        st.info(t("This tuning is done already. Change the seed for other proposals."), icon=":material/history:")
    elif not tuning.confirmation and (uses := order.earlier_uses(store)):
        st.warning(plain(reuse_line(uses)), icon=":material/warning:")
    paid = show_cost(store, order.models, partial(estimate_tuning, store, order), key=tuning.id)
    budget = ask_budget() if paid else None
    label = t("Continue") if tuning.updated else t("Start tuning")
    if st.button(label, type="primary", icon=":material/play_arrow:", key="start"):
        with st.spinner(t("Starting…")):
            start_within_limits(store, settings, order.models, budget, partial(tune_in_background, store, order))
        set_url(tuning=tuning.id)
        close_dialog()

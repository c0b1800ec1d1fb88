"""The end of the form: the experiment's name and size, its files, and the run."""

from functools import partial

import streamlit as st

from tenbin.digest import digest
from tenbin.errors import InputError
from tenbin.report.document import file_stem
from tenbin.report.i18n import explain, t
from tenbin.report.names import metric_title
from tenbin.runs import Plan, run_in_background
from tenbin.ui.building.form import Form, bind, setter
from tenbin.ui.dialogs import dialog, forget_dialog, open_dialog, while_open
from tenbin.ui.display import download, plain
from tenbin.ui.launch import confirm_start
from tenbin.ui.registry import link_to, open_page
from tenbin.workflows.bundles import draft_yaml, draft_zip
from tenbin.workflows.drafts import plan_draft


def name_and_run(form: Form) -> None:
    draft = form.draft
    for_name, for_description, for_limit, for_repeats = st.columns([3, 4, 2.2, 2.2], vertical_alignment="bottom")
    for cell, key, label in ((for_name, "name", t("Name")), (for_description, "description", t("Description"))):
        with cell:
            bind(st.text_input, label, key, draft.get(key) or "", setter(draft, key))
    with for_limit:
        widget = partial(st.number_input, value=None, min_value=1, step=10, placeholder=t("All"))
        bind(widget, t("First questions only"), "limit", draft.get("limit"), setter(draft, "limit"))
    with for_repeats:
        widget = partial(st.number_input, min_value=1, max_value=100, help=t("Ask each question several times"))
        bind(widget, t("Repeats"), "repeats", draft.get("repeats", 1), setter(draft, "repeats", 1))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(
            t("Estimate and run"),
            type="primary",
            icon=":material/play_arrow:",
            key="review",
            on_click=open_dialog,
            args=("review",),
        )
        st.button(t("Download"), icon=":material/download:", key="files", on_click=open_dialog, args=("files",))
        link_to("playground", t("Try one question first"))
    dialog("review", t("Estimate and run"), partial(_review, form), width="medium")
    dialog("files", t("Download"), partial(_files, form), width="medium")


def _review(form: Form) -> None:
    with st.spinner(t("Reading the questions and documents…")):
        plan = while_open("plan", partial(plan_draft, form.store, form.settings, form.finished()))
    answers = len(plan.variants) * len(plan.questions) * plan.experiment.repeats
    lines = [
        t(
            "Variants: {variants:,}. Questions: {questions:,}. Answers in all: {answers:,}.",
            variants=len(plan.variants),
            questions=len(plan.questions),
            answers=answers,
        ),
        t("Metrics: {names}", names=", ".join(metric_title(metric.info.name) for metric in plan.metrics)),
    ]
    if earlier := sum(run.experiment == plan.experiment.name for run in form.runs):
        lines.append(
            t("It joins the history of '{name}' (runs so far: {count}).", name=plan.experiment.name, count=earlier)
        )
    st.text("\n".join(lines))
    for warning in while_open("warnings", lambda: [*plan.warnings, *_twins(plan)][:5]):
        st.warning(plain(explain(warning)))
    if confirm_start(form.store, plan, t("Start the run"), partial(run_in_background, form.store, plan)):
        forget_dialog()
        open_page("experiments")


def _twins(plan: Plan) -> list[InputError]:
    """The form starts with two equal variants, and it is easy to run them so."""
    first_with: dict[str, str] = {}
    return [
        InputError("'{a}' and '{b}' have the same settings, so they will get the same answers.", a=twin, b=name)
        for name, variant in plan.variants.items()
        if (twin := first_with.setdefault(digest(variant), name)) != name
    ]


def _files(form: Form) -> None:
    draft = form.finished()
    if not draft.get("dataset"):
        raise InputError("There are no questions yet. Choose a dataset, or upload one.")
    text, stem = draft_yaml(form.store, draft), file_stem(draft["name"])
    st.code(text, "yaml", height=280)
    with st.container(horizontal=True):
        download(t("With its inputs (zip)"), partial(draft_zip, form.store, draft), f"{stem}.zip", type="primary")
        download(t("The YAML alone"), lambda: text, f"{stem}.yaml")
    st.caption(t("Unpack the zip and run `tenbin run experiment.yaml`. The YAML alone needs the same files beside it."))

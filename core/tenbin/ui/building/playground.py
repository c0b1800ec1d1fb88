"""One question, its answers as they arrive, and keeping it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import streamlit as st

from tenbin.digest import digest
from tenbin.errors import InputError
from tenbin.models.address import is_remote
from tenbin.records import Cell, Question
from tenbin.report.cards import Column, card_html
from tenbin.report.i18n import t
from tenbin.runs import Plan
from tenbin.ui.building.form import Form, bind, choose, setter
from tenbin.ui.dialogs import close_dialog, dialog, open_dialog
from tenbin.ui.display import empty_state, html, plain
from tenbin.ui.launch import show_estimate
from tenbin.ui.session import friendly_errors
from tenbin.workflows import library
from tenbin.workflows.drafts import as_experiment
from tenbin.workflows.playground import ask, plan_question

_LISTED = 2000  # questions in the select box


@dataclass
class Trial:
    plan: Plan
    draft: str  # a digest of the settings that it was made from
    cells: dict[str, Cell] = field(default_factory=dict)
    due: bool = False


def question_form(form: Form) -> bool:
    """Whether Ask was pressed."""
    typed = _typed()
    for_question, for_reference = st.columns(2)
    with for_question:
        bind(st.text_area, t("Question"), "question", typed.get("question", ""), setter(typed, "question"), height=80)
    with for_reference:
        hint = t("Optional. Without one, correctness is not judged.")
        write = setter(typed, "reference")
        bind(st.text_area, t("Reference"), "reference", typed.get("reference", ""), write, height=80, placeholder=hint)
    with st.container(horizontal=True, vertical_alignment="center"):
        pressed = st.button(t("Ask"), type="primary", icon=":material/send:", key="ask")
        st.button(t("Add to a dataset"), icon=":material/playlist_add:", key="add", on_click=open_dialog, args=("add",))
        write = setter(typed, "unanswerable", False)
        bind(st.checkbox, t("The documents do not say"), "unanswerable", typed.get("unanswerable", False), write)
        if rows := form.questions[:_LISTED]:
            titles = {-1: t("Take a question from the dataset")}
            titles |= {index: f"{row.id}: {row.question[:100]}" for index, row in enumerate(rows)}
            take = partial(_take, rows)
            choose(titles[-1], "take", -1, take, titles, label_visibility="collapsed")
    if len(names := _variant_names(form)) > 2:
        for cell, index, label in zip(st.columns(2), (0, 1), (t("A (baseline)"), t("B (candidate)")), strict=True):
            with cell:
                write = setter(typed, f"side-{index}", index)
                choose(label, f"side-{index}", _sides(len(names))[index], write, dict(enumerate(names)))
    dialog("add", t("Add to a dataset"), partial(_add_to_dataset, form))
    return pressed


def show_trial(form: Form, pressed: bool) -> None:
    """The last question's card. Call it last: a new question fills the card in while the page waits."""
    if pressed:
        with friendly_errors(), st.spinner(t("Reading the questions and documents…")):
            _begin(form)
    trial: Trial | None = st.session_state.get("trial")
    if trial:
        dialog("trial", t("This question uses paid models"), partial(_approve, form, trial), width="medium")
    if not trial or not (trial.due or trial.cells):
        if not pressed:
            empty_state(
                t("Try a question before a whole run"),
                t("Set up the variants below, type a question and press Ask. Nothing is stored as a run."),
                ":material/chat:",
            )
        return
    status, card = st.container(), st.empty()
    if trial.due:
        with status, friendly_errors(), st.spinner(t("Answering and judging…")):
            for cell in ask(form.store, form.settings, trial.plan):
                trial.cells[cell.variant] = cell
                with card:
                    _card(trial)
        trial.due = False  # only now, so that a rerun which cuts in goes on from the cache
    elif trial.draft != digest(form.finished()):
        status.caption(t("The settings have changed since these answers. Press Ask again."))
    if trial.cells:
        with card:
            _card(trial)


def _begin(form: Form) -> None:
    st.session_state.pop("trial", None)
    question, draft = _question(), form.finished()
    sides = _sides(len(as_experiment(draft).resolve_variants()))
    trial = Trial(plan_question(form.store, form.settings, draft, question, sides), digest(draft))
    st.session_state["trial"] = trial
    if _spending(trial.plan) <= st.session_state.get("approved", set()):
        trial.due = True
    else:
        open_dialog("trial")


def _spending(plan: Plan) -> set[str]:
    """What an estimate was agreed to for. A paid embedding model costs anew for each way of cutting documents."""
    indexes = {
        digest(it.embedding, plan.spec.corpora[it.documents], it.chunk_size, it.overlap)
        for it in plan.variants.values()
        if it.documents and it.embeds and is_remote(it.embedding)
    }
    return {*filter(is_remote, plan.models), *indexes}


def _approve(form: Form, trial: Trial) -> None:
    show_estimate(form.store, trial.plan)
    st.caption(t("Further questions to the same models are asked at once."))
    if st.button(t("Ask"), type="primary", icon=":material/send:", key="approve"):
        st.session_state["approved"] = st.session_state.get("approved", set()) | _spending(trial.plan)
        trial.due = True
        close_dialog()


def _card(trial: Trial) -> None:
    columns = [
        Column(name, [trial.cells[name]] if name in trial.cells else [], "b" if index else "a")
        for index, name in enumerate(trial.plan.variants)
    ]
    with st.container(border=True):
        html(card_html(trial.plan.questions[0], columns, trial.plan.spec.metrics, unfolded=True))


def _add_to_dataset(form: Form) -> None:
    question = _question()
    st.text("\n".join([question.question, *question.reference]))
    own = {it.reference: it.name for it in library.list_entries(form.store, "datasets") if not it.read_only}
    titles = own | {"": t("A new dataset")}
    index = list(titles).index(form.draft["dataset"]) if form.draft.get("dataset") in own else 0
    reference = st.selectbox(t("Dataset"), list(titles), index, titles.__getitem__, "add-to")
    name = titles[reference] if reference else st.text_input(t("Name in the library"), max_chars=60, key="add-as")
    if st.button(t("Add"), type="primary", key="add-now"):
        if reference:
            library.append_question(form.store, reference, question)
        else:
            library.save_questions(form.store, name, [question.model_copy(update={"id": "1"})])
        if reference == form.draft.get("dataset"):
            form.draft.pop("columns", None)  # an edited dataset has the standard names
        st.toast(plain(t("Added to '{name}'.", name=name)))
        close_dialog()


def _typed() -> dict[str, Any]:
    typed: dict[str, Any] = st.session_state.setdefault("typed", {})
    return typed


def _take(rows: Sequence[Question], index: int) -> None:
    row = rows[index]
    _typed().update(row=row, question=row.question, reference="\n".join(row.reference), unanswerable=not row.answerable)


def _question() -> Question:
    """A dataset's row brings its gold source, passages and columns along, until it is reworded."""
    typed = _typed()
    if not (text := typed.get("question", "").strip()):
        raise InputError("The question is empty. Type one first.")
    row: Question = typed["row"] if "row" in typed and typed["row"].question == text else Question(id="", question=text)
    if (reference := typed.get("reference", "").strip()) != "\n".join(row.reference):
        row = row.model_copy(update={"reference": (reference,) if reference else ()})
    return row.model_copy(update={"answerable": not typed.get("unanswerable")})


def _variant_names(form: Form) -> list[str]:
    try:
        return list(as_experiment(form.finished()).resolve_variants())
    except InputError:  # Ask will say what is wrong
        return []


def _sides(count: int) -> list[int]:
    typed: Mapping[str, Any] = _typed() if count > 2 else {}
    return [min(typed.get(f"side-{index}", index), count - 1) for index in (0, 1)]

"""A dataset's questions: the list with its flags, the review of drafts, and the download."""

import io
from collections import Counter
from collections.abc import Sequence
from functools import partial

import streamlit as st

from tenbin.rag.chunk import chunk_document
from tenbin.rag.gold import Gold, resolve_source
from tenbin.rag.prompt import format_passages
from tenbin.records import Question
from tenbin.report.datasets import flag_text, flag_titles, write_questions
from tenbin.report.i18n import t
from tenbin.store import Store
from tenbin.text import fold
from tenbin.ui.data.form import question_form
from tenbin.ui.data.material import Material
from tenbin.ui.display import download, empty_state, plain
from tenbin.ui.url import paginate, pick, search_box, set_url

_PAGE = 100
_SHOWN_CHARS = 400  # around a draft's evidence


def question_list(store: Store, material: Material) -> None:
    left, right = st.columns([11, 9])
    with left:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            found = _filtered(material)
            st.button(t("Add"), key="new", icon=":material/add:", on_click=set_url, kwargs={"new": "1"})
        place = st.container()
        listed = found[paginate(len(found), _PAGE)]
        linked_id = st.query_params.get("id")
        linked = (question for question in material.questions if question.id == linked_id)
        chosen = None if "new" in st.query_params else next(linked, listed[0] if listed else None)
        with place:
            if listed:
                _table(material, listed, chosen)
            else:
                empty_state(t("No question fits"), t("Clear the search, or show all questions."))
        if not material.corpus:
            st.caption(t("Choose documents above to have gold sources and evidence checked."))
    with right:
        if chosen:
            _flags(material, chosen)
            question_form(store, material.dataset, chosen, [("save", t("Save")), ("delete", t("Delete"))])
        elif "new" in st.query_params:
            columns = dict.fromkeys(material.questions[0].columns)
            blank = Question(id=f"new-{len(material.questions)}", question="", columns=columns)
            question_form(store, material.dataset, blank, [("add", t("Add the question"))])
        demo = t("Saving makes your own copy of the demo data.")
        st.caption(demo if material.dataset.read_only else t("Earlier runs keep the questions that they used."))


def review(store: Store, material: Material) -> None:
    if not material.drafts:
        empty_state(
            t("No drafts wait for review"),
            t("Questions that a model has written appear here, until a person accepts or rejects them."),
            ":material/task_alt:",
        )
        return
    left, right = st.columns([11, 9])
    with left:
        place = st.container()
        (draft,) = material.drafts[paginate(len(material.drafts), 1)]
        with place:
            st.caption(t("Would someone ask this, and is the reference right? Edit what is not, or reject it."))
            _passage(material, draft)
    with right:
        _flags(material, draft)
        question_form(store, material.dataset, draft, [("accept", t("Accept")), ("delete", t("Reject"))])


def download_menu(material: Material) -> None:
    with st.popover(t("Download"), icon=":material/download:"):
        for format, label in {"xlsx": "Excel", "csv": "CSV", "jsonl": "JSON Lines"}.items():
            name = f"{material.dataset.name}.{format}"
            download(label, partial(_file, material.questions, format), name, key=format, width="stretch")


def _file(questions: Sequence[Question], format: str) -> bytes:
    file = io.BytesIO()
    write_questions(file, format, questions)
    return file.getvalue()


def _filtered(material: Material) -> list[Question]:
    kinds = {name: {flag.kind for flag in flags} for name, flags in material.flags.items()}
    counts = Counter(kind for each in kinds.values() for kind in each)
    options = {"all": t("All questions ({count:,})", count=len(material.questions))}
    options |= {"flagged": t("Flagged ({count:,})", count=len(kinds))}
    options |= {kind: f"{title} ({counts[kind]:,})" for kind, title in flag_titles().items() if counts[kind]}
    show = pick(t("Show"), "show", options, resets=("id", "new"), label_visibility="collapsed")
    wanted = fold(search_box(t("Search"), placeholder=t("Search"), label_visibility="collapsed").strip())

    def fits(it: Question) -> bool:
        if show != "all" and not (it.id in kinds and show in ("flagged", *kinds[it.id])):
            return False
        return not wanted or wanted in fold(
            "\n".join((it.id, it.question, *it.reference, *it.source, it.category or ""))
        )

    return list(filter(fits, material.questions))


def _table(material: Material, listed: Sequence[Question], chosen: Question | None) -> None:
    columns = {
        "id": [question.id for question in listed],
        "flag": ["⚠" if question.id in material.flags else "" for question in listed],
        "question": [question.question for question in listed],
        "reference": [" / ".join(question.reference) for question in listed],
    }
    rows = [index for index, question in enumerate(listed) if question is chosen]
    key = "question-table"
    st.session_state[key] = {"selection": {"rows": rows, "columns": [], "cells": []}}

    def select() -> None:
        selection = st.session_state[key]["selection"]
        for row in [*(row for row, _ in selection["cells"]), *selection["rows"]][:1]:
            set_url(id=listed[row].id, new=None)

    st.dataframe(
        columns,
        key=key,
        height=min(35 * len(listed) + 38, 388),
        hide_index=True,
        on_select=select,
        selection_mode=["single-row", "single-cell"],
        column_config={
            "id": st.column_config.TextColumn("ID", width=55),
            "flag": st.column_config.TextColumn("", width=32) if material.flags else None,
            "question": st.column_config.TextColumn(t("Question"), width=270),
            "reference": st.column_config.TextColumn(t("Reference answer"), width=125),
        },
    )
    if material.flags:
        st.caption(t("Questions with a flag (⚠): {count:,}. Choose one to see why.", count=len(material.flags)))


def _flags(material: Material, question: Question) -> None:
    if flags := material.flags.get(question.id):
        st.warning(plain("\n".join(map(flag_text, flags))), icon=":material/flag:")


def _passage(material: Material, draft: Question) -> None:
    if not material.corpus:
        st.info(t("Choose documents above to see the passage that the question was written from."))
        return
    for name in draft.source:
        if document := resolve_source(name, material.corpus.documents):
            chunks = Gold([document]).mark(draft, chunk_document(document, _SHOWN_CHARS, 0))
            if hits := [chunk for chunk in chunks if chunk.gold][:2]:
                st.code(format_passages(hits), language=None, wrap_lines=True)

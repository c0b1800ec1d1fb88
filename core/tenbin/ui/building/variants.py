"""The variants side by side, what they share, and the sweep."""

import copy
import itertools
import json
import re
import string
from functools import partial
from typing import Any

import streamlit as st

from tenbin.config import EXTRACTIVE, NO_MODEL
from tenbin.report.i18n import t
from tenbin.report.markup import render
from tenbin.report.settings import setting_title
from tenbin.text import fold
from tenbin.ui.building.form import Form, bind, setter
from tenbin.ui.building.settings import ANSWERING, SEARCHING, Layer, controls
from tenbin.ui.display import html, plain

_SUGGESTED: dict[str, list[Any]] = {
    "chunk_size": [250, 500, 1000],
    "overlap": [0, 0.25],
    "context_chars": [1000, 2000, 4000],
    "top_k": [2, 4, 8],
    "temperature": [0, 0.7],
    "retriever": ["bm25", "vector", "hybrid"],
    "rerank": [False, True],
    "compress": [False, True],
    "fusion": ["score", "rrf"],
}


def edit_variants(form: Form) -> None:
    offered = controls(form)
    shared, variants = Layer(form, form.part("defaults"), "shared", offered), form.part("variants")
    for_model, for_retriever = st.columns(2)
    with for_model:
        shared.widget("model", help=t("Choose one, or type another model of a listed endpoint, as in openai:NAME."))
    with for_retriever:
        shared.widget("retriever")
    with st.expander(t("More settings for all variants")):
        shared.text("system", height="content")
        shared.grid([*ANSWERING, *(key for key in SEARCHING if key != "retriever")], 4)
    layers = {name: Layer(form, own, f"variant-{index}", offered) for index, (name, own) in enumerate(variants.items())}
    if any(layer.value("model") in (EXTRACTIVE, NO_MODEL) and layer.value("prompt") for layer in layers.values()):
        st.info(t("The models `extractive` and `none` read no prompt. To compare prompts, choose another model."))
    if not layers:
        _prompt(shared)
    for index, (name, layer) in enumerate(layers.items()):
        if index % 2 == 0:
            cells = st.columns(2)
        with cells[index % 2], st.container(border=True):
            _variant(name, layer, "ab"[index] if index < 2 else None)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(t("Add a variant"), icon=":material/add:", key="add-variant", on_click=_add, args=(variants,))
        line = t(
            "In a prompt, {question} is the question and {context} the passages found. Dataset columns work too.",
            question="{{question}}",
            context="{{context}}",
        )
        st.caption(plain(line))


def edit_sweep(form: Form) -> None:
    sweep, offered = form.part("sweep"), controls(form)

    def choose_keys(keys: list[str]) -> None:
        form.draft["sweep"] = {key: sweep.get(key, list(_SUGGESTED.get(key, []))) for key in keys}

    keys = dict.fromkeys(["model", *ANSWERING, *SEARCHING, "documents", *sweep])
    titles = {key: setting_title(key) for key in keys}
    bind(
        st.multiselect,
        t("Sweep: try every variant with several values of these settings"),
        "sweep",
        list(sweep),
        choose_keys,
        options=list(titles),
        format_func=titles.__getitem__,
        placeholder=t("No sweep"),
        select_all=False,
    )
    for index, (key, values) in enumerate(sweep.items()):
        if index % 2 == 0:
            cells = st.columns(2)
        write = partial(sweep.__setitem__, key)
        with cells[index % 2]:
            if key not in offered:
                st.text(t("{setting}: {count} values, kept as they were", setting=titles[key], count=len(values)))
            elif (choices := offered[key].choices) is None:
                text = ", ".join(json.dumps(value, ensure_ascii=False).strip('"') for value in values)
                numbers = lambda typed, write=write: write(_numbers(typed))  # noqa: E731
                bind(st.text_input, titles[key], f"sweep-{key}", text, numbers, help=t("Numbers, with commas between"))
            else:
                labels = {value: str(value) for value in values} | {k: v for k, v in choices.items() if k != ""}
                bind(
                    st.multiselect,
                    titles[key],
                    f"sweep-{key}",
                    values,
                    write,
                    options=list(labels),
                    format_func=lambda value, labels=labels: labels.get(value, str(value)),
                    placeholder=t("Choose the values"),
                    select_all=False,
                    **offered[key].options,
                )
    if any(sweep.values()) or form.draft.get("race"):
        label = t("Race: drop variants that fall clearly behind, to save time and money")
        bind(st.checkbox, label, "race", form.draft.get("race", False), setter(form.draft, "race", False))


def _variant(name: str, layer: Layer, letter: str | None) -> None:
    variants = layer.form.part("variants")
    with st.container(horizontal=True, vertical_alignment="center"):
        if letter:
            with st.container(width="content"):
                html(render("letter", letter=letter))
        rename = partial(_rename, variants, name)
        bind(st.text_input, t("Variant"), f"{layer.scope}-name", name, rename, label_visibility="collapsed")
        st.button(t("Remove"), type="tertiary", key=f"{layer.scope}-remove", on_click=variants.pop, args=(name, None))
    if layer.value("answers"):
        layer.grid(["answers", "contexts"], 2)
        return
    _prompt(layer)
    with st.expander(t("Settings for this variant only")):
        layer.text("system", height="content")
        layer.grid(["model", *ANSWERING, *SEARCHING, "documents", "answers", "contexts"], 2)
    if own := [setting_title(key) for key in layer.own if key != "prompt"]:
        st.caption(plain(t("Its own: {settings}", settings=", ".join(own))))


def _prompt(layer: Layer) -> None:
    layer.text("prompt", height=200, placeholder=t("Empty: a plain prompt in the question's language"))


def _add(variants: dict[str, Any]) -> None:
    """A copy of the last one, since a new variant is mostly a small change."""
    names = itertools.chain(string.ascii_uppercase, map(str, itertools.count(27)))
    last: dict[str, Any] = next(reversed(variants.values()), {})
    variants[next(name for name in names if name not in variants)] = copy.deepcopy(last)


def _rename(variants: dict[str, Any], old: str, new: str) -> None:
    if not (new := new.strip()) or (new != old and new in variants):
        st.toast(t("Each variant needs a name of its own."))
        return
    renamed = {new if name == old else name: own for name, own in variants.items()}
    variants.clear()
    variants.update(renamed)


def _numbers(typed: str) -> list[Any]:
    """What is no number stays text, for the experiment's check to name."""
    words = re.findall(r"[^\s,、]+", fold(typed))
    return [
        int(word) if word.isdecimal() else float(word) if re.fullmatch(r"\d*\.\d+", word) else word for word in words
    ]

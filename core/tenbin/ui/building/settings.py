"""A widget for each variant key."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from tenbin.config import DEFAULT_RERANKER, EXTRACTIVE, NO_MODEL, Variant
from tenbin.config.variant import OUTSIDE_KEYS, overlay
from tenbin.report.i18n import t
from tenbin.report.settings import setting_title
from tenbin.ui.building.form import Form, bind, choose, setter

ANSWERING = ("temperature", "max_tokens", "seed")
SEARCHING = (
    "retriever",
    "rerank",
    "chunk_size",
    "overlap",
    "context_chars",
    "top_k",
    "embedding",
    "fusion",
    "compress",
    "structure",
    "vision_model",
)
_CONTEXT_LIMITS = {"context_chars": "top_k", "top_k": "context_chars"}


@dataclass(frozen=True)
class Control:
    choices: Mapping[Any, str] | None = None  # a select box; without them, a number
    options: dict[str, Any] = field(default_factory=dict)


def controls(form: Form) -> dict[str, Control]:
    def named(names: Iterable[str]) -> dict[Any, str]:
        return {name: name for name in names}

    def hub_named(names: Iterable[str]) -> dict[Any, str]:
        """The model before its publisher, since a narrow box shows only the start."""
        return {name: " · ".join(reversed(name.rsplit("/", 1))) for name in names}

    def number(low: float, high: float | None, step: float, empty: str | None = None) -> Control:
        clearable = {"value": None, "placeholder": empty} if empty else {}
        return Control(options={"min_value": low, "max_value": high, "step": step, **clearable})

    free = {EXTRACTIVE: t("extractive: picks sentences, free"), NO_MODEL: t("none: search only")}
    retrievers = {
        "": t("Hybrid, if there are documents"),
        "hybrid": t("Hybrid: words and meaning"),
        "bm25": t("BM25: by words"),
        "vector": t("Vector: by meaning"),
        "none": t("No search"),
    }
    switch = {False: t("Off"), True: t("On")}
    columns = {"": t("No column")} | named(form.questions[0].columns if form.questions else ())
    return {
        "model": Control(free | named(form.models["chat"]), {"accept_new_options": True}),
        "temperature": number(0.0, 2.0, 0.1, t("The model's own")),
        "max_tokens": number(1, None, 50, t("The model's own")),
        "seed": Control(options={"step": 1, "value": None, "placeholder": t("Not set")}),
        "retriever": Control(retrievers),
        "rerank": Control(switch | hub_named(name for name in form.models["rerank"] if name != DEFAULT_RERANKER)),
        "chunk_size": number(20, None, 50),
        "overlap": number(0.0, 0.9, 0.05),
        "context_chars": number(1, None, 500, t("Not set")),
        "top_k": number(1, None, 1, t("Not set")),
        "embedding": Control(hub_named(form.models["embedding"]), {"accept_new_options": True}),
        "fusion": Control({"score": t("By score"), "rrf": t("By rank (RRF)")}),
        "compress": Control(switch),
        "structure": Control(
            {"markdown": t("Keep headings and tables"), "plain": t("Plain text"), "vision": t("Also read figures")}
        ),
        "vision_model": Control(
            {"": t("The answering model")} | named(form.models["chat"]), {"accept_new_options": True}
        ),
        "documents": Control({"": t("None: search nothing")} | form.documents),
        "answers": Control(columns),
        "contexts": Control(columns),
    }


@dataclass(frozen=True)
class Layer:
    """The shared settings, or one variant's own. A widget shows the value in force, and writes only a departure."""

    form: Form
    own: dict[str, Any]
    scope: str  # tells its widgets from another layer's
    controls: Mapping[str, Control]

    @property
    def inherited(self) -> dict[str, Any]:
        base = Variant().model_dump() | {"retriever": None, "documents": self.form.draft.get("documents")}
        shared = self.form.part("defaults")
        return base if self.own is shared else overlay(base, shared)

    def value(self, key: str) -> Any:
        return overlay(self.inherited, self.own)[key]

    def write(self, key: str, value: Any) -> None:
        if key in _CONTEXT_LIMITS and value:
            self.own.pop(_CONTEXT_LIMITS[key], None)
        if key == "answers" and value:  # recorded answers take no other setting
            for unused in self.own.keys() - OUTSIDE_KEYS:
                del self.own[unused]
        if key in (*_CONTEXT_LIMITS, "retriever") and not value:  # these cannot be unset, only inherited
            self.own.pop(key, None)
        else:
            setter(self.own, key, self.inherited[key])(value)

    def text(self, key: str, **options: Any) -> None:
        write = lambda text: self.write(key, text)  # noqa: E731
        bind(st.text_area, setting_title(key), f"{self.scope}-{key}", self.value(key) or "", write, **options)

    def widget(self, key: str, **options: Any) -> None:
        control, value = self.controls[key], self.value(key)
        label, name, options = setting_title(key), f"{self.scope}-{key}", control.options | options

        def write(changed: Any) -> None:
            self.write(key, round(changed, 6) if isinstance(changed, float) else changed)

        if control.choices is None:
            number = None if value is None else type(options["step"])(value)
            bind(st.number_input, label, name, number, write, **options)
        else:
            choose(label, name, "" if value is None else value, write, control.choices, **options)

    def grid(self, keys: Iterable[str], across: int) -> None:
        for index, key in enumerate(keys):
            if index % across == 0:
                cells = st.columns(across, vertical_alignment="bottom")
            with cells[index % across]:
                self.widget(key)

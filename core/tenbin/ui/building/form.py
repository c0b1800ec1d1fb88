"""Widgets that edit a draft in place. Only what a person changes is written, so every other setting is kept."""

import copy
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import streamlit as st

from tenbin.config import Settings
from tenbin.errors import InputError
from tenbin.records import Question
from tenbin.report.i18n import t
from tenbin.store import Run, Store
from tenbin.ui.caches import per_run
from tenbin.ui.pickers import local_time
from tenbin.workflows import drafts, library
from tenbin.workflows.drafts import Draft
from tenbin.workflows.permissions import Use, offered_models


@dataclass(frozen=True)
class Form:
    """The draft, and what its widgets may offer."""

    store: Store
    settings: Settings
    runs: list[Run]
    draft: Draft

    def part(self, key: str) -> dict[str, Any]:
        part: dict[str, Any] = self.draft.setdefault(key, {})
        return part

    def finished(self) -> Draft:
        """A copy without the parts that were left empty."""
        keys = copy.deepcopy(self.draft)
        keys["sweep"] = {key: values for key, values in keys.get("sweep", {}).items() if values}
        return {key: value for key, value in keys.items() if value != {}}

    def replace(self, draft: Draft) -> None:
        self.draft.clear()
        self.draft.update(draft)

    @cached_property
    def models(self) -> dict[Use, list[str]]:
        return {use: offered_models(self.settings, self.runs, use) for use in ("chat", "embedding", "rerank")}

    @cached_property
    def datasets(self) -> dict[str, str]:
        return self._titles("datasets", [self.draft.get("dataset", "")])

    @cached_property
    def documents(self) -> dict[str, str]:
        return self._titles("documents", drafts.documents_of(self.draft))

    @cached_property
    def dataset_entry(self) -> library.Entry | None:
        entries = library.list_entries(self.store, "datasets")
        return next((entry for entry in entries if entry.reference == self.draft.get("dataset")), None)

    @cached_property
    def _read(self) -> list[Question] | InputError:
        if not (reference := self.draft.get("dataset")):
            return []
        entry = self.dataset_entry
        try:
            version = entry and (entry.path.stat().st_mtime_ns, entry.columns)
            return _questions(self.store, reference, self.draft.get("columns"), version)
        except InputError as error:
            return error

    @property
    def questions(self) -> list[Question]:
        """Empty where there is no dataset, or `dataset_problem` says why it cannot be read."""
        return [] if isinstance(self._read, InputError) else self._read

    @property
    def dataset_problem(self) -> InputError | None:
        return self._read if isinstance(self._read, InputError) else None

    def _titles(self, kind: library.Kind, in_use: list[str]) -> dict[str, str]:
        demos = {"demo-en": t("Demo: company handbook (English)"), "demo-ja": t("Demo: company handbook (Japanese)")}
        titles = {
            entry.reference: demos.get(entry.name, entry.name) if entry.read_only else entry.name
            for entry in library.list_entries(self.store, kind)
        }
        for run in self.runs:
            names: Sequence[str | None] = [None] if kind == "datasets" else drafts.stored_documents(run)
            for name in names:
                if (reference := drafts.stored_reference(run, name)) in in_use:
                    titles[reference] = t(
                        "{name}, as run {run} had it on {time}",
                        name=name or run.spec.experiment.dataset,
                        run=run.id,
                        time=local_time(run.started),
                    )
        return titles | {name: t("{name} (not here)", name=name) for name in in_use if name and name not in titles}


def bind(
    widget: Callable[..., Any], label: str, key: str, value: Any, write: Callable[[Any], None], /, **options: Any
) -> None:
    """Draw a widget that shows `value` and gives each change to `write`."""
    # Set only where it differs: otherwise a rerun would undo what is being typed.
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    widget(label, key=key, on_change=lambda: write(st.session_state[key]), **options)


def choose(
    label: str, key: str, value: Any, write: Callable[[Any], None], titles: Mapping[Any, str], **options: Any
) -> None:
    """A select box over `titles` (value: label), which always offers the present value."""
    choices = list(dict.fromkeys([*titles, value]))
    format_func = lambda choice: titles.get(choice, str(choice))  # noqa: E731
    bind(st.selectbox, label, key, value, write, options=choices, format_func=format_func, **options)


def setter(holder: dict[str, Any], key: str, default: Any = None) -> Callable[[Any], None]:
    """Writes a key, or removes it where the value is the default. Empty text is None."""

    def write(value: Any) -> None:
        value = None if value == "" else value
        if value == default:
            holder.pop(key, None)
        else:
            holder[key] = value

    return write


@per_run
def _questions(store: Store, reference: str, columns: Mapping[str, str] | None, version: object) -> list[Question]:
    return drafts.read_dataset(store, reference, columns)

"""Editing a judge, in a form or as YAML. What the form has no field for is kept."""

import itertools
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, get_args

import streamlit as st

from tenbin.config import dump_yaml, parse_yaml
from tenbin.config.judges import Definition, read_definition
from tenbin.config.rubric import SCALES, Shown
from tenbin.report.i18n import language, t
from tenbin.ui.review.parts import text_titles
from tenbin.ui.session import friendly_errors

Keys = dict[str, Any]
WidgetKey = Callable[[str], str]


def edit_judge(opened: Definition) -> Definition | None:
    """The judge as it now stands. None, with the reason shown, while it has a fault."""
    heading = st.container(horizontal=True, vertical_alignment="center")
    heading.subheader(t("Definition"), anchor=False)
    as_yaml = heading.toggle(t("Edit as YAML"), key="as-yaml")
    prefix = f"judge-{opened.version}-{language.get()}-{as_yaml}"
    draft = st.session_state.setdefault("judge-drafts", {}).setdefault(opened.version, {"latest": opened})
    # Widgets start from a fixed value. Those that have been off the screen start from the last valid edit.
    if f"{prefix}-first" not in st.session_state or "start" not in draft:
        draft["start"] = draft["latest"]
    start: Definition = draft["start"]
    fault = st.container()
    keys = {"name": start.name, "type": start.type} | start.given()
    if as_yaml:
        text = st.text_area(t("Definition"), dump_yaml(keys), 520, key=f"{prefix}-first", label_visibility="collapsed")
    else:
        keys = _form(keys, start, lambda name: f"{prefix}-{name}")
    with fault, friendly_errors():
        draft["latest"] = edited = read_definition(parse_yaml(text, "YAML") if as_yaml else keys, t("Judge"))
        return edited
    return None


def _form(keys: Keys, start: Definition, key: WidgetKey) -> Keys:
    with st.container(horizontal=True):
        keys["name"] = st.text_input(t("Name"), start.name, key=key("first"))
        if start.type == "rubric":
            titles = {"1-5": "1–5", "0-100": "0–100", "yes-no": t("Yes or no")}
            index = list(SCALES).index(start.scale)
            keys["scale"] = st.selectbox(t("Scale"), list(SCALES), index, titles.__getitem__, key("scale"), width=150)
        if start.type == "checklist":
            hint = t("Each criterion goes by the majority. Voting stops once that is certain.")
            keys["votes"] = st.number_input(t("Votes"), 1, 15, start.votes, 2, key=key("votes"), help=hint, width=130)
        if start.type != "pairwise":
            keys["pass_mark"] = st.number_input(
                t("Pass mark"), value=start.pass_mark, format="%g", key=key("mark"), placeholder=t("Usual"), width=130
            )
    if not keys.get("prompt"):
        keys["shows"] = _shows(start.shows, key)
    if start.type == "rubric":
        _rubric(keys, key)
    elif start.type == "checklist":
        _checklist(keys, key)
    else:
        keys["criteria"] = st.text_area(t("Criteria"), keys.get("criteria"), key=key("criteria")) or None
    if start.type == "geval":
        hint = t("Leave this empty to have the judge write them, once.")
        steps = st.text_area(t("Steps, one a line"), "\n".join(start.steps), key=key("steps"), placeholder=hint)
        keys["steps"] = [step for step in steps.splitlines() if step.strip()]
        keys["examples"] = _examples(keys, keys["shows"], key)
    return {name: value for name, value in keys.items() if value is not None}


def _shows(before: Sequence[Shown], key: WidgetKey) -> list[str]:
    chosen = st.pills(
        t("The judge sees"),
        get_args(Shown),
        selection_mode="multi",
        default=before,
        format_func=text_titles().__getitem__,
        key=key("shows"),
        help=t("Earlier turns of the conversation are always shown."),
    )
    return list(before) if set(chosen) == set(before) else [name for name in get_args(Shown) if name in chosen]


def _rubric(keys: Keys, key: WidgetKey) -> None:
    wording = keys
    if keys.get("ja"):
        keys["ja"] |= {"scale": keys["scale"], "shows": keys["shows"]}
        wording = keys["ja"] if language.get() == "ja" else keys
        st.caption(t("This rubric has a wording for each language. Switch the page's language to edit the other."))
    if wording.get("prompt"):
        hint = t(
            "Markdown or XML. These are filled in: {names}", names="{{question}} {{answer}} {{reference}} {{contexts}}"
        )
        wording["prompt"] = st.text_area(t("Prompt"), wording["prompt"], 300, key=key("prompt"), help=hint)
    else:
        wording["criteria"] = st.text_area(t("Criteria"), wording["criteria"], "content", key=key("criteria"))
        levels = [{"score": int(score), "text": text} for score, text in wording.get("levels", {}).items()]
        columns = {"score": _number(t("Score")), "text": st.column_config.TextColumn(t("What it means"), width="large")}
        wording["levels"] = {row.get("score"): row.get("text") for row in _table(levels, columns, key("levels"))}
    wording["examples"] = _examples(wording, keys["shows"], key)


def _checklist(keys: Keys, key: WidgetKey) -> None:
    keys["background"] = st.text_area(t("Background"), keys.get("background"), "content", key=key("background")) or None
    st.caption(t("Weights share 100 points. A deduction comes off the total where its criterion is not met."))
    before, criteria = keys["criteria"], []
    # There is always an empty one at the end, to be filled in.
    for index in itertools.count():
        criterion = _criterion(before[index] if index < len(before) else {}, partial(_row_key, key, index))
        criteria += [criterion] if criterion else []
        if not criterion and index >= len(before) and not st.session_state.get(_row_key(key, index + 1, "ask")):
            break
    keys["criteria"] = criteria


def _row_key(key: WidgetKey, index: int, name: str) -> str:
    return key(f"criterion-{index}-{name}")


def _criterion(before: Keys, key: WidgetKey) -> Keys | None:
    """None while it has no question."""
    ways = {"weight": t("Weight"), "deduct": t("Deduct")}
    way = "deduct" if before.get("deduct") else "weight"
    quiet: Keys = {"label_visibility": "collapsed"}
    with st.container(border=True, gap="xsmall"):
        with st.container(horizontal=True):
            title = t("Criterion")
            name = st.text_input(title, before.get("name", ""), key=key("name"), placeholder=title, **quiet)
            worth, index = float(before.get(way) or 1), list(ways).index(way)
            way = st.selectbox(ways["weight"], list(ways), index, ways.__getitem__, key("way"), width=120, **quiet)
            worth = st.number_input(ways[way], 0.0, None, worth, 1.0, "%g", key("worth"), width=130, **quiet)
        hint = t("A question to which yes is good. Without one, the criterion is dropped.")
        ask = st.text_area(hint, before.get("ask", ""), 68, key=key("ask"), placeholder=hint, **quiet)
    if not ask.strip():
        return None
    kept = {field: value for field, value in before.items() if field not in ways}
    unsaid = way == "weight" and worth == 1 and "weight" not in before  # so that opening it makes no new version
    return kept | {"name": name.strip() or ask, "ask": ask} | ({} if unsaid else {way: worth})


def _examples(wording: Keys, shows: Sequence[str], key: WidgetKey) -> list[Keys]:
    columns = {name: st.column_config.TextColumn(text_titles()[name]) for name in shows}
    columns |= {"score": _number(t("Score")), "reason": st.column_config.TextColumn(t("Reason"))}
    with st.expander(t("Examples")):
        return _table(wording.get("examples", []), columns, key("examples"))


def _number(title: str) -> Any:
    return st.column_config.NumberColumn(title, min_value=0, width=64)


def _table(rows: Sequence[Keys], columns: Mapping[str, Any], key: str) -> list[Keys]:
    """Rows that can be changed, added and deleted. A row keeps those of its keys that have no column."""
    import pandas as pd

    kinds = {name: "Float64" if name == "score" else "string" for name in columns}
    frame = pd.DataFrame(list(rows), columns=list(columns)).astype(kinds)
    frame["row"] = pd.Series(range(len(rows)), dtype="Int64")
    edited = st.data_editor(
        frame, key=key, column_config={**columns, "row": None}, num_rows="dynamic", hide_index=True, placeholder=""
    )
    found = []
    for cells in edited.to_dict("records"):
        filled = {str(name): value for name, value in cells.items() if not pd.isna(value) and value != ""}
        before = rows[int(filled.pop("row"))] if "row" in filled else {}
        if filled:
            found.append({name: value for name, value in before.items() if name not in columns} | filled)
    return found

"""Opening a judge, and saving it as a new version."""

import streamlit as st

from tenbin.config import Judge, dump_yaml, load_settings
from tenbin.config.judges import Definition
from tenbin.metrics.rubric import shipped_rubrics
from tenbin.metrics.sources import shipped_definition
from tenbin.report.document import file_stem
from tenbin.report.i18n import language, t
from tenbin.report.names import metric_title
from tenbin.store import Store
from tenbin.ui.display import download, plain
from tenbin.ui.pickers import local_time
from tenbin.ui.session import friendly_errors
from tenbin.ui.url import pick, set_url
from tenbin.workflows.judges import listed_name, save_judge, saved_judges, starter
from tenbin.workflows.permissions import check_judge


def choose_judge(store: Store) -> Definition:
    saved = saved_judges(store)
    starters = {
        "tone": t("New rubric"),
        "support_reply": t("New checklist"),
        "clarity": t("New G-Eval judge"),
        "preference": t("New pairwise judge"),
        "keeps_to_policy": t("New judge with your own prompt"),
    }
    options = {f"saved:{name}": name for name in saved} | {f"new:{name}": title for name, title in starters.items()}
    options |= {f"shipped:{name}": t("Shipped: {name}", name=metric_title(name)) for name in shipped_rubrics()}
    kind, _, name = pick(t("Judge"), "judge", options, resets=("version",), width=300).partition(":")
    if kind != "saved":
        return starter(name, language.get()) if kind == "new" else shipped_definition(name)
    versions = {each.definition.version: each for each in saved[name]}
    labels = {version: f"{version} · {local_time(each.time)}" for version, each in versions.items()}
    return versions[pick(t("Version"), "version", labels, width=260)].definition


def keep_judge(store: Store, definition: Definition | None) -> None:
    """The buttons that save and download it. `definition` is None while it has a fault."""
    if message := st.session_state.pop("judge-saved", None):
        st.toast(plain(message), duration="long")
    current = definition and saved_judges(store).get(definition.name)
    unchanged = bool(definition and current and current[0].definition.version == definition.version)
    label = t("Saved") if unchanged else t("Save as a new version") if current else t("Save")
    pressed = st.button(
        label, "save-judge", type="primary", icon=":material/save:", disabled=unchanged or not definition
    )
    if definition is None:
        return
    text = dump_yaml({"name": definition.name, "type": definition.type} | definition.given())
    download("YAML", lambda: text, f"{file_stem(definition.name)}.yaml", icon=":material/download:")
    if pressed:
        with friendly_errors():
            check_judge(store, load_settings(), Judge(metrics=[definition]))
            save_judge(store, definition)
            name = listed_name(definition)
            st.session_state["judge-saved"] = t("Saved. List it among an experiment's metrics as {name}.", name=name)
            st.session_state.pop("judge-drafts")  # what was opened goes back to how it is stored
            set_url(judge=f"saved:{definition.name}", version=None)
            st.rerun()

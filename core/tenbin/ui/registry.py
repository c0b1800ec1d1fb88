"""The dashboard's pages. To add one, write pages/NAME.py and give it a line in `pages`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NoReturn

import streamlit as st

from tenbin.config.settings import Role
from tenbin.report.i18n import t
from tenbin.ui.access import allows
from tenbin.workflows.demo import project_file

Section = Literal["results", "build", "people", "production"]


@dataclass(frozen=True)
class Page:
    name: str  # of its script, and its path in the URL
    title: str
    icon: str
    section: Section
    role: Role  # who may open it, besides editors

    @property
    def script(self) -> Path:
        return project_file("pages") / f"{self.name}.py"


def sections() -> dict[Section, str]:
    return {"results": t("Results"), "build": t("Build"), "people": t("People"), "production": t("Production")}


def pages() -> list[Page]:
    """In the menu's order. A session lands on the first one that it may open."""
    return [
        Page("compare", t("Compare"), ":material/balance:", "results", "viewer"),
        Page("leaderboard", t("Leaderboard"), ":material/leaderboard:", "results", "viewer"),
        Page("diagnosis", t("Diagnosis"), ":material/grid_view:", "results", "viewer"),
        Page("experiments", t("Experiments"), ":material/science:", "results", "viewer"),
        Page("new_experiment", t("New experiment"), ":material/add_circle:", "build", "editor"),
        Page("data", t("Data"), ":material/database:", "build", "editor"),
        Page("playground", t("Playground"), ":material/chat:", "build", "editor"),
        Page("judges", t("Judges"), ":material/gavel:", "build", "editor"),
        Page("review", t("Review"), ":material/rate_review:", "people", "editor"),
        Page("rate", t("Rate"), ":material/thumbs_up_down:", "people", "rater"),
        Page("agreement", t("Agreement"), ":material/fact_check:", "people", "viewer"),
        Page("bakeoff", t("Bake-off"), ":material/trophy:", "people", "editor"),
        Page("monitor", t("Monitor"), ":material/monitoring:", "production", "viewer"),
    ]


def open_pages() -> dict[str, Page]:
    """Those that this session may open, by name."""
    return {page.name: page for page in pages() if allows(page.role)}


def link_to(name: str, label: str | None = None, **parameters: str) -> None:
    """A link to a page, for those who may open it."""
    if page := open_pages().get(name):
        st.page_link(page.script, label=label or page.title, icon=page.icon, query_params=parameters)


def open_page(name: str, /, **parameters: str) -> NoReturn:
    st.switch_page(open_pages()[name].script, query_params=parameters)

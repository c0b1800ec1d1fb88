"""HTML from the templates, for the dashboard and the report. Every value is escaped."""

import re
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from tenbin.report import names
from tenbin.report.i18n import retold, t
from tenbin.report.theme import COLOUR_A, COLOUR_B, INK, NEUTRAL

_FOLDER = Path(__file__).parent / "templates"
_TEMPLATES = Environment(
    loader=FileSystemLoader(_FOLDER), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)


def _breakable(text: str) -> Markup:
    """A sweep's long names may wrap before each setting, so that they need not within a word."""
    return Markup(re.sub(r"(?<=[,\[])(?=\w+=)", "<wbr>", escape(text)))


_TEMPLATES.globals.update(t=t, retold=retold, words=names)
_TEMPLATES.filters["breakable"] = _breakable


def render(template: str, /, **values: object) -> Markup:
    return Markup(_TEMPLATES.get_template(f"{template}.html").render(values))


@cache
def stylesheet() -> Markup:
    colours = f".tb {{ --a: {COLOUR_A}; --b: {COLOUR_B}; --neutral: {NEUTRAL}; --ink: {INK}; }}\n"
    return Markup(colours + (_FOLDER / "parts.css").read_text(encoding="utf-8"))

"""HTML from the templates, for the dashboard and the report. Every value is escaped."""

from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from tenbin.report import names
from tenbin.report.i18n import retold, t
from tenbin.report.theme import COLOUR_A, COLOUR_B, INK, NEUTRAL

_FOLDER = Path(__file__).parent / "templates"
_TEMPLATES = Environment(
    loader=FileSystemLoader(_FOLDER), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
_TEMPLATES.globals.update(t=t, retold=retold, words=names)


def render(template: str, /, **values: object) -> Markup:
    return Markup(_TEMPLATES.get_template(f"{template}.html").render(values))


@cache
def stylesheet() -> Markup:
    colours = f".tb {{ --a: {COLOUR_A}; --b: {COLOUR_B}; --neutral: {NEUTRAL}; --ink: {INK}; }}\n"
    return Markup(colours + (_FOLDER / "parts.css").read_text(encoding="utf-8"))

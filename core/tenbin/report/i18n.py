"""Translation. English text is its own key; `locales/ja/*.yaml` maps it to Japanese."""

from contextvars import ContextVar
from functools import cache
from pathlib import Path

import yaml

from tenbin.errors import TenbinError
from tenbin.text import Language

language: ContextVar[Language] = ContextVar("language", default="en")


@cache
def catalogue(target: Language) -> dict[str, str]:
    entries: dict[str, str] = {}
    for path in sorted((Path(__file__).parent / "locales" / target).glob("*.yaml")):
        entries |= yaml.load(path.read_bytes(), yaml.CBaseLoader)
    return entries


def t(template: str, /, **values: object) -> str:
    """The template in the current language, filled in. Pass a literal, so that a test can find it."""
    text = catalogue(language.get()).get(template, template)
    filled = {key: explain(value) if isinstance(value, TenbinError) else value for key, value in values.items()}
    return text.format(**filled) if values else text


def explain(error: TenbinError) -> str:
    return t(error.template, **error.values)

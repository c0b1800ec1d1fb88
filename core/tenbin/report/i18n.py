"""Translation. English text is its own key; `locales/ja/*.yaml` maps it to Japanese."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

import yaml

from tenbin.errors import TenbinError
from tenbin.text import Language

language: ContextVar[Language] = ContextVar("language", default="en")
_WORD = re.compile(r"[A-Za-z]{2,}\W+[A-Za-z]{2}")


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


@contextmanager
def speaking(target: Language) -> Iterator[None]:
    """Within the block, text is in this language."""
    token = language.set(target)
    try:
        yield
    finally:
        language.reset(token)


def explain(error: TenbinError) -> str:
    return t(error.template, **error.values)


def retold(message: str) -> str:
    """A message that was stored in English, in the current language, if it was made from a known template."""
    for template, pattern in _patterns(language.get()):
        if match := pattern.fullmatch(message):
            return t(
                template,
                **{name: retold(text) if name == "cause" else text for name, text in match.groupdict().items()},
            )
    return t(message)


@cache
def _patterns(target: Language) -> list[tuple[str, re.Pattern[str]]]:
    """Templates with words of their own that take each value once, as it is. The longest come first."""
    found = []
    for template in sorted(catalogue(target), key=len, reverse=True):
        parts = re.split(r"\{(\w+)\}", template)
        words, names = parts[::2], parts[1::2]
        if names and len(set(names)) == len(names) and _WORD.search(own := "".join(words)) and "{" not in own:
            parts[::2], parts[1::2] = map(re.escape, words), (f"(?P<{name}>.*?)" for name in names)
            found.append((template, re.compile("".join(parts), re.DOTALL)))
    return found

"""Prompt templates: `{{name}}` is replaced in one pass, and everything else is text."""

import re
from collections.abc import Callable

_PLACEHOLDER = re.compile(r"\{\{\s*([^{}\"'\s][^{}\"\n]*?)\s*\}\}")


def template_names(template: str) -> list[str]:
    return _PLACEHOLDER.findall(template)


def render(template: str, value_of: Callable[[str], str]) -> str:
    return _PLACEHOLDER.sub(lambda match: value_of(match[1]), template)

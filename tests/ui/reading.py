"""What an AppTest shows, as a person would read it."""

import html
import re

_WORDY = {"title", "header", "subheader", "markdown", "caption", "error", "warning", "info", "success", "toast"}


def page_text(app):
    lines = []
    for element in app.main:
        if element.type == "html":
            markup = re.sub(r"(?s)<style>.*?</style>|</?mark>|<wbr>", "", element.proto.body)
            lines.append(" ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split()))
        elif element.type == "text":
            lines.append(element.value)
        elif element.type in _WORDY:
            lines.append(re.sub(r"\\(.)", r"\1", element.value).replace("\u2060", ""))
    return "\n".join(lines)

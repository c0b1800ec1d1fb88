"""Reading structured replies, however the model wrapped them."""

import json
import re
from typing import Any

from pydantic import JsonValue

from tenbin.models.chat import Reply, Unreadable
from tenbin.text import well_formed

_DECODER = json.JSONDecoder(strict=False)
_OBJECT_START = re.compile(r'\{\s*"')


def object_schema(title: str, **properties: JsonValue) -> dict[str, JsonValue]:
    """A schema that Structured Outputs accepts in strict mode. The model writes the properties in this order."""
    return {
        "title": title,
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def read_object(reply: Reply, key: str) -> dict[str, Any]:
    """The JSON object in a reply that has `key`, bare, fenced or amid prose."""
    if reply.refusal:
        raise Unreadable("The model refused: {text}", text=reply.refusal[:200])
    found, end = [], 0
    while start := _OBJECT_START.search(reply.text, end):
        try:
            candidate, end = _DECODER.raw_decode(reply.text, start.start())
        except (ValueError, RecursionError):
            end = start.end()
        else:
            found += [candidate] if key in candidate else []
    # Two that disagree mean that one is quoted, perhaps from the text under judgement.
    if found and all(other[key] == found[-1][key] for other in found) and not (reply.cut_off and end < len(reply.text)):
        return dict(well_formed(found[-1]))
    if reply.cut_off:
        raise Unreadable("The reply was cut off by the token limit.")
    if not reply.text:
        raise Unreadable("The reply was empty.")
    raise Unreadable("The reply is not the JSON that was asked for: {text}", text=reply.text[:200])

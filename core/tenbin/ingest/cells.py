"""What one cell holds: text, a list, passages, a conversation, yes or no."""

import ast
import json
import re
import warnings

from pydantic import JsonValue, ValidationError

from tenbin.errors import InputError
from tenbin.records import Passage, Turn
from tenbin.text import fold

_LIST_START = re.compile(r"""\[\s*["'{\]]""")
_STRING_OR_BRACE = re.compile(r"""('(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|\})(\s+(?=['"{]))?""")
_TEXT_KEYS = ("text", "page_content", "content")
_ROLES = {"human": "user", "ai": "assistant", "ユーザー": "user", "アシスタント": "assistant", "システム": "system"}
_YES = {"true", "t", "yes", "y", "1", "1.0", "はい", "可", "可能", "あり", "○", "〇", "◯"}
_NO = {"false", "f", "no", "n", "0", "0.0", "いいえ", "不可", "不可能", "否", "なし", "×", "✕"}


def cell_text(value: JsonValue) -> str:
    """Any cell as text; an empty one is the empty string."""
    if value is None:
        return ""
    return value.strip() if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def parse_text(value: JsonValue) -> str | None:
    """A cell that holds one text, alone or as the only item of a list."""
    if isinstance(value, str):
        return value.strip() or None
    if isinstance(value, list) and len(value) <= 1:
        value = value[0] if value else None
    if isinstance(value, list | dict):
        raise InputError("expected one text, but found {value}.", value=_excerpt(value))
    return cell_text(value) or None


def parse_texts(value: JsonValue) -> tuple[str, ...]:
    """A cell that holds one text or a list of them."""
    return tuple(filter(None, map(parse_text, _items(value))))


def parse_passages(value: JsonValue) -> tuple[Passage, ...] | None:
    """A list of texts or of objects with `text` and `source`, or one plain text. None for an empty cell."""
    if value is None or (isinstance(value, str) and not value.strip()):
        return None
    return tuple(passage for item in _items(value) if (passage := _passage(item)).text)


def parse_history(value: JsonValue) -> tuple[Turn, ...]:
    """Earlier turns, as a list of objects with `role` and `content`."""
    return tuple(map(_turn, _items(value)))


def parse_flag(value: JsonValue) -> bool | None:
    """Yes or no, however a spreadsheet spells it. None for an empty cell."""
    if isinstance(value, bool):
        return value
    word = fold(cell_text(value))
    if word and word not in _YES | _NO:
        raise InputError("expected true or false, but found {value}.", value=_excerpt(value))
    return word in _YES if word else None


def _items(value: JsonValue) -> list[JsonValue]:
    if isinstance(value, list):
        return value
    if isinstance(value, str) and (written := _written_list(value.strip())) is not None:
        return written
    return [value] if cell_text(value) else []


def _written_list(text: str) -> list[JsonValue] | None:
    """The list that the text spells in JSON or Python. `[1]` and `[0, 1]` are answers, not lists of them."""
    if not (_LIST_START.match(text) and text.endswith("]")):
        return None
    items: list[JsonValue]
    try:
        items = json.loads(text, strict=False)
    except (ValueError, RecursionError):
        # pandas writes an array with no commas, ['a' 'b'], which Python would read as ['ab'].
        source = _STRING_OR_BRACE.sub(lambda match: match[1] + ("," if match[2] else ""), text)
        try:
            with warnings.catch_warnings(action="ignore"):
                items = json.loads(json.dumps(ast.literal_eval(source)))
        except (ValueError, SyntaxError, TypeError, RecursionError):
            return None
    return items if isinstance(items, list) else None


def _passage(item: JsonValue) -> Passage:
    if not isinstance(item, dict):
        return Passage(text=parse_text(item) or "")
    key = next((key for key in _TEXT_KEYS if key in item), None)
    if key is None:
        raise InputError("a passage needs 'text', but found {value}.", value=_excerpt(item))
    metadata = item.get("metadata")
    source = item.get("source") or (metadata.get("source") if isinstance(metadata, dict) else None)
    return Passage(text=parse_text(item[key]) or "", source=parse_text(source))


def _turn(item: JsonValue) -> Turn:
    fields = item if isinstance(item, dict) else {}
    role = fold(cell_text(fields.get("role") or fields.get("type")))
    try:
        return Turn.model_validate({"role": _ROLES.get(role, role), "content": fields.get("content")})
    except ValidationError as error:
        raise InputError(
            "expected a list of turns with 'role' (user, assistant or system) and 'content', but found {value}.",
            value=_excerpt(item),
        ) from error


def _excerpt(value: JsonValue) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 80 else text[:79] + "…"

"""Small facts about English and Japanese text that several layers need."""

import re
import unicodedata
from typing import Any, Literal

Language = Literal["en", "ja"]
LANGUAGES: tuple[Language, ...] = ("en", "ja")

_JAPANESE = re.compile(r"[\u3040-\u30ff\u3400-\u9fff\uff66-\uff9f]")
_LATIN_WORD = re.compile(r"[A-Za-z]+")
_FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]")
# Some chat templates open the tag in the prompt, so that the reply only closes it.
_THINKING = re.compile(r"\A\s*<(think|thinking)>.*?(</\1>|\Z)|\A(?:(?!<think>).)*?^</think>", re.S | re.M)


def decode(data: bytes) -> str:
    """Text from a file's bytes, in whatever encoding it was saved. Raises UnicodeError if it is not text."""
    import chardet

    # Among all encodings, chardet takes plain ASCII such as "~{ab~}" for HZ or UTF-7.
    found = chardet.detect(data, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=len(data) or 1)
    return data.decode(found["encoding"] or "utf-8")


def well_formed(value: Any) -> Any:
    """A text or JSON value that can be stored. An escape such as \\ud83d may give half a character; it becomes �."""
    if isinstance(value, str):
        return value if value.isascii() else value.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    if isinstance(value, dict):
        return {well_formed(key): well_formed(inner) for key, inner in value.items()}
    return [well_formed(inner) for inner in value] if isinstance(value, list) else value


def without_thinking(reply: str) -> str:
    """What a model says once it has reasoned. Nothing, if the reasoning was cut off."""
    return _THINKING.sub("", reply, count=1).strip()


def fold(text: str) -> str:
    """The text without differences of case and width."""
    return unicodedata.normalize("NFKC", text).casefold()


def defuse(cell: str) -> str:
    """A CSV cell that no spreadsheet takes for a formula. `undefuse` gives back the very text."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def undefuse(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def column_key(name: str) -> str:
    """A column's name as it is matched: ignoring case, width, spaces and underscores."""
    return re.sub(r"[\s_]+", "", fold(name))


def language_of(text: str) -> Language:
    """Japanese where its characters outnumber the Latin words, so that a quoted term decides nothing."""
    return "ja" if len(_JAPANESE.findall(text)) > len(_LATIN_WORD.findall(text)) else "en"

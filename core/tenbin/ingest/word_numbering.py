"""Word's automatic numbers. 第3条 and (2) are not in a paragraph's text, yet people cite them."""

import re
from typing import Any

from docx.oxml.ns import qn

_LETTERS = {
    "lowerLetter": "abcdefghijklmnopqrstuvwxyz",
    "upperLetter": "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "decimalEnclosedCircle": "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳",
    "aiueo": "ｱｲｳｴｵｶｷｸｹｺｻｼｽｾｿﾀﾁﾂﾃﾄ",
    "aiueoFullWidth": "アイウエオカキクケコサシスセソタチツテト",
    "iroha": "ｲﾛﾊﾆﾎﾍﾄﾁﾘﾇﾙｦ",
    "irohaFullWidth": "イロハニホヘトチリヌルヲ",
}
_ROMAN_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")


def setting(element: Any, path: str) -> str | None:
    """The value at a path such as pPr/numPr/ilvl: None if the element is absent, "" if it has no value."""
    found = element.find("/".join(qn(f"w:{step}") for step in path.split("/")))
    return None if found is None else str(found.get(qn("w:val"), ""))


class Numbering:
    """Counts a document's lists as its paragraphs go by."""

    def __init__(self, definitions: list[Any]) -> None:
        self.lists = {item.get(qn("w:numId")): item for item in definitions if item.tag == qn("w:num")}
        self.levels = {
            item.get(qn("w:abstractNumId")): _by_depth(item.iterfind(qn("w:lvl")))
            for item in definitions
            if item.tag == qn("w:abstractNum")
        }
        self.counts: dict[str | None, dict[int, int]] = {}  # lists with one definition count on from each other
        self.begun: set[tuple[str | None, int]] = set()

    def next(self, list_id: str | None, depth: int) -> str | None:
        """The marker of the next paragraph in this list: "-" for a bullet, None outside a list."""
        instance = self.lists.get(list_id)
        if instance is None:
            return None
        definition = setting(instance, "abstractNumId")
        levels = self.levels.get(definition, {}) | _by_depth(instance.iter(qn("w:lvl")))
        if depth not in levels or setting(levels[depth], "numFmt") == "bullet":
            return "-"
        counts = {level: count for level, count in self.counts.get(definition, {}).items() if level <= depth}
        starts = {level: int(setting(element, "start") or 1) for level, element in levels.items()}
        counts[depth] = counts[depth] + 1 if depth in counts else starts[depth]
        override = _by_depth(instance.iterfind(qn("w:lvlOverride"))).get(depth)
        if (list_id, depth) not in self.begun and override is not None:
            counts[depth] = int(setting(override, "startOverride") or counts[depth])
        self.begun.add((list_id, depth))
        self.counts[definition] = counts

        def number(match: re.Match[str]) -> str:
            level = int(match[1]) - 1
            return _spell(counts.get(level, starts[level]), setting(levels[level], "numFmt")) if level in levels else ""

        return re.sub(r"%(\d)", number, setting(levels[depth], "lvlText") or "").strip() or None


def _by_depth(elements: Any) -> dict[int, Any]:
    return {int(element.get(qn("w:ilvl"), 0)): element for element in elements}


def _spell(number: int, style: str | None) -> str:
    letters = _LETTERS.get(style or "", "")
    tens, units = divmod(number, 10)
    if 0 < number <= len(letters):
        return letters[number - 1]
    if style in ("upperRoman", "lowerRoman") and 0 < number < 40:
        roman = "X" * tens + _ROMAN_UNITS[units]
        return roman if style == "upperRoman" else roman.lower()
    if style == "japaneseCounting" and 0 < number < 100:
        digits = ["", *"一二三四五六七八九"]
        return (digits[tens] if tens > 1 else "") + ("十" if tens else "") + digits[units]
    return "" if style == "none" else str(number)

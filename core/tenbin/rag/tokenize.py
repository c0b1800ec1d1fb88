"""Search terms with no dictionary: character bigrams for CJK, stems for the rest."""

import re
import threading
from functools import lru_cache

import Stemmer

from tenbin.text import fold

CJK = "\u3005-\u3007\u3041-\u3096\u30a1-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff\U00020000-\U0003134f"
_TERM = re.compile(rf"([{CJK}]+)|\d+(?:\.\d+)+|[^\W_{CJK}]+")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_POSSESSIVE = re.compile(r"(?<=\w)['’]s\b")

_stemmer = Stemmer.Stemmer("english")
_stemmer_turn = threading.Lock()  # a stemmer keeps state while it works


def tokenize(text: str) -> list[str]:
    """The same terms whatever the case, width or thousands separators."""
    terms: list[str] = []
    for match in _TERM.finditer(_POSSESSIVE.sub("", _THOUSANDS.sub("", fold(text)))):
        if run := match[1]:
            terms += [run[index : index + 2] for index in range(max(len(run) - 1, 1))]
        else:
            terms.append(_stem(match[0]))
    return terms


@lru_cache(maxsize=100_000)
def _stem(word: str) -> str:
    with _stemmer_turn:
        return str(_stemmer.stemWord(word))

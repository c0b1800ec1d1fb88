"""Words for the metrics that count them: as each reference implementation cuts English, and Japanese by character."""

import re
import string
import unicodedata

from tenbin.rag.tokenize import CJK

# Names the rules below in a metric's definition. Change it with them.
TOKENIZER = "width-folded, CJK by character, 1"

_CJK_LETTER = re.compile(f"[{CJK}]")
_CJK_MARKS = "\u3001-\u3004\u3008-\u3020\u30fb"
_CJK_CHARACTER = re.compile(f"[{CJK}{_CJK_MARKS}]")
_OTHER_WIDTH = re.compile("[\u3000\uff00-\uffef]+")
_PUNCTUATION = f"[{re.escape(string.punctuation)}{_CJK_MARKS}]"
_ARTICLE = re.compile(r"\b(?:a|an|the)\b")
# rouge-score keeps only a-z and 0-9. Other alphabets are kept too, or equal texts in them would score 0.
_ROUGE_WORD = re.compile(rf"[a-z0-9]+|[{CJK}]|[^\W\x00-\u036f\u1e00-\u2bff{CJK}]+")


def has_cjk(text: str) -> bool:
    return bool(_CJK_LETTER.search(text))


def one_width(text: str) -> str:
    """Without width variants. NFKC on the whole would also rewrite English, such as … and ½."""
    return unicodedata.normalize("NFC", _OTHER_WIDTH.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text))


def spaced(text: str) -> str:
    """With each CJK character set apart, for a tokenizer that cuts at spaces."""
    return _CJK_CHARACTER.sub(r" \g<0> ", one_width(text))


def squad_words(answer: str, reference: str) -> tuple[list[str], list[str]]:
    """SQuAD's normal form of both: lower case, no punctuation, no articles."""
    japanese = has_cjk(one_width(answer + reference))

    def words(text: str) -> list[str]:
        text = spaced(text).lower()
        if japanese:  # where A is a name and no article, and 1.5 must not become 15
            return re.sub(rf"(?!(?<=\d)[-./:]\d){_PUNCTUATION}", "", text).split()
        return _ARTICLE.sub(" ", re.sub(_PUNCTUATION, "", text)).split()

    return words(answer), words(reference)


def rouge_words(text: str) -> list[str]:
    return _ROUGE_WORD.findall(one_width(text).lower())

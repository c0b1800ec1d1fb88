"""Which questions a tuning may learn from."""

import re

from tenbin.digest import digest
from tenbin.records import Question
from tenbin.text import fold

# No option changes it: another split would test a prompt on questions that an earlier tuning learned from.
_SEED = "tenbin-tune-1"
_NOT_A_WORD = re.compile(r"[\W_]+")


def question_key(question: Question) -> str:
    """Equal for two rows that ask the same, whatever their case, width, spacing, punctuation or other columns."""
    return digest(_SEED, _NOT_A_WORD.sub("", fold(question.question)))[:16]


def is_untouched(question: Question) -> bool:
    """True for about half. It depends on no other row, so a dataset may grow or be reordered."""
    return int(question_key(question), 16) % 2 == 1

"""Which proposals may race."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from tenbin.config import template_names
from tenbin.records import Question
from tenbin.store.tunings import Cause, Proposal
from tenbin.text import column_key, fold, language_of
from tenbin.workflows.tuning.split import question_key

# In characters. A text shorter than the first turns up in a prompt by chance; one as long as the second never does.
_LENGTHS = {"en": (3, 40), "ja": (2, 20)}
_YES_OR_NO = {"yes", "はい", "いいえ"}


def screen(proposal: Proposal, earlier: Sequence[Proposal], references: Sequence[str]) -> Proposal:
    """The proposal, marked with its cause if it is dropped. `earlier` starts with the original."""
    for cause, detail in _objections(proposal, earlier, references):
        return proposal.model_copy(update={"dropped": cause, "detail": detail})
    return proposal


def variables(proposal: Proposal) -> dict[str, str]:
    """Each as it is written, by its name as it is matched."""
    names = [*template_names(proposal.system or ""), *template_names(proposal.prompt)]
    return {column_key(name): "{{" + name + "}}" for name in names}


def telling_references(shown: Sequence[Question], learning: Sequence[Question]) -> list[str]:
    """The references of `shown`, less those that many questions share: a prompt may well list a task's labels."""
    askers = defaultdict(set)
    for question in learning:
        for reference in question.reference:
            askers[_flat(reference)].add(question_key(question))
    many = max(3, len(learning) // 20)
    references = (_flat(reference) for question in shown if question.answerable for reference in question.reference)
    return [reference for reference in references if len(askers[reference]) < many and reference not in _YES_OR_NO]


def _objections(
    proposal: Proposal, earlier: Sequence[Proposal], references: Sequence[str]
) -> Iterator[tuple[Cause, str]]:
    wanted, used = variables(earlier[0]), variables(proposal)
    if wanted.keys() != used.keys():
        changes = [f"+{used[key]}" for key in used if key not in wanted]
        yield "variables", " ".join(changes + [f"-{wanted[key]}" for key in wanted if key not in used])
    text, original = _wording(proposal), _wording(earlier[0])
    yield from (("repeat", other.name) for other in earlier if _wording(other) == text)
    yield from (("pasted", it) for it in references if _holds(text, it) and not _holds(original, it))


def _holds(text: str, reference: str) -> bool:
    """All of a short reference, not within a longer word or number, or a passage of a long one."""
    shortest, passage = _LENGTHS[language_of(reference)]
    if len(reference) > passage:
        return any(reference[start : start + passage] in text for start in range(len(reference) - passage + 1))
    return len(reference) >= shortest and bool(re.search(rf"(?<![a-z0-9]){re.escape(reference)}(?![a-z0-9])", text))


def _wording(proposal: Proposal) -> str:
    return f"{_flat(proposal.system or '')}\n{_flat(proposal.prompt)}"


def _flat(text: str) -> str:
    return " ".join(fold(text).split()).rstrip(".。")

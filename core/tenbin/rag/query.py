"""What is searched for: the question and, for a follow-up, what the user asked before it."""

from collections import defaultdict

from tenbin.rag.tokenize import tokenize
from tenbin.records import Question

# Of the user's earlier turns, the latest first. They supply the subject of "And overseas?", but together weigh
# less than the question, so that a change of subject still wins.
_EARLIER_WEIGHTS = (0.5, 0.2)
_EARLIER_CHARS = 300


def weighted_texts(question: Question) -> list[tuple[str, float]]:
    asked = [turn.content for turn in reversed(question.history) if turn.role == "user" and turn.content.strip()]
    earlier = zip((text[-_EARLIER_CHARS:] for text in asked), _EARLIER_WEIGHTS, strict=False)
    return [(question.question, 1.0), *earlier]


def weighted_terms(question: Question) -> dict[str, float]:
    weights: dict[str, float] = defaultdict(float)
    for text, weight in weighted_texts(question):
        for term in dict.fromkeys(tokenize(text)):
            weights[term] += weight
    return weights


def query_text(question: Question) -> str:
    """For a model that reads one text: the user's last turn, then the question."""
    return " ".join(text for text, _ in reversed(weighted_texts(question)[:2]))

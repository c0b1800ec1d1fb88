"""The messages that an answering model is sent."""

from collections.abc import Sequence

from pydantic import JsonValue
from pydantic_core import to_json

from tenbin.config import Variant, render
from tenbin.models.chat import Request
from tenbin.records import Passage, Question, Turn
from tenbin.text import column_key, language_of

PLAIN_RAG_PROMPT = {
    "en": "Answer the question from the documents below. If they do not hold the answer, say so.\n\n"
    "Documents:\n{{context}}\n\nQuestion: {{question}}",
    "ja": "以下の資料をもとに質問に答えてください。資料に答えがない場合は、その旨を答えてください。\n\n"
    "資料:\n{{context}}\n\n質問: {{question}}",
}


def plain_prompt(question: Question, has_passages: bool) -> str:
    """The template of a variant that names none."""
    return PLAIN_RAG_PROMPT[language_of(question.question)] if has_passages else "{{question}}"


def format_passages(passages: Sequence[Passage]) -> str:
    """Each passage under its place in the documents, which is often all that tells look-alike rules apart."""
    blocks = []
    for passage in passages:
        page = [f"p. {passage.page}"] if passage.page else []
        place = " > ".join(filter(None, [passage.source, *passage.heading, *page]))
        blocks.append(f"[{place}]\n{passage.text}" if place else passage.text)
    return "\n\n".join(blocks)


def format_history(history: Sequence[Turn]) -> str:
    return "\n".join(f"{turn.role}: {turn.content}" for turn in history)


def as_text(value: JsonValue) -> str:
    """A dataset cell as a person would read it."""
    if isinstance(value, list):
        return "\n".join(map(as_text, value))
    return "" if value is None else value if isinstance(value, str) else to_json(value).decode()


def answer_request(
    variant: Variant, question: Question, passages: Sequence[Passage] | None, repeat: int = 0
) -> Request:
    return Request(
        model=variant.model,
        messages=answer_messages(variant, question, passages),
        temperature=variant.temperature,
        # One seed would make the repeats one sample.
        seed=None if variant.seed is None else variant.seed + repeat,
        max_tokens=variant.max_tokens,
        sample=repeat,
    )


def answer_messages(
    variant: Variant, question: Question, passages: Sequence[Passage] | None
) -> tuple[dict[str, JsonValue], ...]:
    def value_of(name: str) -> str:
        match column_key(name):
            case "context":
                return format_passages(passages or ())
            case "contexts":
                return format_passages(question.contexts or ())
            case "history":
                return format_history(question.history)
            case _:
                return as_text(question.column(name))

    plain = plain_prompt(question, passages is not None)
    system = [Turn(role="system", content=render(variant.system, value_of))] if variant.system else []
    asked = Turn(role="user", content=render(variant.prompt or plain, value_of))
    return tuple(turn.model_dump() for turn in (*system, *question.history, asked))

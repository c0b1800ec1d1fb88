"""What is asked of a chat model, and what comes back."""

from typing import Any

from tenbin.errors import ModelError
from tenbin.records import Record, Usage


class Request(Record):
    """Everything here changes the reply, and so belongs to the cache key."""

    model: str  # the full name, such as "openai:gpt-4o-mini"
    # JSON values, left unchecked: checking them took a tenth of a cached run's time.
    messages: tuple[dict[str, Any], ...]  # as Chat Completions takes them
    temperature: float | None = 0
    seed: int | None = None
    max_tokens: int | None = None
    json_schema: dict[str, Any] | None = None  # its title names it
    top_logprobs: int | None = None
    sample: int = 0  # tells apart deliberate repeats of one request


class Token(Record):
    text: str
    alternatives: tuple[tuple[str, float], ...]  # the likeliest tokens here, with their log-probabilities


class Reply(Record):
    text: str
    cut_off: bool = False  # the token limit ended it
    refusal: str | None = None
    tokens: tuple[Token, ...] | None = None  # where `top_logprobs` was asked for and given
    usage: Usage = Usage()
    adaptations: tuple[str, ...] = ()  # how the request had to be changed for the endpoint


class Unreadable(ModelError):
    """Raised by a reply's reader to have the model asked again."""

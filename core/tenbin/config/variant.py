"""One way to answer, and how it inherits from the experiment's defaults."""

from typing import Any, Literal, Self

from pydantic import Field, model_validator

from tenbin.config.base import Config, invalid
from tenbin.config.systems import HttpSystem, PythonSystem
from tenbin.errors import InputError

DEFAULT_EMBEDDING = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
DEFAULT_RERANKER = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"

# Models that read no prompt.
EXTRACTIVE = "extractive"
NO_MODEL = "none"


class Retrieval(Config):
    retriever: Literal["none", "bm25", "vector", "hybrid"] = "hybrid"
    fusion: Literal["score", "rrf"] = "score"
    embedding: str = DEFAULT_EMBEDDING
    rerank: bool | str = Field(False, union_mode="left_to_right")  # `no` is no model's name
    compress: bool = False
    chunk_size: int = Field(500, ge=20)
    overlap: float = Field(0.25, ge=0, le=0.9)
    context_chars: int | None = Field(2000, ge=1)
    top_k: int | None = Field(None, ge=1)

    @property
    def embeds(self) -> bool:
        return self.retriever in ("vector", "hybrid")

    @property
    def reranker(self) -> str | None:
        return DEFAULT_RERANKER if self.rerank is True else self.rerank or None


class Variant(Retrieval):
    model: str = EXTRACTIVE
    system: str | None = None
    prompt: str | None = None
    temperature: float | None = Field(0, ge=0, le=2)
    seed: int | None = None
    max_tokens: int | None = Field(None, ge=1)
    documents: str | None = Field(None, min_length=1)
    structure: Literal["plain", "markdown", "vision"] = "markdown"
    vision_model: str | None = None  # by default the variant's own model
    http: HttpSystem | None = None
    python: PythonSystem | None = None
    answers: str | None = None
    contexts: str | None = None

    @model_validator(mode="after")
    def _one_context_limit(self) -> Self:
        if "context_chars" in self.model_fields_set and self.context_chars and self.top_k:
            raise invalid(InputError("Set context_chars or top_k, not both."))
        return self

    @model_validator(mode="after")
    def _one_source_of_answers(self) -> Self:
        if sum(source is not None for source in (self.answers, self.http, self.python)) > 1:
            raise invalid(InputError("Set only one of answers, http and python."))
        return self

    @property
    def external(self) -> HttpSystem | PythonSystem | None:
        return self.http or self.python

    @property
    def outside(self) -> bool:
        """Whether the answers come from a system other than Tenbin's own RAG."""
        return self.answers is not None or self.external is not None

    @property
    def reads_prompt(self) -> bool:
        return not self.outside and self.model not in (EXTRACTIVE, NO_MODEL)

    @property
    def figure_reader(self) -> str | None:
        return (self.vision_model or self.model) if self.documents and self.structure == "vision" else None

    @property
    def corpus(self) -> str | None:
        """Names its documents as read: one folder gives another text for each structure."""
        as_named = self.documents is None or self.structure == "markdown"
        return self.documents if as_named else f"{self.documents} ({self.structure})"

    @property
    def retrieval(self) -> Retrieval:
        return Retrieval(**{key: getattr(self, key) for key in Retrieval.model_fields})


OUTSIDE_KEYS = frozenset({"answers", "contexts", "http", "python"})


def overlay(*layers: dict[str, Any]) -> dict[str, Any]:
    """Variant keys with later layers winning. Setting one context limit clears the inherited other."""
    merged: dict[str, Any] = {}
    for layer in layers:
        if layer.get("top_k"):
            merged["context_chars"] = None
        if layer.get("context_chars"):
            merged["top_k"] = None
        merged |= layer
    return merged

"""Local models that read text: sentence embeddings and cross-encoders."""

import math
import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np
from numpy.typing import NDArray

from tenbin.errors import SetupError
from tenbin.models.hub import model_identity, use_model

if TYPE_CHECKING:
    from sentence_transformers import CrossEncoder, SentenceTransformer

_CPU_BATCH_TOKENS = 1024  # larger batches are no faster on a CPU, and hold more padding
_BATCH_TOKENS = 16_384
_E5 = re.compile(r"(?<![a-z0-9])e5-(small|base|large)(?!.*instruct)", re.IGNORECASE)
_BREAKS = (re.compile(r"[。！？\n]|[.!?]\s"), re.compile(r"[\s、，]"))


class Embedder(Protocol):
    identity: str  # equal only where the vectors are

    def windows(self, text: str) -> list[str]:
        """The text in pieces that the model reads whole."""

    def embed(self, texts: Sequence[str], *, query: bool) -> NDArray[np.float32]:
        """A unit row for each text."""


def embed(model: str, texts: Sequence[str]) -> NDArray[np.float32]:
    """A unit row for each text. What lies past the model's length limit is not read."""
    return _encode(model, texts, prefix="")


def relevance(model: str, pairs: Sequence[tuple[str, str]]) -> NDArray[np.float32]:
    """A cross-encoder's logit for each (question, text)."""
    if not pairs:
        return np.empty(0, np.float32)
    with use_model(model, _load_cross_encoder) as encoder:
        if encoder.num_labels != 1:
            raise SetupError("'{name}' is not a reranker: it gives more than one score for a text.", name=model)
        return _by_length(encoder, encoder.predict, pairs)


class LocalEmbedder:
    """A sentence-transformers model, loaded only when a text must be read."""

    def __init__(self, model: str) -> None:
        self.model = model
        self.identity = model_identity(model)

    def windows(self, text: str) -> list[str]:
        with use_model(self.model, _load_embedder) as encoder:
            prefix = max(self._prefix(encoder, query=True), self._prefix(encoder, query=False), key=len)
            room = (encoder.max_seq_length or math.inf) - len(encoder.tokenizer(prefix)["input_ids"])
            return _windows(encoder, text, max(room, 8))

    def embed(self, texts: Sequence[str], *, query: bool) -> NDArray[np.float32]:
        with use_model(self.model, _load_embedder) as encoder:
            return _encode(self.model, texts, self._prefix(encoder, query=query))

    def _prefix(self, encoder: "SentenceTransformer", *, query: bool) -> str:
        for name in ("query",) if query else ("document", "passage", "corpus"):
            if prefix := encoder.prompts.get(name):
                return prefix
        # The E5 family was trained with these, but its configuration files do not say so.
        return ("query: " if query else "passage: ") if _E5.search(self.model) else ""


def _windows(encoder: "SentenceTransformer", text: str, room: float) -> list[str]:
    """Pieces of near-equal length, cut between sentences where possible."""
    tokens = encoder.tokenizer(text, add_special_tokens=False, return_offsets_mapping=True, truncation=False)
    starts = [start for start, _ in tokens["offset_mapping"]]
    if len(starts) <= room or len(text) < 2:
        return [text]
    count = math.ceil(len(starts) / room)
    ideal = min(max(starts[len(starts) * (count // 2) // count], 1), len(text) - 1)
    reach = len(text) // count // 3
    cut = ideal
    for pattern in _BREAKS:
        nearby = [match.end() for match in pattern.finditer(text, max(ideal - reach, 0), ideal + reach)]
        if nearby := [position for position in nearby if position < len(text)]:
            cut = min(nearby, key=lambda position: abs(position - ideal))
            break
    # Each side is measured again, because a piece may tokenize differently on its own.
    return [window for side in (text[:cut], text[cut:]) if side.strip() for window in _windows(encoder, side, room)]


def _encode(model: str, texts: Sequence[str], prefix: str) -> NDArray[np.float32]:
    with use_model(model, _load_embedder) as encoder:
        if not texts:
            return np.empty((0, encoder.get_embedding_dimension() or 0), np.float32)
        return _by_length(encoder, partial(encoder.encode, prompt=prefix, normalize_embeddings=True), texts)


def _by_length(
    encoder: "SentenceTransformer | CrossEncoder", run: Callable[..., Any], items: Sequence[str | tuple[str, str]]
) -> NDArray[np.float32]:
    """`run` over batches with almost no padding. Left alone it sorts by characters, which say little about tokens."""
    lengths = [len(tokens) for tokens in encoder.tokenizer(list(items), truncation=True)["input_ids"]]
    order = sorted(range(len(items)), key=lengths.__getitem__, reverse=True)
    room = _CPU_BATCH_TOKENS if encoder.device.type == "cpu" else _BATCH_TOKENS
    rows: list[Any] = []
    while (done := len(rows)) < len(order):
        size = max(room // max(lengths[order[done]], 1), 1)
        batch = [items[index] for index in order[done : done + size]]
        rows.extend(run(batch, batch_size=size, show_progress_bar=False))
    return np.asarray(rows, np.float32)[np.argsort(order)]


def _load_embedder(folder: str) -> "SentenceTransformer":
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(folder, local_files_only=True, trust_remote_code=False)


def _load_cross_encoder(folder: str) -> "CrossEncoder":
    import torch
    from sentence_transformers import CrossEncoder
    from transformers import AutoConfig

    # Any encoder would load, with a random scoring head.
    architectures = AutoConfig.from_pretrained(folder, trust_remote_code=False).architectures or []
    if not any(name.endswith(("ForSequenceClassification", "ForCausalLM")) for name in architectures):
        raise ValueError("it is not a cross-encoder")
    encoder: CrossEncoder = CrossEncoder(
        folder, local_files_only=True, trust_remote_code=False, activation_fn=torch.nn.Identity()
    )
    return encoder

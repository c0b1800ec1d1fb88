"""What the two pinned models make of a pair of texts."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from tenbin.config import DEFAULT_EMBEDDING, DEFAULT_RERANKER
from tenbin.models.encoders import embed, relevance


class Probe(NamedTuple):
    kind: Literal["similarity", "relevance"]  # the embeddings' cosine, or the cross-encoder's logit
    first: str
    second: str


Readings = Mapping[Probe, float]


def measure(probes: Iterable[Probe]) -> Readings:
    """A model is loaded only if some probe needs it."""
    distinct = dict.fromkeys(probes)
    readings: dict[Probe, float] = {}
    if alike := [probe for probe in distinct if probe.kind == "similarity"]:
        texts = list(dict.fromkeys(text for probe in alike for text in (probe.first, probe.second)))
        vectors = dict(zip(texts, embed(DEFAULT_EMBEDDING, texts), strict=True))
        readings |= {probe: vectors[probe.first] @ vectors[probe.second] for probe in alike}
    if ranked := [probe for probe in distinct if probe.kind == "relevance"]:
        logits = relevance(DEFAULT_RERANKER, [(probe.first, probe.second) for probe in ranked])
        readings |= zip(ranked, logits, strict=True)
    # The last digits depend on how a batch was padded.
    return {probe: round(float(value), 2) for probe, value in readings.items()}

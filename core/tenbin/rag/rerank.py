"""Cross-encoder scores, each computed once, and reranking by them."""

import threading
from collections import OrderedDict
from collections.abc import Sequence

from tenbin.digest import digest
from tenbin.models.encoders import relevance
from tenbin.models.hub import model_identity
from tenbin.rag.chunk import chunk_document, searchable
from tenbin.records import Document, Passage, Progress, no_progress
from tenbin.text import language_of

RERANK_DEPTH = 20
_REMEMBERED = 200_000  # pairs, about 40 MB
_PAIRS_AT_ONCE = 256
_READ_WHOLE = {"en": 1500, "ja": 600}  # characters that fit 512 tokens beside a question

_scores: OrderedDict[str, float] = OrderedDict()
_turn = threading.Lock()


def score_texts(
    model: str, asks: Sequence[tuple[str, Sequence[str]]], progress: Progress = no_progress
) -> list[list[float]]:
    """For each query, the logit of each of its texts."""
    identity = model_identity(model)
    keyed = [[(digest(identity, query, text), (query, text)) for text in texts] for query, texts in asks]
    with _turn:
        pairs = {key: pair for ask in keyed for key, pair in ask if key not in _scores}
        new = sorted(pairs, key=lambda key: -sum(map(len, pairs[key])))
        for done in range(0, len(new), _PAIRS_AT_ONCE):
            progress("Reranking", done, len(new))
            batch = new[done : done + _PAIRS_AT_ONCE]
            _scores.update(zip(batch, relevance(model, [pairs[key] for key in batch]).tolist(), strict=True))
        if new:
            progress("Reranking", len(new), len(new))
        scores = [[_scores[key] for key, _ in ask] for ask in keyed]
        while len(_scores) > _REMEMBERED:
            _scores.popitem(last=False)
    return scores


def rerank(
    model: str, queries: Sequence[str], rankings: Sequence[Sequence[Passage]], progress: Progress
) -> list[list[Passage]]:
    """Each ranking with its first RERANK_DEPTH passages in the model's order. A long one counts by its best part."""
    parts = [[_parts(passage) for passage in ranking[:RERANK_DEPTH]] for ranking in rankings]
    asks = [(query, [text for texts in head for text in texts]) for query, head in zip(queries, parts, strict=True)]
    reranked = []
    for ranking, head, scores in zip(rankings, parts, score_texts(model, asks, progress), strict=True):
        remaining = iter(scores)
        highest = [max(next(remaining) for _ in texts) for texts in head]
        order = sorted(range(len(head)), key=highest.__getitem__, reverse=True)
        reranked.append([*(ranking[place] for place in order), *ranking[RERANK_DEPTH:]])
    return reranked


def _parts(passage: Passage) -> list[str]:
    size = _READ_WHOLE[language_of(passage.text)]
    if len(passage.text) <= size:
        return [searchable(passage)]
    chunks = chunk_document(Document(path="", text=passage.text), size, 0.1) or [passage]
    return [searchable(Passage(text=chunk.text, heading=passage.heading + chunk.heading)) for chunk in chunks]

"""Metrics that compare the meaning of the answer with that of the reference, through a model's vectors."""

import asyncio
import string
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from tenbin.config import DEFAULT_EMBEDDING, Config
from tenbin.digest import digest
from tenbin.metrics.base import Case, Metric
from tenbin.metrics.library.entry import LOCAL_MODEL, Choice, Entry, Extra, best_reference
from tenbin.metrics.library.lexical import Measure
from tenbin.metrics.library.local import LocalModel, as_shown, local_metric
from tenbin.metrics.library.words import has_cjk
from tenbin.models.address import is_remote
from tenbin.models.encoders import LocalEmbedder
from tenbin.models.gateway import Gateway
from tenbin.models.remote_embedder import RemoteEmbedder
from tenbin.models.token_vectors import TokenVectors, token_vectors
from tenbin.records import Score

MULTILINGUAL_BERT = "google-bert/bert-base-multilingual-cased"
# The layers that BERTScore's authors found best on WMT16 (Zhang et al. 2020).
_BEST_LAYERS = {
    "bert-base-multilingual-cased": 9,
    "bert-base-uncased": 9,
    "distilbert-base-multilingual-cased": 5,
    "distilbert-base-uncased": 5,
    "roberta-base": 10,
    "roberta-large": 17,
    "xlm-roberta-base": 9,
    "xlm-roberta-large": 17,
}
_SHOWS = ["reference", "answer"]
_EMPTY = Score(value=0, reason="The answer is empty.")


class Embedding(Config):
    embedding: str = Field(DEFAULT_EMBEDDING, min_length=1)


class Encoder(Config):
    scorer: LocalModel = MULTILINGUAL_BERT


class BertScore(Encoder):
    layer: int | None = Field(None, ge=0)  # None: the best known for the model, or else its last
    measure: Measure = "f1"


def bertscore(answer: TokenVectors, reference: TokenVectors, measure: Measure) -> float:
    """Each token matched with its nearest on the other side; no IDF weights, no rescaling (Zhang et al. 2020)."""
    cosines = answer.vectors @ reference.vectors.T
    precision = float(cosines.max(axis=1)[~answer.added].mean())
    recall = float(cosines.max(axis=0)[~reference.added].mean())
    f1 = 2 * precision * recall / (precision + recall) if min(precision, recall) > 0 else 0
    return min(max({"precision": precision, "recall": recall, "f1": f1}[measure], 0), 1)


def moverscore(answer: TokenVectors, reference: TokenVectors) -> float:
    """One minus the earth mover's distance between the words, weighted equally (Zhao et al. 2019, version 2)."""
    import ot

    cosines = _whole_words(answer) @ _whole_words(reference).T
    return 1 - float(ot.emd2([], [], np.sqrt(np.maximum(2 - 2 * cosines.astype(float), 0)), numItermax=10**7))


def _whole_words(text: TokenVectors) -> NDArray[np.float32]:
    """A word's first piece stands for it. Japanese has no spaces, so there a later piece may be another word."""
    pieces = [token.startswith("##") and not has_cjk(token) for token in text.tokens]
    return np.delete(text.vectors, np.array(pieces) | np.isin(text.tokens, list(string.punctuation)), axis=0)


def _cosines(case: Case, windows: Sequence[Sequence[str]], rows: NDArray[np.float32]) -> Score:
    """A text's vector is the mean of its windows', weighted by their lengths. The answer comes first."""
    parts = np.split(rows, np.cumsum([len(text) for text in windows])[:-1])
    means = np.array([[len(piece) for piece in text] @ part for text, part in zip(windows, parts, strict=True)])
    units = means / np.maximum(np.linalg.norm(means, axis=1, keepdims=True), 1e-12)
    return best_reference(case, (units[1:] @ units[0]).round(6).clip(-1, 1).tolist())


def _make_similarity(choice: Choice[Embedding]) -> Metric:
    model = choice.options.embedding

    def locally(case: Case) -> Score:
        if not case.answer:
            return _EMPTY
        embedder = LocalEmbedder(model)
        windows = [embedder.windows(text) for text in (case.answer, *case.question.reference)]
        return _cosines(case, windows, embedder.embed([piece for text in windows for piece in text], query=True))

    async def remotely(whole: Case, gateway: Gateway) -> Score:
        case = as_shown(whole, _SHOWS)
        if not case.answer:
            return _EMPTY
        embedder = RemoteEmbedder(model, gateway, asyncio.get_running_loop())
        windows = [embedder.windows(text) for text in (case.answer, *case.question.reference)]

        async def paid() -> str:
            rows = await embedder.unit_rows([piece for text in windows for piece in text])
            return _cosines(case, windows, rows).model_dump_json()

        return Score.model_validate_json(await gateway.memory.once(digest(choice.name, embedder.identity, case), paid))

    if is_remote(model):
        return choice.metric(remotely, _SHOWS, models=(model,))
    return local_metric(choice, model, _SHOWS, locally)


def _by_tokens(
    model: str, layer: int | None, compare: Callable[[TokenVectors, TokenVectors], float]
) -> Callable[[Case], Score]:
    def score(case: Case) -> Score:
        answer = token_vectors(model, case.answer or "", layer)
        if answer.added.all():
            return _EMPTY
        references = (token_vectors(model, text, layer) for text in case.question.reference)
        return best_reference(case, (0 if each.added.all() else round(compare(answer, each), 6) for each in references))

    return score


def _make_bertscore(choice: Choice[BertScore]) -> Metric:
    model, measure = choice.options.scorer, choice.options.measure
    layer = _BEST_LAYERS.get(model.rpartition("/")[2]) if choice.options.layer is None else choice.options.layer
    score = _by_tokens(model, layer, lambda answer, reference: bertscore(answer, reference, measure))
    return local_metric(choice, model, _SHOWS, score, layer=layer)


def _make_moverscore(choice: Choice[Encoder]) -> Metric:
    model = choice.options.scorer
    return local_metric(choice, model, _SHOWS, _by_tokens(model, None, moverscore))


ENTRIES = {
    "embedding_similarity": Entry(
        "The cosine between the embeddings of the answer and the reference.",
        "model",
        ("answer", "reference"),
        _make_similarity,
        pass_mark=0.7,
        low=-1,
        cost="Free with a local model, or one embedding call a row.",
        options=Embedding,
    ),
    "bertscore": Entry(
        "How near each token is to one in the other text, by an encoder's vectors.",
        "model",
        ("answer", "reference"),
        _make_bertscore,
        pass_mark=0.8,
        cost=LOCAL_MODEL,
        options=BertScore,
    ),
    "moverscore": Entry(
        "How little the answer's words must move in meaning to become the reference's.",
        "model",
        ("answer", "reference"),
        _make_moverscore,
        pass_mark=0.3,
        low=-1,
        cost=LOCAL_MODEL,
        options=Encoder,
        extra=Extra("metrics", "ot"),
    ),
}

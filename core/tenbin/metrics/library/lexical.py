"""Metrics that compare the words of the answer with those of the reference."""

import asyncio
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from functools import cache, partial
from types import SimpleNamespace
from typing import TYPE_CHECKING, Literal

from rapidfuzz.distance import LCSseq, Levenshtein

from tenbin.config import Config
from tenbin.metrics.base import Case, Metric
from tenbin.metrics.library.entry import Choice, Entry, Extra, best_reference
from tenbin.metrics.library.words import TOKENIZER, one_width, rouge_words, spaced, squad_words
from tenbin.models.gateway import Gateway
from tenbin.records import Score

if TYPE_CHECKING:
    from sacrebleu import BLEU

Measure = Literal["f1", "precision", "recall"]
_SHOWS = ["reference", "answer"]


class Overlap(Config):
    measure: Measure = "f1"


def exact_match(answer: str, reference: str) -> float:
    given, wanted = squad_words(answer, reference)
    return float(given == wanted)


def token_f1(answer: str, reference: str, measure: Measure = "f1") -> float:
    """As in the SQuAD 2.0 evaluation script (Rajpurkar et al. 2018)."""
    given, wanted = squad_words(answer, reference)
    return _overlap(given, wanted, measure) if given and wanted else float(given == wanted)


def bleu(answer: str, references: Sequence[str]) -> float:
    """sacrebleu's sentence BLEU, divided by 100. It is defined on all the references at once (Papineni et al. 2002)."""
    return min(_sentence_bleu().sentence_score(spaced(answer), list(map(spaced, references))).score / 100, 1)


def rouge_n(n: int, answer: str, reference: str, measure: Measure = "f1") -> float:
    """Shared runs of n words (Lin 2004)."""
    given, wanted = (
        [tuple(words[start : start + n]) for start in range(len(words) - n + 1)]
        for words in map(rouge_words, (answer, reference))
    )
    return _overlap(given, wanted, measure)


def rouge_l(answer: str, reference: str, measure: Measure = "f1") -> float:
    """The longest common subsequence of words (Lin 2004)."""
    given, wanted = rouge_words(answer), rouge_words(reference)
    return _share(LCSseq.similarity(given, wanted), len(given), len(wanted), measure)


def levenshtein(answer: str, reference: str) -> float:
    return Levenshtein.normalized_similarity(one_width(answer).strip(), one_width(reference).strip())


def meteor(answer: str, reference: str) -> float:
    """NLTK's METEOR with its exact and stem stages. The synonym stage would need WordNet, a download."""
    from nltk.translate.meteor_score import single_meteor_score

    no_synonyms = SimpleNamespace(synsets=lambda word: [])
    return float(single_meteor_score(rouge_words(reference), rouge_words(answer), wordnet=no_synonyms))


@cache
def _sentence_bleu() -> "BLEU":
    from sacrebleu import BLEU

    return BLEU(tokenize="13a", smooth_method="exp", effective_order=True)


def _overlap(given: Sequence[Hashable], wanted: Sequence[Hashable], measure: Measure) -> float:
    return _share((Counter(given) & Counter(wanted)).total(), len(given), len(wanted), measure)


def _share(shared: int, given: int, wanted: int, measure: Measure) -> float:
    return shared and shared / {"precision": given, "recall": wanted, "f1": (given + wanted) / 2}[measure]


def _score(compare: Callable[[str, str], float], case: Case) -> Score:
    return best_reference(case, (compare(case.answer or "", reference) for reference in case.question.reference))


def _make(compare: Callable[..., float], choice: Choice[Config]) -> Metric:
    return choice.formula(partial(_score, partial(compare, **dict(choice.options))), _SHOWS, tokenizer=TOKENIZER)


def _make_bleu(choice: Choice[Config]) -> Metric:
    def score(case: Case) -> Score:
        return Score(value=bleu(case.answer or "", case.question.reference))

    return choice.formula(score, _SHOWS, tokenizer=TOKENIZER, references="together")


def _make_meteor(choice: Choice[Config]) -> Metric:
    async def score(case: Case, gateway: Gateway) -> Score:
        # NLTK takes seconds to import, during which the run's calls must go on.
        return await asyncio.to_thread(_score, meteor, case)

    return choice.metric(score, _SHOWS, tokenizer=TOKENIZER, stages=["exact", "stem"])


def _entry(summary: str, compare: Callable[..., float], pass_mark: float, options: type[Config] = Config) -> Entry:
    return Entry(summary, "lexical", ("answer", "reference"), partial(_make, compare), pass_mark, options=options)


ENTRIES = {
    "exact_match": _entry("Is the answer the reference, apart from case, width and punctuation?", exact_match, 1),
    "f1": _entry("The words that the answer and the reference share, as in SQuAD.", token_f1, 0.5, Overlap),
    "bleu": Entry(
        "Shared runs of up to four words, with a penalty for short answers.",
        "lexical",
        ("answer", "reference"),
        _make_bleu,
        pass_mark=0.3,
    ),
    "rouge_1": _entry("Shared words, as in ROUGE.", partial(rouge_n, 1), 0.5, Overlap),
    "rouge_2": _entry("Shared pairs of neighbouring words.", partial(rouge_n, 2), 0.3, Overlap),
    "rouge_l": _entry("The longest sequence of words that both texts have in order.", rouge_l, 0.5, Overlap),
    "levenshtein": _entry("One minus the share of characters that must be edited.", levenshtein, 0.5),
    "meteor": Entry(
        "Shared words and stems, with a penalty for another order.",
        "lexical",
        ("answer", "reference"),
        _make_meteor,
        pass_mark=0.4,
        extra=Extra("metrics", "nltk"),
    ),
}

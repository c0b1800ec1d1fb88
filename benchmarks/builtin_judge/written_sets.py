"""Sets whose labels are not from people: written by a model, or true by construction."""

import json
import random
from collections.abc import Iterator
from pathlib import Path

import yaml

from benchmarks.builtin_judge.public_sets import Example, correctness_case
from tenbin.metrics.base import Case
from tenbin.rag.sentences import split_sentences
from tenbin.rag.tokenize import tokenize
from tenbin.records import Passage, Question
from tenbin.text import fold

SQUAD_QUESTIONS = 300


def model_labelled(name: str) -> list[Example]:
    examples = []
    for entry in yaml.safe_load((Path(__file__).parent / "cases" / f"{name}.yaml").read_bytes()):
        reference = entry.get("reference", [])
        references = [reference] if isinstance(reference, str) else reference
        for side in ("right", "wrong"):
            for kind, answer in (pair for item in entry[side] for pair in item.items()):
                case = correctness_case(entry["question"], references, answer)
                examples.append(Example(case, side == "right", entry["question"], kind))
    return examples


def _squad(folder: Path) -> list[tuple[dict, dict, dict]]:
    """A fixed sample of (article, paragraph, question)."""
    (path,) = folder.glob("*.json")
    articles = json.loads(path.read_bytes())["data"]
    rows = [(article, part, asked) for article in articles for part in article["paragraphs"] for asked in part["qas"]]
    return random.Random(0).sample(rows, SQUAD_QUESTIONS)


def _spans(asked: dict) -> list[str]:
    return list(dict.fromkeys(answer["text"] for answer in asked["answers"]))


def _text(paragraph: dict) -> str:
    return paragraph["context"].split(" [SEP] ")[-1]


def _holds(text: str, spans: list[str]) -> bool:
    return any(fold(span) in fold(text) for span in spans)


def constructed_answers(folder: Path) -> list[Example]:
    """Answers to SQuAD-style questions, right or wrong by the way in which each is made."""
    return [
        Example(correctness_case(asked["question"], [reference], answer), label, asked["id"], kind)
        for _, paragraph, asked in _squad(folder)
        for kind, label, reference, answer in _answers(paragraph, asked)
    ]


def _answers(paragraph: dict, asked: dict) -> Iterator[tuple[str, bool, str, str]]:
    gold, *other_spans = spans = _spans(asked)
    sentences = split_sentences(_text(paragraph))
    words = set(tokenize(asked["question"]))
    by_nearness = sorted(sentences, key=lambda sentence: -len(words.intersection(tokenize(sentence))))
    holding = next((sentence for sentence in by_nearness if gold in sentence), None)
    decoy = next((sentence for sentence in by_nearness if not _holds(sentence, spans)), None)
    neighbours = (span for other in paragraph["qas"] for span in _spans(other))
    wrong = next((span for span in neighbours if not _holds(span, spans) and not _holds(gold, [span])), None)
    if other_spans:
        yield "another annotator's span", True, gold, other_spans[0]
    if holding:
        yield "the sentence with the answer", True, gold, holding
        yield "the span, against its sentence", True, holding, gold
    if decoy:
        yield "the nearest other sentence", False, gold, decoy
    if wrong:
        yield "another question's answer", False, gold, wrong
    if holding and wrong and wrong not in holding:
        yield "the sentence with the answer replaced", False, holding, holding.replace(gold, wrong)


def constructed_retrievals(folder: Path) -> list[Example]:
    """The question's own paragraph beside the article's nearest other one, against the nearest two others."""
    examples = []
    for article, paragraph, asked in _squad(folder)[: SQUAD_QUESTIONS // 2]:
        words = set(tokenize(asked["question"] + " " + _spans(asked)[0]))
        others = [_text(other) for other in article["paragraphs"] if other is not paragraph]
        others.sort(key=lambda text: -len(words.intersection(tokenize(text))))
        question = Question(id="", question=asked["question"], reference=tuple(_spans(asked)))
        for label, texts in ((True, [*others[:1], _text(paragraph)]), (False, others[:2])):
            contexts = tuple(Passage(text=text) for text in texts)
            examples.append(Example(Case(question=question, contexts=contexts), label, asked["id"]))
    return examples

"""A local model of natural language inference."""

from collections.abc import Sequence
from itertools import product

from tenbin.errors import ModelError
from tenbin.models.hub import use_model
from tenbin.models.pretrained import Pretrained, load_pretrained

_BATCH = 8
_OVERLAP = 64  # tokens, so that a sentence on the edge of one window is whole in the next


def entailment(model: str, premises: Sequence[str], claims: Sequence[str]) -> list[float]:
    """For each claim, the highest probability that some premise entails it. Long premises are read in windows."""
    import torch

    best = [0.0] * len(claims)
    if not premises or not claims:
        return best
    with use_model(model, _load) as classifier:
        tokenizer, network = classifier.tokenizer, classifier.network
        room = classifier.limit * 3 // 4
        if (longest := max(map(len, tokenizer(list(claims))["input_ids"]))) > room:
            raise ModelError("A sentence has {count} tokens, and the limit is {limit}.", count=longest, limit=room)
        firsts, seconds = map(list, zip(*product(premises, claims), strict=True))
        windows = tokenizer(
            firsts,
            seconds,
            truncation="only_first",
            max_length=classifier.limit,
            stride=min(_OVERLAP, classifier.limit // 8),
            return_overflowing_tokens=True,
        )
        pairs = windows.pop("overflow_to_sample_mapping")
        label = _entailment_label(network.config.label2id)
        by_length = sorted(range(len(pairs)), key=lambda row: len(windows["input_ids"][row]))
        for start in range(0, len(by_length), _BATCH):
            rows = by_length[start : start + _BATCH]
            batch = tokenizer.pad({key: [windows[key][row] for row in rows] for key in windows}, return_tensors="pt")
            with torch.inference_mode():
                chances = network(**batch.to(network.device)).logits.softmax(-1)[:, label].tolist()
            for row, chance in zip(rows, chances, strict=True):
                claim = pairs[row] % len(claims)
                best[claim] = max(best[claim], chance)
    return best


def _entailment_label(labels: dict[str, int]) -> int:
    for name, index in labels.items():
        if name.casefold().startswith("entail"):
            return int(index)
    raise ValueError("it has no label named entailment")


def _load(folder: str) -> Pretrained:
    from transformers import AutoModelForSequenceClassification

    classifier = load_pretrained(AutoModelForSequenceClassification, folder)
    _entailment_label(classifier.network.config.label2id or {})
    return classifier

"""A Transformers encoder with its tokenizer."""

from dataclasses import dataclass
from typing import Any

_LONGEST_WINDOW = 512  # few encoders were trained on more, and some tokenizers state no limit


@dataclass(frozen=True)
class Pretrained:
    network: Any
    tokenizer: Any
    limit: int  # tokens


def load_pretrained(kind: Any, folder: str, **tokenizer_options: bool) -> Pretrained:
    """`kind` is one of Transformers' Auto classes."""
    import torch
    from transformers import AutoTokenizer

    options: dict[str, Any] = {"local_files_only": True, "trust_remote_code": False}
    tokenizer = AutoTokenizer.from_pretrained(folder, **options, **tokenizer_options)
    network = kind.from_pretrained(folder, dtype=torch.float32, **options)
    device = torch.accelerator.current_accelerator(check_available=True)
    return Pretrained(network.to(device or "cpu"), tokenizer, min(tokenizer.model_max_length, _LONGEST_WINDOW))

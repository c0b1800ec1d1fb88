"""A local encoder's vector for each token of a text."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tenbin.errors import ModelError, SetupError
from tenbin.models.hub import use_model
from tenbin.models.pretrained import Pretrained, load_pretrained

# Comparing two texts token by token takes the product of their lengths.
MOST_TOKENS = 4096


@dataclass(frozen=True)
class TokenVectors:
    tokens: list[str]
    vectors: NDArray[np.float32]  # unit rows
    added: NDArray[np.bool_]  # the tokenizer's own marks, such as [CLS]


def token_vectors(model: str, text: str, layer: int | None) -> TokenVectors:
    """From that layer, or the last. A text longer than the model reads is taken in consecutive windows."""
    import torch

    with use_model(model, _load) as encoder:
        depth = encoder.network.config.num_hidden_layers
        if layer is not None and layer > depth:
            raise SetupError("'{name}' has {count} layers. Set `layer` to one of them.", name=model, count=depth)
        windows = encoder.tokenizer(
            text,
            truncation=True,
            max_length=encoder.limit,
            return_overflowing_tokens=True,
            return_special_tokens_mask=True,
        )
        ids = [token for window in windows["input_ids"] for token in window]
        if len(ids) > MOST_TOKENS:
            raise ModelError(
                "The text has {count} tokens, and the limit is {limit}.", count=len(ids), limit=MOST_TOKENS
            )
        with torch.inference_mode():
            states = [
                encoder.network(
                    input_ids=torch.tensor([window], device=encoder.network.device), output_hidden_states=True
                ).hidden_states[-1 if layer is None else layer][0]
                for window in windows["input_ids"]
            ]
        return TokenVectors(
            encoder.tokenizer.convert_ids_to_tokens(ids),
            torch.nn.functional.normalize(torch.cat(states)).cpu().numpy(),
            np.concatenate(windows["special_tokens_mask"]).astype(bool),
        )


def _load(folder: str) -> Pretrained:
    from transformers import AutoModel

    # Byte-level tokenizers would otherwise give a word another token at the start of a text.
    return load_pretrained(AutoModel, folder, add_prefix_space=True)

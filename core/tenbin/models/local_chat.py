"""Chat with a model on this machine, in batches."""

import json
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from tenbin.digest import digest
from tenbin.errors import ModelError
from tenbin.models.chat import Reply, Request
from tenbin.models.hub import use_model
from tenbin.records import Usage

DEFAULT_MAX_TOKENS = 256
_BATCH_ROWS = 8
_BATCH_TOKENS = 4096  # attention's memory grows with the square of the length
_MOST_UNREADABLE = 0.2  # the share of a prompt's characters that may be outside the vocabulary


@dataclass(frozen=True)
class _Model:
    network: Any
    tokenizer: Any
    seq2seq: bool
    limit: int  # tokens: of the prompt for seq2seq, of prompt and reply together otherwise
    stops: list[int]


@dataclass(frozen=True)
class _Row:
    position: int
    request: Request
    prompt: list[int]
    room: int  # for the reply, in tokens


def generate(requests: Sequence[Request]) -> list[Reply | ModelError]:
    """A reply to each request, all of which name one model. A row's reply does not depend on its neighbours."""
    if not requests:
        return []
    results: dict[int, Reply | ModelError] = {}
    with use_model(requests[0].model, _load) as model:
        rows = []
        for position, request in enumerate(requests):
            try:
                rows.append(_row(model, position, request))
            except ModelError as error:
                results[position] = error
        for batch in _batches(rows):
            results |= zip([row.position for row in batch], _complete(model, batch), strict=True)
    return [results[position] for position in range(len(requests))]


def mean_log_probability(request: Request, text: str) -> float:
    """How likely the model is to reply with the text, for each of its tokens."""
    import torch

    with use_model(request.model, _load) as model, torch.inference_mode():
        # An encoder-decoder was trained to end each reply with its end mark.
        reply = model.tokenizer(text, add_special_tokens=model.seq2seq)["input_ids"]
        row = _row(model, 0, request.model_copy(update={"max_tokens": len(reply)}))
        if row.room < len(reply):
            raise ModelError("The text has {count} tokens, and the limit is {limit}.", count=len(reply), limit=row.room)
        prompt, target = (torch.tensor([ids], device=model.network.device) for ids in (row.prompt, reply))
        if model.seq2seq:
            logits = model.network(input_ids=prompt, labels=target).logits
        else:
            logits = model.network(input_ids=torch.cat([prompt, target], 1), logits_to_keep=len(reply) + 1).logits
            logits = logits[:, -len(reply) - 1 : -1]
        return -float(torch.nn.functional.cross_entropy(logits[0].float(), target[0]))


def _load(folder: str) -> _Model:
    import torch
    from transformers import AutoConfig, AutoModelForCausalLM, AutoModelForSeq2SeqLM, AutoTokenizer

    options: dict[str, Any] = {"local_files_only": True, "trust_remote_code": False}
    config = AutoConfig.from_pretrained(folder, **options)
    tokenizer = AutoTokenizer.from_pretrained(folder, **options)
    kind: Any = AutoModelForSeq2SeqLM if config.is_encoder_decoder else AutoModelForCausalLM
    device = torch.accelerator.current_accelerator(check_available=True)
    # Most CPUs only emulate half precision, many times slower.
    network, report = kind.from_pretrained(
        folder, dtype="auto" if device else torch.float32, output_loading_info=True, **options
    )
    if report["missing_keys"]:
        raise ValueError("it has no weights for writing text")
    limit = getattr(config.get_text_config(), "max_position_embeddings", None) or tokenizer.model_max_length
    declared = network.generation_config.eos_token_id
    stops = {tokenizer.eos_token_id, *(declared if isinstance(declared, list) else [declared])} - {None}
    return _Model(network.to(device or "cpu"), tokenizer, config.is_encoder_decoder, limit, sorted(stops))


def _row(model: _Model, position: int, request: Request) -> _Row:
    text = _prompt(model, request)
    # A chat template writes its own special tokens.
    tokens = model.tokenizer(text, add_special_tokens=not model.tokenizer.chat_template, return_offsets_mapping=True)
    prompt = tokens["input_ids"]
    limit = model.limit if model.seq2seq else model.limit - 1
    if not prompt:
        raise ModelError("The prompt is empty.")
    if len(prompt) > limit:
        raise ModelError(
            "The prompt has {count} tokens, and {model} reads at most {limit}. Lower context_chars or top_k, or "
            "shorten the prompt.",
            count=len(prompt),
            model=request.model,
            limit=limit,
        )
    unknown = model.tokenizer.unk_token_id
    spans = zip(prompt, tokens["offset_mapping"], strict=True)
    unread = sum(end - start for token, (start, end) in spans if token == unknown and token not in model.stops)
    if unread > _MOST_UNREADABLE * len(text):
        raise ModelError(
            "{model} cannot read many of this prompt's characters. Choose a model for its language.",
            model=request.model,
        )
    room = model.limit if model.seq2seq else model.limit - len(prompt)
    return _Row(position, request, prompt, min(request.max_tokens or DEFAULT_MAX_TOKENS, room))


def _prompt(model: _Model, request: Request) -> str:
    from jinja2 import TemplateError

    if not all(isinstance(message["content"], str) for message in request.messages):
        raise ModelError("{model} reads only text.", model=request.model)
    messages = [{"role": str(message["role"]), "content": str(message["content"])} for message in request.messages]
    if request.json_schema:
        messages[-1]["content"] += f"\n\nReply in JSON of this schema: {json.dumps(request.json_schema)}"
    if model.tokenizer.chat_template:
        try:
            return str(model.tokenizer.apply_chat_template(messages, tokenize=False, add_generation_prompt=True))
        except TemplateError as error:
            raise ModelError("{model} refuses this conversation: {cause}", model=request.model, cause=error) from None
    if all(message["role"] != "assistant" for message in messages):
        return "\n\n".join(message["content"] for message in messages)
    return "".join(f"{message['role'].title()}: {message['content']}\n" for message in messages) + "Assistant:"


def _batches(rows: list[_Row]) -> Iterator[list[_Row]]:
    """Rows of like length, so that little is padding."""
    ordered = sorted(rows, key=lambda row: (row.room, len(row.prompt)))
    for _, group in groupby(ordered, key=lambda row: row.room):
        batch: list[_Row] = []
        for row in group:
            if batch and (len(batch) == _BATCH_ROWS or (len(batch) + 1) * len(row.prompt) > _BATCH_TOKENS):
                yield batch
                batch = []
            batch.append(row)
        yield batch


def _complete(model: _Model, batch: list[_Row]) -> Iterator[Reply]:
    import torch
    from transformers import LogitsProcessorList

    started = time.perf_counter()
    width = max(len(row.prompt) for row in batch)
    pad = model.tokenizer.pad_token_id or 0
    prompts = torch.full((len(batch), width), pad)
    mask = torch.zeros_like(prompts)
    for index, row in enumerate(batch):
        # A causal model continues from the last position, so its padding goes first.
        place = slice(len(row.prompt)) if model.seq2seq else slice(width - len(row.prompt), None)
        prompts[index, place] = torch.tensor(row.prompt)
        mask[index, place] = 1
    with torch.inference_mode():
        output = model.network.generate(
            input_ids=prompts.to(model.network.device),
            attention_mask=mask.to(model.network.device),
            max_new_tokens=batch[0].room,
            do_sample=False,
            num_beams=1,
            repetition_penalty=1.0,  # it would count a row's padding as said
            pad_token_id=pad,
            eos_token_id=model.stops,
            logits_processor=LogitsProcessorList([_Sampler(model, batch)]),
        )
    latency = (time.perf_counter() - started) / len(batch)
    for row, written in zip(batch, output[:, 1 if model.seq2seq else width :].tolist(), strict=True):
        end = next((index for index, token in enumerate(written) if token in model.stops), None)
        count = len(written) if end is None else end + 1
        yield Reply(
            text=model.tokenizer.decode(written[:end], skip_special_tokens=True).strip(),
            cut_off=end is None,
            usage=Usage(input_tokens=len(row.prompt), output_tokens=count, latency=latency, cost=0),
            adaptations=("json_schema given in the prompt",) if row.request.json_schema else (),
        )


class _Sampler:
    """Makes greedy decoding sample, each row from its own random stream (the Gumbel-max trick)."""

    def __init__(self, model: _Model, batch: list[_Row]) -> None:
        import torch

        defaults = model.network.generation_config
        own_temperature = (defaults.temperature or 1) if defaults.do_sample else 0
        self._streams = []
        for index, row in enumerate(batch):
            request = row.request
            if temperature := own_temperature if request.temperature is None else request.temperature:
                seed = int(digest(row.prompt, request.seed, request.sample)[:15], 16)
                self._streams.append((index, temperature, torch.Generator().manual_seed(seed)))

    def __call__(self, written: Any, scores: Any) -> Any:
        import torch

        for index, temperature, stream in self._streams:
            noise = -torch.empty(scores.shape[1]).exponential_(generator=stream).log()
            scores[index] += temperature * noise.to(scores.device)
        return scores

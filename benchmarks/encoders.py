"""Ways to run the default embedder and reranker on the CPU, against plain sentence-transformers.

    python -m benchmarks.encoders DATA

Each way embeds 300 paragraphs of JSQuAD and XQuAD and their questions, and reranks three paragraphs for 60 questions.
The ONNX rows need the package `onnx`.
"""

import argparse
import copy
import importlib.util
import random
import tempfile
import time
import warnings
from pathlib import Path

import numpy as np
import torch
from sentence_transformers import CrossEncoder, SentenceTransformer

from benchmarks.retrieval import SETS, read_squad
from tenbin.config import DEFAULT_EMBEDDING, DEFAULT_RERANKER
from tenbin.models import encoders


def sample(data):
    """Paragraphs, and a question for each, from the two sets alike. Neighbours share an article."""
    paragraphs, questions = [], []
    for name, (file, _) in SETS.items():
        documents, asked = read_squad(data / name / file)
        first = {question.source[0]: question.question for question in asked}
        paragraphs += [document.text for document in documents[:150]]
        questions += [first[document.path] for document in documents[:150]]
    return paragraphs, questions


def with_onnx(model, folder, *, int8):
    """A copy of the model whose transformer runs in ONNX Runtime."""
    import onnxruntime
    from onnxruntime.quantization import quantize_dynamic

    model = copy.deepcopy(model)
    network = next(module for module in model.modules() if hasattr(module, "embeddings"))
    original, path = network.forward, Path(folder) / "model.onnx"
    network.forward = lambda ids, mask: original(input_ids=ids, attention_mask=mask).last_hidden_state
    example = (torch.full((2, 8), 5), torch.tensor([[1] * 8, [1] * 6 + [0] * 2]))
    axes = {name: {0: "batch", 1: "tokens"} for name in ("ids", "mask")}
    network.set_attn_implementation("eager")
    torch.onnx.export(network, example, path, input_names=list(axes), dynamic_axes=axes, dynamo=False)
    if int8:
        quantize_dynamic(path, path, op_types_to_quantize=["MatMul"], per_channel=True, reduce_range=True)
    session = onnxruntime.InferenceSession(path)

    def forward(input_ids=None, attention_mask=None, **_):
        from transformers.modeling_outputs import BaseModelOutputWithPoolingAndCrossAttentions as Output

        (states,) = session.run(None, {"ids": input_ids.numpy(), "mask": attention_mask.numpy()})
        return Output(last_hidden_state=torch.from_numpy(states))

    network.forward = forward
    return model


def ways(model, call, tenbin, *, bfloat16):
    yield "plain", lambda items: call(model, items, 32)
    yield "Tenbin", tenbin
    if bfloat16:
        half = copy.deepcopy(model).to(torch.bfloat16)
        yield "bfloat16", lambda items: call(half, items, 16)
    small = torch.ao.quantization.quantize_dynamic(model, {torch.nn.Linear})
    yield "int8", lambda items: call(small, items, 16)
    for int8 in (False, True) if importlib.util.find_spec("onnx") else ():
        with tempfile.TemporaryDirectory() as folder:
            exported = with_onnx(model, folder, int8=int8)
        yield "ONNX, int8" if int8 else "ONNX", lambda items, exported=exported: call(exported, items, 16)


def table(title, ways, items, ranked_first, gold):
    print(f"\n| {title} | seconds | speed against plain | hit@1 | same first as plain |\n|---|---|---|---|---|")
    plain = None
    for name, run in ways:
        run(items[:2])
        started = time.perf_counter()
        output = np.asarray(run(items))
        seconds, firsts = time.perf_counter() - started, ranked_first(output)
        plain = plain or (seconds, firsts)
        figures = f"{plain[0] / seconds:.2f} | {np.mean(firsts == gold):.3f} | {np.mean(firsts == plain[1]):.1%}"
        print(f"| {name} | {seconds:.1f} | {figures} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--bfloat16", action="store_true", help="this takes minutes on a CPU that only emulates it")
    options = parser.parse_args()
    paragraphs, questions = sample(options.data)
    warnings.simplefilter("ignore")
    count = len(paragraphs)

    embedding = ways(
        SentenceTransformer(DEFAULT_EMBEDDING, local_files_only=True),
        lambda model, texts, size: model.encode(texts, batch_size=size, normalize_embeddings=True),
        lambda texts: encoders.embed(DEFAULT_EMBEDDING, texts),
        bfloat16=options.bfloat16,
    )
    table(
        "Embedding",
        embedding,
        paragraphs + questions,
        lambda rows: (rows[count:] @ rows[:count].T).argmax(1),
        range(count),
    )

    chosen = random.Random(0).sample(range(count - 2), 60)
    reranking = ways(
        CrossEncoder(DEFAULT_RERANKER, local_files_only=True),
        lambda model, pairs, size: model.predict(pairs, batch_size=size),
        lambda pairs: encoders.relevance(DEFAULT_RERANKER, pairs),
        bfloat16=False,
    )
    pairs = [(questions[index], paragraphs[index + step]) for index in chosen for step in range(3)]
    table("Reranking", reranking, pairs, lambda scores: scores.reshape(-1, 3).argmax(1), 0)


if __name__ == "__main__":
    main()

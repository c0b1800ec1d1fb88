import pytest

from tenbin.errors import ModelError
from tenbin.models.chat import Request
from tenbin.models.local_chat import generate

SEQ2SEQ = "local:google/flan-t5-small"
CAUSAL = "local:HuggingFaceTB/SmolLM2-135M-Instruct"
SHORT = "What is the capital of France?"
LONG = "Context: Staff get ten days of leave. The office is in Osaka.\nQuestion: In which city is the office?"


def request(text, model=SEQ2SEQ, **keys):
    return Request(model=model, messages=({"role": "user", "content": text},), **{"max_tokens": 12} | keys)


@pytest.mark.parametrize("model", [SEQ2SEQ, CAUSAL])
def test_a_batch_answers_as_its_rows_would_alone(model):
    long, short = generate([request(LONG, model), request(SHORT, model)])
    assert "Osaka" in long.text
    assert short.text == generate([request(SHORT, model)])[0].text
    assert long.usage.input_tokens > short.usage.input_tokens
    assert (short.usage.cost, short.cut_off) == (0, False)
    assert 0 < short.usage.output_tokens <= 12


def test_samples_differ_and_are_reproducible_in_any_batch():
    keys = [{"seed": 1}, {"seed": 1, "sample": 1}, {"seed": 2}]
    requests = [request("Write a story.", temperature=1, **each) for each in keys]
    texts = [reply.text for reply in generate(requests)]
    assert len(set(texts)) == 3
    assert generate([request(LONG), requests[1]])[1].text == texts[1]


def test_a_prompt_that_cannot_be_read_fails_its_own_row():
    long, japanese, fine = generate(
        [request("word " * 600), request("有給休暇は何日ですか"), request(LONG, max_tokens=1)]
    )
    assert isinstance(long, ModelError)
    assert "601 tokens" in str(long)
    assert "at most 512" in str(long)
    assert "cannot read" in str(japanese)
    assert (fine.cut_off, fine.usage.output_tokens) == (True, 1)

import math

import pytest
import torch
from pytest import approx
from sentence_transformers import CrossEncoder
from transformers import AutoModelForCausalLM, AutoModelForSeq2SeqLM, AutoTokenizer

from tenbin.errors import SetupError
from tenbin.models.entailment import entailment
from tenbin.models.hub import use_model
from tests.metrics.library.scored import score, scores, values

NLI = {"scorer": "cross-encoder/nli-MiniLM2-L6-H768"}
RATER = "cross-encoder/ms-marco-MiniLM-L6-v2"  # of BLEURT's architecture: BERT with one output
RULE = "Employees receive ten days of paid leave."
SUPPORTED, UNSUPPORTED = "Employees get paid leave.", "Employees get a company car."


def folder_of(model):
    with use_model(model, str) as folder:
        return folder


def test_nli_is_the_mean_of_each_sentences_best_support():
    encoder = CrossEncoder(folder_of(NLI["scorer"]))
    expected = encoder.predict([(RULE, SUPPORTED)], apply_softmax=True)[0][encoder.config.label2id["entailment"]]
    answers = [SUPPORTED, f"{SUPPORTED} {UNSUPPORTED}", "…"]
    whole, half, nothing = scores("nli", answers, contexts=["The canteen closes at nine.", RULE], options=NLI)
    assert whole.value == approx(expected, abs=1e-3) and expected > 0.9
    assert (half.value, half.reason) == (approx(0.5, abs=0.06), f"✗ {UNSUPPORTED}")
    assert nothing.status == "not_applicable"
    assert score("nli", SUPPORTED, contexts=[], options=NLI).value == 0


def test_nli_reads_past_the_models_length():
    filler = "The canteen closes at nine. " * 75
    (without,), (found,) = (entailment(NLI["scorer"], [filler + end], [SUPPORTED]) for end in ("", RULE))
    assert found > without + 0.3


def test_nli_against_the_reference():
    right, wrong, empty = values("nli_reference", [RULE, UNSUPPORTED, ""], reference=["No.", SUPPORTED], options=NLI)
    assert right > 0.9 and wrong < 0.5 and empty == 0


def test_a_model_that_knows_no_entailment_is_refused():
    with pytest.raises(SetupError, match="no label named entailment"):
        entailment(RATER, [RULE], [SUPPORTED])


@pytest.mark.parametrize("model", ["google/flan-t5-small", "distilbert/distilgpt2"])
def test_gptscore_follows_the_models_own_loss(model):
    options = {"scorer": model, "source": "contexts", "instruction": "Be exact."}
    result, long = scores(
        "gptscore", [" ten days", "day " * 1100], contexts=[RULE], question="How long?", options=options
    )
    tokenizer = AutoTokenizer.from_pretrained(folder_of(model))
    prompt, answer = tokenizer([f"Be exact.\n\n{RULE}\n\nHow long?", "ten days"])["input_ids"]
    kind, inputs, labels = (
        (AutoModelForSeq2SeqLM, prompt, answer)
        if "t5" in model
        else (AutoModelForCausalLM, prompt + answer, [-100] * len(prompt) + answer)
    )
    loss = kind.from_pretrained(folder_of(model))(torch.tensor([inputs]), labels=torch.tensor([labels])).loss.item()
    assert math.log(result.value) == approx(-loss, abs=1e-3)
    assert long.status == "unscored"


def test_a_learned_scorer_reads_the_reference_first_and_keeps_to_its_scale():
    (expected,) = CrossEncoder(folder_of(RATER), activation_fn=torch.nn.Identity()).predict([(SUPPORTED, RULE)])
    wide = score("bleurt", RULE, reference=[SUPPORTED], options={"scorer": RATER, "low": -12, "high": 12})
    narrow = score("bleurt", RULE, reference=[SUPPORTED], options={"scorer": RATER})
    assert wide.value == approx(expected, abs=1e-3)
    assert (narrow.value, narrow.details["rating"]) == (1.5, wide.value)


def test_the_default_nli_model_reads_japanese():
    answers = ["有給休暇は１０日間です。", "有給休暇は20日間です。"]
    right, wrong = values("nli", answers, contexts=["入社6か月後に、10日の年次有給休暇を付与する。"])
    assert right > 0.7 and wrong < 0.3


def test_gptscore_reads_japanese():
    options = {"scorer": "distilbert/distilgpt2", "source": "contexts"}
    rule = "有給休暇は10日とする。"
    copied, other = values(
        "gptscore", [rule, "給与は月末に支払う。"], contexts=[rule], question="休暇は？", options=options
    )
    assert copied > other

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tenbin.config import load_experiment, load_settings, render, template_names
from tenbin.errors import InputError


def variants_of(text, encoding="utf-8"):
    Path("e.yaml").write_text(f"name: e\ndataset: q.csv\ndocuments: docs\n{text}", encoding=encoding)
    return load_experiment(Path("e.yaml")).resolve_variants()


def test_a_sweep_multiplies_every_variant_but_a_recorded_one():
    variants = variants_of(
        "defaults: {model: 'openai:m'}\nvariants:\n  A:\n  old: {answers: last}\n"
        "sweep: {chunk_size: [250, 500], rerank: true}"
    )
    assert list(variants) == ["A[chunk_size=250,rerank=true]", "A[chunk_size=500,rerank=true]", "old"]
    first, _, old = variants.values()
    assert (first.model, first.retriever, first.chunk_size, first.documents) == ("openai:m", "hybrid", 250, "docs")
    assert (old.model, old.retriever, old.documents) == ("none", "none", None)


def test_setting_one_context_limit_clears_the_inherited_other():
    variants = variants_of("defaults: {top_k: 3}\nvariants: {A: {}, B: {context_chars: 900}}")
    assert [(variant.top_k, variant.context_chars) for variant in variants.values()] == [(3, None), (None, 900)]


def test_names_stay_as_typed():
    assert list(variants_of("variants: {no: {}, 1.10: {}, 2027-01-02: {}}")) == ["no", "1.10", "2027-01-02"]


@pytest.mark.parametrize("typed", ["no", "1.10", "0412", "12:30", "2024_01", "2027-01-02", "=", "2024"])
def test_a_value_that_names_something_stays_as_typed(typed):
    variants = variants_of(f"variants: {{A: , old: {{answers: {typed}}}}}\nsweep: {{documents: [{typed}]}}")
    assert (variants[f"A[documents={typed}]"].documents, variants["old"].answers) == (typed, typed)


def test_numbers_and_flags_are_read_however_they_are_spelled():
    (variant,) = variants_of("variants: {A: {chunk_size: 0250, overlap: .10, rerank: no, compress: on}}").values()
    assert (variant.chunk_size, variant.overlap, variant.rerank, variant.compress) == (250, 0.1, False, True)
    http = "{url: 'http://127.0.0.1/', body: {lang: no, zip: 0412, k: 3, least: [0.50], stream: false}}"
    body = variants_of(f"variants: {{A: {{http: {http}}}}}")["A"].http.body
    assert body == {"lang": "no", "zip": "0412", "k": 3, "least": [0.5], "stream": False}


def test_a_key_whose_lines_are_commented_out_has_its_default():
    assert list(variants_of("judge:\n  metrics:\ncolumns:\ntarget:\nvariants:\n  A:\nsweep:\n#  top_k: [1]")) == ["A"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp932", "utf-16"])
def test_the_file_may_be_saved_as_windows_saves_it(encoding):
    prompt = "次の規程をもとに、社員の質問に答えてください。{{question}}"
    assert variants_of(f"variants:\r\n  現行: {{prompt: '{prompt}'}}", encoding)["現行"].prompt == prompt


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("variants:\n  A: {}\n  A: {top_k: 1}", "line 6.*'A' is given twice"),
        ("variants:\n  A:\n    prompt: {{question}}", "line 6.*put quotes"),
        ("variants:\n\tA: {}", "line 5.*not tabs"),
        ("variants:\n  A:\n    prompt: Question: {{question}}", "line 6.*single quotes"),
        ("variants: {A: {documents: ''}}", "variants.A.documents"),
        ("variants: {A: {overlap: 125}}", "variants.A.overlap"),
        ("sweep: {top_k: [1, 1]}", "Two variants are named"),
        (f"sweep: {{top_k: {list(range(1, 40))}, seed: {list(range(40))}}}", "too many"),
    ],
)
def test_a_mistake_is_located(text, message):
    with pytest.raises(InputError, match=message):
        variants_of(text)


def test_a_key_pasted_into_the_settings_is_not_shown():
    Path("tenbin.toml").write_text('[endpoints.lab]\napi_key_env = "sk-secret-1234"')
    with pytest.raises(InputError, match="api_key_env") as refusal:
        load_settings()
    assert "secret" not in str(refusal.value)


@given(st.text(alphabet="ab{} \\1$質"), st.text(alphabet="ab {}\"'").filter(lambda text: "{{" not in f"{text}{{"))
def test_a_value_is_inserted_once_and_the_rest_stays_text(value, text):
    template = f"{text}{{{{ question }}}}{text}"
    assert template_names(template) == ["question"]
    assert render(template, lambda name: f"{{{{question}}}}{value}") == f"{text}{{{{question}}}}{value}{text}"

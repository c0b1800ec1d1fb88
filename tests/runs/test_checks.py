from pathlib import Path

import pytest

from tenbin.runs import plan_file
from tests.experiments import MODEL, write_experiment


def prompt(text):
    return {"variants": {"A": {"prompt": text}, "old": {"answers": "known"}}}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"varients": {}}, "nearest is 'variants'"),
        ({"variants": {"A": {"chunksize": 100}}}, "nearest is 'chunk_size'"),
        ({"sweep": {"top-k": [1]}}, "nearest is 'top_k'"),
        ({"sweep": {"chunk_size": [250, "big"]}}, "chunk_size"),
        ({"variants": None}, "Give `variants`"),
        ({"dataset": "absent.csv"}, "absent.csv"),
        ({"judge": {"metrics": ["faithfullness"]}}, "nearest is 'faithfulness'"),
        ({"judge": {"model": "gpt-4o"}}, "is not a model"),
        ({"target": {"answer_correctness": 80}}, "between 1 and 5"),
        ({"defaults": {"model": "gpt-4o"}}, "is not a model"),
        ({"defaults": {"model": "opnai:gpt-4o"}}, "nearest is 'openai'"),
        ({"defaults": {"model": "extractive"}}, "differ only in their prompt"),
        ({"defaults": {"model": MODEL, "retriever": "bm25"}}, "needs `documents`"),
        ({"variants": {"A": {"top_k": 3, "context_chars": 100}}}, "not both"),
        ({"variants": {"old": {"answers": "knwon"}}}, "nearest is 'known'"),
        ({"variants": {"old": {"answers": "known", "model": MODEL}}}, "model would have no effect"),
        (prompt("{{qestion}}"), "nearest is 'question'"),
        (prompt("{question}"), "never uses {{question}}"),
        (prompt("{{question}} {{ Reference }}"), "show the model the answer"),
        (prompt("{{question}} {{KNOWN}}"), "show the model the answer"),
        (
            {
                "questions": [{"question": "Q?", "reference": "R"}],
                "variants": {"A": {"prompt": "{{context}}{{question}}"}},
            },
            "no passages",
        ),
        (
            {
                "questions": [{"question": "Q?", "old": "a", "hits": hits} for hits in (["p"], [{"score": 1}])],
                "variants": {"old": {"answers": "old", "contexts": "hits"}},
            },
            "The column 'hits' of question",
        ),
        ({"questions": [{"question": "Q?"}], "variants": {"A": {}}}, "applies to no row"),
    ],
)
def test_bad_input_is_refused_before_any_call(endpoint, cli, keys, message):
    result = cli("run", write_experiment(**keys))
    assert result.exit_code == 2
    assert message in result.stderr
    assert not endpoint.requests


def test_a_missing_key_is_named_before_anything_is_stored(cli, store):
    result = cli("run", write_experiment())
    assert result.exit_code == 2
    assert "OPENAI_API_KEY" in result.stderr
    assert not store.path.exists()


def test_evidence_that_a_document_no_longer_holds_is_pointed_out():
    Path("pay.md").write_text("Pay day is the **25th**.")
    questions = [
        {"id": day, "question": f"{day}?", "source": "pay", "evidence": f"the {day}"} for day in ("25th", "1st")
    ]
    file = write_experiment(questions=questions, documents="pay.md", variants={"A": {}}, judge={"metrics": ["hit"]})
    (warning,) = plan_file(file).warnings
    assert "1 of the questions, such as 1st" in str(warning)


def test_varying_a_search_with_no_documents_is_pointed_out():
    (warning,) = plan_file(write_experiment(sweep={"top_k": [1, 4]})).warnings
    assert "top_k has no effect" in str(warning)

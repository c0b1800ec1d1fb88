import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tenbin.config import Judge
from tenbin.errors import InputError
from tenbin.metrics.catalogue import ENTRIES, build
from tenbin.report.i18n import catalogue
from tests.endpoint import verdict
from tests.experiments import MODEL
from tests.metrics.library.scored import score


@pytest.mark.parametrize("name", ENTRIES)
def test_each_entry_builds_what_it_says(name):
    entry, metric = ENTRIES[name], build(name, Judge(model=MODEL), {})
    for field in ("needs", "low", "high", "pass_mark", "higher_is_better"):
        assert getattr(metric.info, field) == getattr(entry, field)
    assert (metric.info.judge == MODEL) == (MODEL in metric.models) == (entry.family in ("standard", "llm"))
    assert {"answer", "contexts"} & set(metric.info.definition["shows"]) == {"answer", "contexts"} & set(entry.needs)
    assert entry.summary in catalogue("ja") and entry.cost in catalogue("ja")


def test_the_manual_names_every_metric_and_option():
    manual = (Path(__file__).parents[2] / "docs" / "metrics.md").read_text("utf-8")
    assert {word for name, entry in ENTRIES.items() for word in (name, *entry.defaults)} <= set(
        re.findall(r"`(\w+)[`:]", manual)
    )


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("hit", {"k": 3}),
        ("f1", {"measure": "recall"}),
        ("bertscore", {"scorer": "FacebookAI/roberta-large"}),
        ("selfcheckgpt", {"samples": 3}),
    ],
)
def test_an_option_makes_another_version(name, options):
    assert build(name, Judge(model=MODEL), options).info.version != build(name, Judge(model=MODEL), {}).info.version


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("blue", {}, "The nearest is 'bleu'"),
        ("hits@3", {}, "The nearest is 'hit'"),
        ("bertscore", {"layers": 3}, "The nearest is 'layer'"),
        ("bleu", {"n": 2}, "has no option 'n'"),
        ("hit@0", {}, "hit@0: k: "),
        ("hit@k", {}, "valid integer"),
        ("hit@3", {"k": 5}, "only once"),
        ("bleu@4", {}, "only a retrieval metric takes k"),
        ("coherence", {}, "Set `judge.model`"),
        ("nli", {"scorer": MODEL}, "runs its model here"),
        ("bleurt", {"low": 2}, "less than `high`"),
        ("prometheus", {"criteria": "Is it polite?"}, "for each score from 1 to 5"),
    ],
)
def test_a_mistake_is_refused_with_its_fix(name, options, message):
    with pytest.raises(InputError, match=message):
        build(name, Judge(), options)


def test_a_missing_extra_is_refused_with_the_command(monkeypatch, cli):
    monkeypatch.setitem(sys.modules, "nltk", None)
    with pytest.raises(InputError, match=r'pip install "tenbin\[metrics\]"'):
        build("meteor", Judge(), {})
    assert "tenbin[metrics]" in cli("metrics", "meteor").stdout


@pytest.mark.parametrize("name", ["answer_relevance", "context_relevance", "coherence"])
def test_a_shipped_rubric_speaks_the_questions_language(endpoint, name):
    endpoint.script = lambda seen: verdict(2)
    assert score(name, "十日です。", contexts=["休暇は十日。"], question="休暇は何日ですか。").value == 2
    assert "点数の基準" in endpoint.requests[0].body["messages"][0]["content"]


def test_the_command_lists_and_describes(cli):
    assert [line.split()[0] for line in cli("metrics").stdout.splitlines()[1:]] == list(ENTRIES)
    assert "samples: 5" in cli("metrics", "selfcheckgpt").stdout
    facts = json.loads(cli("metrics", "recall", "--json").stdout)
    assert (facts["needs"], facts["options"]) == (["contexts", "gold"], {"k": None})
    assert cli("metrics", "rogue_l").exit_code == 2


def test_listing_imports_nothing_heavy():
    code = "import sys, tenbin.cli.metrics; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"torch", "transformers", "openai", "nltk", "ot", "sacrebleu", "scipy", "chromadb"} & set(loaded)

import io
import shutil
import zipfile
from pathlib import Path

import pytest

import tenbin
from tenbin.config import Settings
from tenbin.config.judges import read_definition
from tenbin.errors import InputError
from tenbin.records import Question
from tenbin.runs import plan_file, plan_stored
from tenbin.store import list_runs
from tenbin.workflows import library
from tenbin.workflows.bundles import draft_from_upload, draft_yaml, draft_zip
from tenbin.workflows.demo import DEMOS
from tenbin.workflows.drafts import draft_from_demo, draft_from_run, plan_draft
from tenbin.workflows.judges import save_judge
from tenbin.workflows.playground import ask, plan_question
from tests.experiments import MODEL, write_experiment

PROMPT = "no: {yes} \n\n  {{context}}\n{{question}} # 1.10\n"


@pytest.fixture
def draft(store, endpoint):
    columns = {"question": "ask", "reference": "gold"}
    library.save_dataset(store, "faq", ("faq.csv", b"ask,gold\nHow much leave?,ten days\n"), columns)
    library.save_documents(store, "rules", [("leave.md", b"Leave is ten days."), ("pay.html", b"<p>Pay is monthly.")])
    return {
        "name": "mine",
        "dataset": "datasets/faq",
        "documents": "documents/rules",
        "judge": {"model": MODEL},
        "defaults": {"model": MODEL, "retriever": "bm25"},
        "variants": {"no": {"prompt": PROMPT}, "1.10": {"prompt": "ten days\n{{context}}{{question}}"}},
    }


@pytest.fixture
def earlier(endpoint):
    """A run from files that are gone."""
    Path("rules").mkdir()
    Path("rules/one.html").write_text("<p>Rule 0 is value-0.</p>")
    Path("rules/one.csv").write_text("rule,value\n1,value-1\n")
    keys = {"documents": "rules/", "limit": 2, "defaults": {"model": MODEL, "retriever": "bm25", "fusion": "rrf"}}
    run = tenbin.run(write_experiment(**keys))
    shutil.rmtree("rules")
    Path("questions.jsonl").unlink()
    return run


def unpacked(content):
    zipfile.ZipFile(io.BytesIO(content)).extractall("unpacked")
    return Path("unpacked/experiment.yaml")


def texts(plan):
    return [sorted(document.text.strip() for document in corpus) for corpus in plan.corpora.values()]


def test_the_zip_runs_on_the_command_line_and_its_yaml_comes_back_as_the_same_draft(store, draft, cli):
    file = unpacked(draft_zip(store, draft))
    assert file.read_text(encoding="utf-8") == draft_yaml(store, draft)
    assert cli("run", file).exit_code == 0
    [run], plan = list_runs(store), plan_draft(store, Settings(), draft)
    assert run.spec.dataset == plan.spec.dataset
    assert list(run.spec.corpora.values()) == list(plan.spec.corpora.values())
    back = draft_from_upload(store, ("e.yaml", file.read_bytes()))
    assert back == draft | {"columns": {"question": "ask", "reference": "gold"}}


def test_an_earlier_run_is_rebuilt_exactly_from_its_own_copy(store, earlier):
    draft, stored = draft_from_run(earlier), plan_stored(store, earlier)
    assert plan_draft(store, Settings(), draft).spec == stored.spec
    copy = plan_file(unpacked(draft_zip(store, draft)))
    assert (copy.questions, texts(copy)) == (stored.questions, texts(stored))
    assert draft_from_upload(store, ("e.yaml", draft_yaml(store, draft).encode())) == draft


def test_a_runs_copy_of_documents_can_compete_with_the_librarys_newer_version(store, draft):
    run = tenbin.runs.run_plan(store, plan_draft(store, Settings(), draft))
    library.save_documents(store, "rules", [("leave.md", b"Leave is twelve days.")], replace=True)
    again = draft_from_run(run)
    again["variants"]["1.10"]["documents"] = "documents/rules"
    assert [len(corpus) for corpus in plan_draft(store, Settings(), again).corpora.values()] == [2, 1]


def test_every_demo_can_be_started_from(store, endpoint):
    for path in DEMOS:
        assert plan_draft(store, Settings(), draft_from_demo(path)).spec.dataset == plan_file(path).spec.dataset


@pytest.mark.parametrize("key", ["dataset", "documents"])
def test_a_path_on_the_server_is_never_read(store, draft, key, tmp_path):
    (tmp_path / "private.csv").write_text("question\nSecret?\n")
    for path in (tmp_path / "private.csv", "private.csv", "datasets/../../../private.csv", "demo/../../private.csv"):
        uploaded = draft_from_upload(store, ("e.yaml", draft_yaml(store, draft).encode())) | {key: str(path)}
        with pytest.raises(InputError, match="not in the dashboard's library"):
            plan_draft(store, Settings(), uploaded)
        with pytest.raises(InputError, match="not in the dashboard's library"):
            draft_zip(store, uploaded)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"name: [", "not valid YAML"),
        (b"- 1", "e.yaml"),
        (b"#" * 1_000_001, "too large"),
        (b"a: &a [*a]", "too large"),
        (
            b"a0: &a0 [1]\n" + b"".join(b"a%d: &a%d [*a%d, *a%d]\n" % (n + 1, n + 1, n, n) for n in range(40)),
            "too large",
        ),
    ],
    ids=range(5),
)
def test_a_bad_experiment_file_is_refused_in_words(store, content, cause):
    with pytest.raises(InputError, match=cause):
        draft_from_upload(store, ("e.yaml", content))


def test_the_playground_gives_answers_then_scores_and_stores_no_run(store, draft, endpoint):
    question = Question(id="", question="How much leave?", reference=("ten days",))
    plan = plan_question(store, Settings(), draft, question, [0, 1])
    cells = list(ask(store, Settings(), plan))
    assert [bool(cell.scores) for cell in cells if cell.variant == "no"] == [False, True]
    assert {cell.variant: cell.scores["answer_correctness"].value for cell in cells if cell.scores} == {
        "no": 1,
        "1.10": 5,
    }
    assert cells[0].answer.contexts[0].source == "leave.md"
    assert not list_runs(store) and store.rows("SELECT count(*) FROM answers") == [(0,)]
    assert store.rows("SELECT count(*) FROM calls")[0][0] > 2


def test_a_saved_judge_goes_into_the_yaml_whole_and_judges_in_the_playground(store, draft, endpoint):
    save_judge(store, read_definition({"name": "duel", "type": "pairwise", "criteria": "Which is kinder?"}, "test"))
    draft["judge"]["metrics"] = ["duel"]
    assert "Which is kinder?" in draft_yaml(store, draft)
    plan = plan_question(store, Settings(), draft, Question(id="", question="How much leave?"), [1, 0])
    scores = {cell.variant: cell.scores["duel"] for cell in ask(store, Settings(), plan) if cell.scores}
    assert plan.spec.metrics[0].baseline == "1.10" and scores["1.10"].value == 0.5
    assert any("Which is kinder?" in str(seen.body) for seen in endpoint.requests)


def test_a_run_keeps_documents_only_as_it_read_them(store, draft):
    draft["sweep"] = {"structure": ["markdown", "plain"]}
    plan = plan_draft(store, Settings(), draft)
    again = draft_from_run(tenbin.runs.run_plan(store, plan))
    assert plan_draft(store, Settings(), again).spec == plan.spec and len(plan.corpora) == 2
    with pytest.raises(InputError, match="needs the original files"):
        draft_zip(store, again)
    with pytest.raises(InputError, match="did not keep"):
        plan_draft(store, Settings(), again | {"sweep": {"structure": ["vision"]}})


def test_the_playground_is_held_to_the_same_check_and_cap(store, draft, endpoint):
    question = Question(id="", question="How much leave?")
    with pytest.raises(InputError, match="may not load"):
        plan_question(store, Settings(), draft | {"judge": {"model": "local:someone/model"}}, question, [0])
    settings = Settings.check({"dashboard": {"budget": 1e-9}}, "settings")
    with pytest.raises(tenbin.TenbinError, match="Stopped before the budget"):
        list(ask(store, settings, plan_question(store, settings, draft, question, [0, 1])))
    assert store.rows("SELECT count(*) FROM calls") == [(0,)]

from pathlib import Path

import pytest

import tenbin
from tenbin.errors import InputError
from tenbin.runs import resume_run
from tenbin.store import get_run, list_runs, load_corpus, load_questions
from tenbin.store.housekeeping import OWNED, delete_run, rename_experiment
from tenbin.store.notes import add_note, record_decision
from tenbin.store.runs import run_lock
from tests.experiments import MODEL, write_experiment
from tests.stored import stored_run


def count(store, table):
    return store.rows(f"SELECT count(*) FROM {table}")[0][0]


def test_every_table_that_names_runs_is_either_cleared_or_kept_on_purpose(store):
    found = store.rows("SELECT table_name FROM information_schema.columns WHERE column_name SIMILAR TO 'run(_.*)?'")
    assert {table for (table,) in found} == OWNED.keys() | {"cache", "calls"}


def test_deleting_leaves_other_runs_their_inputs_and_everyone_the_cache(store, endpoint):
    Path("rules.md").write_text("Rule 0 is value-0.")
    file = write_experiment(2, documents="rules.md", defaults={"model": MODEL, "retriever": "bm25"})
    first, second = tenbin.run(file), tenbin.run(file)
    add_note(store, first.id, 0, "Look at this")
    record_decision(store, (second.id, "A"), (first.id, "B"), "b", "")
    delete_run(store, first)
    assert [run.id for run in list_runs(store)] == [second.id] and count(store, "answers") == 4
    assert load_questions(store, second.spec.dataset) and load_corpus(store, second.spec.corpora["rules.md"])
    delete_run(store, second)
    assert not any(count(store, table) for table in (*OWNED, "runs", "questions", "corpora", "documents"))
    assert tenbin.run(file).calls == 0


def test_a_running_run_is_not_deleted(store):
    run = stored_run(store, {"A": [5]}, state="running")
    with run_lock(store, run.id, 0), pytest.raises(InputError, match="still running"):
        delete_run(store, run)
    assert count(store, "scores") == 1


def test_a_renamed_run_resumes_by_its_id_and_from_a_file_with_the_new_name(store, endpoint):
    run = tenbin.run(write_experiment(2), budget=0)
    rename_experiment(store, "rules", " 規程 ")
    assert tenbin.run(write_experiment(2, name="規程"), budget=0).id == run.id
    resumed = resume_run(store, get_run(store, run.id))
    assert resumed.complete and resumed.experiment == resumed.spec.experiment.name == "規程"


def test_two_experiments_merge_only_when_asked(store):
    for name in ("one", "two"):
        stored_run(store, {"A": [5]}, name=name)
    for name, cause in (("two", "Another experiment"), (" ", "empty")):
        with pytest.raises(InputError, match=cause):
            rename_experiment(store, "one", name)
    rename_experiment(store, "one", "two", merge=True)
    assert len(list_runs(store, "two")) == 2

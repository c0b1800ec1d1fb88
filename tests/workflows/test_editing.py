import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tenbin.errors import InputError
from tenbin.ingest import read_questions
from tenbin.report.datasets import write_questions
from tenbin.report.tables import FORMATS
from tenbin.workflows import library
from tenbin.workflows.editing import add_questions, change_question, delete_question, question_cells, with_cells

ROWS = [
    {
        "id": "007",
        "question": "Line one\nline two",
        "reference": ["1/2", "NA"],
        "history": [{"role": "user", "content": "こんにちは"}],
        "contexts": [{"text": "A passage", "source": "a.md"}],
        "answerable": False,
        "code": "0.10",
    },
    {"id": "2", "question": "Second?", "reference": "[1]", "code": "TRUE"},
    {"id": "3", "question": "Third?", "reference": ['["a"]'], "code": "2024-01-02"},
]
NAME = "datasets/mine"


@pytest.fixture
def saved(store):
    library.save_dataset(store, "mine", ("q.json", json.dumps(ROWS).encode()))
    return lambda: library.read_dataset(library.find_entry(store, "datasets", NAME))


def test_every_cell_reads_back_as_it_is_shown(saved):
    for question in saved():
        assert with_cells(question, question_cells(question)) == question


@pytest.mark.parametrize("format", FORMATS)
def test_a_download_reads_back_the_same(saved, format):
    with Path(f"q.{format}").open("wb") as file:
        write_questions(file, format, saved())
    assert read_questions(Path(f"q.{format}")) == saved()


def test_an_edit_changes_only_its_cells(store, saved):
    before = saved()
    change_question(store, NAME, before[0], question_cells(before[0]) | {"category": "1e3", "code": "0070"})
    assert saved() == [before[0].model_copy(update={"category": "1e3", "columns": {"code": "0070"}}), *before[1:]]


def test_two_editors_keep_each_others_changes_or_are_told(store, saved):
    seen = saved()
    edits = [(seen[0], {"question": "Mine?"}), (seen[0], {"category": "hers"}), (seen[1], {"question": "His?"})]
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda edit: change_question(store, NAME, edit[0], question_cells(edit[0]) | edit[1]), edits))
    after = saved()
    assert (after[0].question, after[0].category, after[1].question) == ("Mine?", "hers", "His?")
    with pytest.raises(InputError, match=r"changed 'question' to: Mine\?"):
        change_question(store, NAME, seen[0], {"question": "Late?"})
    with pytest.raises(InputError, match="Nothing was deleted"):
        delete_question(store, NAME, seen[0])
    assert saved() == after
    delete_question(store, NAME, seen[2])
    with pytest.raises(InputError, match="deleted question 3"):
        change_question(store, NAME, seen[2], {"question": "Gone?"})


@pytest.mark.parametrize(
    ("cells", "message"),
    [({"question": " "}, "needs its text"), ({"id": "2"}, "has the id"), ({"history": "Hi"}, "Column 'history'")],
)
def test_a_bad_cell_saves_nothing(store, saved, cells, message):
    before = saved()
    with pytest.raises(InputError, match=message):
        change_question(store, NAME, before[0], cells)
    assert saved() == before


def test_added_questions_never_take_anothers_id(store, saved):
    add_questions(store, NAME, [saved()[1]] * 2)
    assert [question.id for question in saved()] == ["007", "2", "3", "2-2", "2-3"]


@pytest.mark.parametrize("cells", [{"question": "Other?"}, {"new column": "x"}, {"reference": "['a', 'b']"}])
def test_what_is_remembered_of_an_edit_is_what_the_file_holds(store, cells):
    upload = ("q.csv", b"ask,question,code\nWhy?,x,007\nHow?,y,\n")
    entry = library.save_dataset(store, "mapped", upload, {"question": "ask"})
    for position in (0, 1):
        change_question(store, entry.reference, library.read_dataset(entry)[position], cells)
        entry = library.find_entry(store, "datasets", entry.reference)
        assert library.read_dataset(entry) == read_questions(entry.path)

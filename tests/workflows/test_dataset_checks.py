from pathlib import Path

import pytest

from tenbin.ingest import read_documents, read_questions
from tenbin.rag.sources import Sources
from tenbin.records import Document, Question, Turn
from tenbin.workflows.dataset_checks import Flag, check_dataset
from tenbin.workflows.demo import project_file

DOCUMENTS = [
    Document(path="hr/pay.md", text="Pay day is the **25th**\nof each month."),
    Document(path="leave.pdf", text="年休は２０日とする。"),
]


def row(id, question=None, **fields):
    return Question(id=id, question=question or id, **{"reference": ("x",)} | fields)


def test_duplicates_ignore_spelling_but_not_meaning():
    history = (Turn(role="user", content="Hi"),)
    questions = [
        row("a", "Is it 1.5?"),
        row("b", "is  ｉｔ 1.5"),
        row("c", "Is it 15?"),
        row("d", "Is it 1.5?", history=history),
    ]
    assert check_dataset(questions) == [Flag("b", "duplicate", "a")]


def test_only_an_answerable_question_needs_a_reference():
    assert check_dataset([row("a", reference=()), row("b", reference=(), answerable=False)]) == [
        Flag("a", "no_reference")
    ]


def test_sources_and_evidence_are_matched_as_a_run_matches_them():
    questions = [
        row("sound", source=("Pay",), evidence="the 25th of each month"),
        row("anywhere", evidence="年休は20日"),
        row("one of two", source=("leave", "pay.md"), evidence="25th"),
        row("lost", source=("bonus.md",)),
        row("elsewhere", source=("pay",), evidence="年休は20日"),
        row("invented", source=("pay",), evidence="the 20th"),
    ]
    assert check_dataset(questions) == []
    assert check_dataset(questions, Sources(DOCUMENTS)) == [
        Flag("lost", "unknown_source", "bonus.md"),
        Flag("elsewhere", "stray_evidence", "leave.pdf"),
        Flag("invented", "stray_evidence"),
    ]


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_demos_have_no_flags(language):
    folder = project_file("data") / language
    assert check_dataset(read_questions(folder / "questions.csv"), Sources(read_documents(folder / "handbook"))) == []


def test_inspect_lists_flags_beside_its_usual_output(cli):
    Path("docs").mkdir()
    Path("docs/pay.md").write_text("Pay day is the 25th.")
    Path("q.csv").write_text("question,reference,source,evidence\nWhen?,25th,pay,the 20th\nwhen,,bonus,\n")
    result = cli("inspect", "q.csv", "--documents", "docs")
    assert (result.exit_code, result.stdout) == (0, cli("inspect", "q.csv").stdout)
    for words in ("2: It asks the same as question 1", "2: It has no reference", "'bonus'", "1: Its evidence"):
        assert words in result.stderr

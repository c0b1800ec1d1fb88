from pathlib import Path

from tenbin.report import document
from tenbin.store.notes import add_note, record_decision
from tests.stored import stored_run


def test_the_report_holds_the_verdict_the_notes_and_the_decision(cli, store):
    run = stored_run(store, {"A": [1] * 8, "B/2": [5] * 8})
    add_note(store, run.id, 2, "Check <this>")
    record_decision(store, (run.id, "A"), (run.id, "B/2"), "b", "Ship it")
    assert cli("report", "demo", "A", "B/2").exit_code == 0
    report = Path("demo-A-B-2.html").read_text(encoding="utf-8")
    for expected in ("B/2 is better than A", "Check &lt;this&gt;", "Go with B/2", "Question 7?"):
        assert expected in report


def test_it_is_written_in_japanese_on_request(cli, store):
    stored_run(store, {"A": [1] * 8, "B": [5] * 8})
    report = cli("report", "demo", "A", "B", "--lang", "ja", "-o", "-").stdout
    assert report.startswith('<!doctype html>\n<html lang="ja">')
    assert "B は A より優れています" in report


def test_a_long_report_keeps_regressions_and_notes_and_says_what_it_leaves_out(cli, store, monkeypatch):
    monkeypatch.setattr(document, "MOST_QUESTIONS", 1)
    run = stored_run(store, {"A": [5, 5, 5], "B": [5, 5, 1]})
    add_note(store, run.id, 1, "Worth a look")
    report = cli("report", "demo", "A", "B", "-o", "-").stdout
    assert [f"Question {number}?" in report for number in range(3)] == [False, True, True]
    assert "This file holds 1 of them." in report


def test_an_unknown_column_is_refused_and_nothing_is_written(cli, store):
    stored_run(store, {"A": [1], "B": [5]})
    result = cli("report", "demo", "A", "B", "--by", "categry", "-o", "out.html")
    assert result.exit_code == 2
    assert "The nearest is 'category'" in result.stderr
    assert not Path("out.html").exists()

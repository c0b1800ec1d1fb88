import json

from click.testing import CliRunner

from tenbin.cli import main


def inspect(*arguments):
    return CliRunner().invoke(main, ["inspect", *arguments])


def test_a_dataset_prints_as_json_lines_that_read_back(tmp_path):
    (tmp_path / "q.csv").write_text("お尋ね,正解\n何日？,007\n", "utf-8")
    printed = inspect("q.csv", "--column", "question=お尋ね").stdout
    assert json.loads(printed).items() >= {"id": "1", "question": "何日？", "reference": "007"}.items()
    (tmp_path / "q.jsonl").write_text(printed, "utf-8")
    assert inspect("q.jsonl").stdout == printed


def test_a_table_can_be_read_as_a_document(tmp_path):
    (tmp_path / "rates.csv").write_text("Rates\ncity,yen\nOsaka,1|2\n")
    assert (
        inspect("rates.csv", "--as", "document").stdout == "Rates\n\n| city | yen |\n| --- | --- |\n| Osaka | 1\\|2 |\n"
    )


def test_a_missing_file_is_bad_input():
    result = inspect("absent.pdf")
    assert (result.exit_code, result.stderr) == (2, "Error: absent.pdf does not exist.\n")

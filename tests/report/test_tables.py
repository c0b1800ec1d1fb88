import csv
import io

import openpyxl
import pyarrow.parquet
import pytest
from openpyxl.utils.escape import unescape

from tenbin.errors import InputError
from tenbin.files import replacing
from tenbin.report import tables
from tenbin.report.tables import write_table

FORMULAS = ["=1+1", "+81 3", "-5 days", "@here", "\t=A1", "＝1+1"]
PLAIN = ["有給休暇は十日です😀", 'a,"b"\nc', "007", "{=1}", "https://example.com", "<r>&</r>", "a\x00\x1b\r\n_x0041_"]


def written(format, texts):
    file = io.BytesIO()
    write_table(file, format, {"text": str, "score": float}, ({"text": text, "score": -1.5} for text in texts))
    file.seek(0)
    return file


def test_csv_opens_in_excel_with_no_formula():
    data = written("csv", FORMULAS + PLAIN).read()
    assert data.startswith(b"\xef\xbb\xbftext,score\r\n")
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))
    assert [row["text"] for row in rows] == [f"'{text}" for text in FORMULAS] + PLAIN
    assert {row["score"] for row in rows} == {"-1.5"}


def test_xlsx_keeps_text_as_typed():
    rows = list(openpyxl.load_workbook(written("xlsx", FORMULAS + PLAIN)).active.iter_rows(min_row=2))
    assert [unescape(text.value) for text, _ in rows] == FORMULAS + PLAIN
    assert {(text.data_type, score.value) for text, score in rows} == {("s", -1.5)}


@pytest.mark.parametrize("text", ["規" * 40_000, "😀" * 17_000], ids=["long", "long in UTF-16"])
def test_text_too_long_for_a_cell_is_whole_on_another_sheet(text):
    book = openpyxl.load_workbook(written("xlsx", [text, "next"]))
    assert "long_text" in book["data"]["A2"].value
    assert book["data"]["A3"].value == "next"
    assert "".join(part for _, _, part in book["long_text"].iter_rows(min_row=2, values_only=True)) == text


def test_a_full_sheet_goes_on_in_another(monkeypatch):
    monkeypatch.setattr(tables, "_SHEET_ROWS", 3)
    book = openpyxl.load_workbook(written("xlsx", "abc"))
    assert [[cell.value for cell in sheet["A"]] for sheet in book] == [["text", "a", "b"], ["text", "c"]]


@pytest.mark.parametrize("texts", [[], [None] * 2500 + FORMULAS + PLAIN], ids=["empty", "null at first"])
def test_parquet_keeps_values_and_types(texts):
    table = pyarrow.parquet.read_table(written("parquet", texts))
    assert (table["text"].to_pylist(), str(table["text"].type)) == (texts, "string")


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "out.csv"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert [entry.read_text() for entry in tmp_path.iterdir()] == ["old"]
    with pytest.raises(InputError, match="folder exists"), replacing(tmp_path / "missing" / "out.csv"):
        pass

import openpyxl
import pytest
import xlsxwriter

from tenbin.errors import InputError
from tenbin.ingest import read_document, read_questions

SHOWN = [
    (7, "000", "007"),
    (12.0, "General", "12"),
    (0.1 + 0.2, "General", "0.3"),
    (0.00001, "General", "0.00001"),
    (0.15, "0%", "15%"),
    (1.1, "0.00", "1.10"),
    (2.5, "0", "3"),
    (13000, '"¥"#,##0', "¥13,000"),
    (13000, '#,##0"円"', "13,000円"),
    (1234.5, "[$$-409]#,##0.00", "$1,234.50"),
    (-5, "#,##0;[Red]#,##0", "-5"),
    (-5, '0;"▲"0', "▲5"),
    (1000001, "000\\-0000", "100-0001"),
    (0.5, "# ?/?", "1/2"),
    (12345, "0.00E+00", "12345"),
    (45293, "m/d", "1/2"),
    (45293, 56, "1月2日"),
    (45293, 14, "2024-01-02"),
    (45293, '[$-411]ggge"年"m"月"d"日"(aaa)', "令和6年1月2日(火)"),
    (45293.75, "yyyy/mm/dd hh:mm:ss", "2024/01/02 18:00:00"),
    (0.375, "h:mm", "9:00"),
    (1.875, "[h]:mm", "45:00"),
    (1500, '[>=1000000]0.0,,"M";[>=1000]0.0,"K";0', "1.5K"),
    (600001, "[<=999]000;[<=9999]000\\-00;000\\-0000", "060-0001"),
    (45293, "[$-F800]dddd\\,\\ mmmm\\ dd\\,\\ yyyy", "2024-01-02"),
]


def test_cells_read_as_they_are_shown(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "q.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["question", "reference"])
        for row, (value, code, _) in enumerate(SHOWN, 1):
            sheet.write(row, 0, "Q")
            sheet.write(row, 1, value, book.add_format({"num_format": code}))
    assert [q.reference[0] for q in read_questions(tmp_path / "q.xlsx")] == [text for _, _, text in SHOWN]


def test_the_table_is_found_past_a_cover_and_a_title_and_merged_cells_fill_down(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "q.xlsx") as book:
        book.add_worksheet("表紙").write(0, 0, "評価セット")
        sheet = book.add_worksheet()
        sheet.merge_range("B2:C2", "質問一覧")
        sheet.write_row("B4", ["分類", "質問"])
        sheet.merge_range("B5:B6", "休暇")
        sheet.write_column("C5", ["何日？", "いつ\r\nから？"])
    found = [(q.id, q.category, q.question, q.columns) for q in read_questions(tmp_path / "q.xlsx")]
    assert found == [("1", "休暇", "何日？", {}), ("2", "休暇", "いつ\nから？", {})]


def test_two_sheets_of_questions_are_ambiguous(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "q.xlsx") as book:
        book.add_worksheet("April").write_column(0, 0, ["question", "Why?"])
        book.add_worksheet("May").write_row(0, 0, ["question", "category"])
    with pytest.raises(InputError, match="'April' and 'May'"):
        read_questions(tmp_path / "q.xlsx")


def test_a_formula_without_its_result_is_not_an_empty_cell(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["question", "reference"])
    book.active.append(["Sum?", "=1+1"])
    book.save(tmp_path / "q.xlsx")
    with pytest.raises(InputError, match="cell B2: the formula has no saved result"):
        read_questions(tmp_path / "q.xlsx")


def test_a_sheet_as_a_document(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "d.xlsx") as book:
        sheet = book.add_worksheet("旅費")
        sheet.write("A1", "宿泊費の上限")
        sheet.write("C2", "単位：円")
        sheet.merge_range("A3:A4", "区分")
        sheet.merge_range("B3:C3", "上限")
        sheet.write_row("B4", ["東京", "大阪"])
        sheet.write("A5", "部長")
        sheet.merge_range("B5:C5", "実費")
        sheet.write_row("A6", ["一般", 12000])
    assert read_document(tmp_path / "d.xlsx").text == (
        "# 旅費\n\n宿泊費の上限\n\n単位：円\n\n| 区分 | 上限 / 東京 | 上限 / 大阪 |\n| --- | --- | --- |\n"
        "| 部長 | 実費 | 実費 |\n| 一般 | 12000 |  |"
    )


def test_a_header_in_tiers_and_a_band_across_the_columns_are_not_questions(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "q.xlsx") as book:
        sheet = book.add_worksheet()
        for area, text in {"A1:A2": "質問", "B1:C1": "旧版", "D1:E1": "新版", "A3:E3": "休暇の部"}.items():
            sheet.merge_range(area, text)
        sheet.write_row("B2", ["回答", "点数", "回答", "正解"])
        sheet.write_row("A4", ["何日？", "5日", 1, "10日", "十日"])
    (question,) = read_questions(tmp_path / "q.xlsx")
    assert (question.question, question.reference) == ("何日？", ("十日",))
    assert question.columns == {"旧版 回答": "5日", "点数": "1", "新版 回答": "10日"}


def test_a_formulas_error_is_no_reference(tmp_path):
    book = openpyxl.Workbook()
    for row in (["question", "mean", "reference"], ["Why?", "#DIV/0!", "So"], ["How?", 1, "#N/A"]):
        book.active.append(row)
    book.save(tmp_path / "q.xlsx")
    with pytest.raises(InputError, match="cell C3: Excel shows the error #N/A"):
        read_questions(tmp_path / "q.xlsx")


def test_a_line_of_notes_above_a_table_is_not_its_header(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "d.xlsx") as book:
        sheet = book.add_worksheet("Fees")
        for number, row in enumerate([["April", None, None, "yen"], list("abcd"), list("1234")]):
            sheet.write_row(number, 0, row)
    assert read_document(tmp_path / "d.xlsx").text.startswith("# Fees\n\nApril\n\nyen\n\n| a | b | c | d |\n| ---")

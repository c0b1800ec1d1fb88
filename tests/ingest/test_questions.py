import csv
import io
import json
import subprocess
import sys

import pyarrow
import pyarrow.parquet
import pytest
import xlsxwriter
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tenbin.errors import InputError
from tenbin.ingest import parse_passages, question_row, read_questions, read_table
from tenbin.records import Passage, Question, Turn

JAPANESE = (
    'ID,質問,模範解答,備考\n007,"㈱山田の①交通費は, いくら？",1/2,NA\n008,有給休暇は何日ですか？,"10～20日\nです",\n'
)
EXPECTED = [
    Question(id="007", question="㈱山田の①交通費は, いくら？", reference=("1/2",), columns={"備考": "NA"}),
    Question(id="008", question="有給休暇は何日ですか？", reference=("10～20日\nです",), columns={"備考": None}),
]


@pytest.fixture
def read(tmp_path):
    def read(content, name="q.csv", **columns):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_questions(tmp_path / name, columns)

    return read


def delimited(rows, separator=","):
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=separator).writerows(rows)
    return buffer.getvalue()


ROWS = list(csv.reader(io.StringIO(JAPANESE)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp932", "utf-16"])
@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
def test_encoding_separator_and_title_change_nothing(read, encoding, separator):
    rows = [["質問"], ["作成日", "4月1日"], [], ROWS[0], ROWS[1], ["", "", "", ""], ROWS[2], ["009"]]
    assert read(delimited(rows, separator).encode(encoding)) == EXPECTED


@pytest.mark.parametrize(
    "text", ["sep=;\n" + delimited(ROWS, ";"), f"```csv\n{JAPANESE}```\n", JAPANESE.replace("\n", "\r")]
)
def test_other_ways_to_save(read, text):
    assert read(text) == EXPECTED


@pytest.mark.parametrize("text", ["café?", "~{ab~}", "C+AGE-x +ZeVnLIqe-", "①", "😀"])
def test_a_tiny_utf8_file(read, text):
    assert read(f"question\n{text}\n")[0].question == text


@pytest.mark.parametrize(
    "header",
    [
        "Question,Ground Truth,contexts,x",
        "ｑｕｅｓｔｉｏｎ,正解,検索結果,x",
        "user_input,reference,retrieved_contexts,x",
        "input,expected_output,retrieval_context,x",
    ],
)
def test_usual_names_are_understood_and_not_kept_as_columns(read, header):
    assert read(f"{header}\nWhy?,So,Text,1\n") == [
        Question(id="1", question="Why?", reference=("So",), contexts=(Passage(text="Text"),), columns={"x": "1"})
    ]


def test_columns_can_be_chosen_or_left_without_a_role(read):
    (question,) = read("No,Ask,source,File\n1,Why?,web,a.md\n", question="ask", source="File", id="")
    assert (question.question, question.source) == ("Why?", ("a.md",))
    assert question.columns == {"No": "1", "source": "web"}
    assert question_row(question)["source"] == "a.md"


@pytest.mark.parametrize(
    ("cell", "reference"),
    [
        ('["a", "b"]', ("a", "b")),
        ("['a', \"it's\"]", ("a", "it's")),
        ("['a' 'b'\n 'c']", ("a", "b", "c")),
        ("a; b | c, d", ("a; b | c, d",)),
        ("[0, 1]", ("[0, 1]",)),
        ('["a"] or ["b"]', ('["a"] or ["b"]',)),
        ("[]", ()),
    ],
)
def test_list_cells(read, cell, reference):
    assert read(delimited([["question", "reference"], ["Why?", cell]]))[0].reference == reference


def test_a_row_of_data_with_usual_names_is_not_the_header(read):
    assert [q.question for q in read("question,a,b\nWhy?,No,context\n")] == ["Why?"]


def test_passages():
    assert parse_passages(None) is parse_passages(" ") is None
    assert parse_passages("[]") == ()
    assert parse_passages("[1] One | two") == (Passage(text="[1] One | two"),)
    both = (Passage(text="a", source="x.md"), Passage(text="b"))
    assert parse_passages([{"text": "a", "source": "x.md"}, "b"]) == both
    assert parse_passages("[{'text': 'a', 'source': 'x.md'}\n {'text': 'b', 'source': None}]") == both


@pytest.mark.parametrize(
    "layout",
    [
        [{"question": "A?", "reference": "1"}, {"question": "B?"}],
        {"name": "set", "data": [{"question": "A?", "reference": 1}, {"Question": "B?"}]},
        {"question": ["A?", "B?"], "reference": [1, float("nan")]},
        {"question": {"0": "A?", "1": "B?"}, "reference": {"0": 1, "1": None}},
        {"0": {"question": "A?", "reference": 1}, "1": {"question": "B?"}},
        {"columns": ["question", "reference"], "index": [0, 1], "data": [["A?", 1], ["B?", ""]]},
    ],
)
def test_json_layouts(read, layout):
    assert read(json.dumps(layout, indent=1), "q.json") == read("question,reference\nA?,1\nB?,\n")


def test_json_numbers_stay_as_typed(read):
    assert read('{"question": "Version?", "reference": 1.10}', "q.jsonl")[0].reference == ("1.10",)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("q.csv", "Title\n\nid,question\n1,A\n1,B\n", "rows 4 and 5 have the same id, '1'"),
        ("q.csv", "question,reference\nA,1\n,2\n", "row 3: the question is empty"),
        ("q.csv", "question,reference\nWell, why?,So\n", "row 2 has 3 cells"),
        ("q.csv", 'question,reference\nA,1\n"B,2\nC,3\n', "row 3: a cell starts with a double quote"),
        ("q.csv", "question,answerable\nA,maybe\n", "row 2, column 'answerable': expected true or false"),
        ("q.csv", "question,history\nA,hello\n", "row 2, column 'history'"),
        ("q.csv", "question,正解,模範解答\nA,1,2\n", "both '正解' and '模範解答'"),
        ("q.csv", "question,Note,note\nA,1,2\n", "'Note' and 'note' name the same column"),
        ("q.csv", "a,b\n1,2\n", "no question column; its columns are a, b"),
        ("q.csv", "question\n", "no questions"),
        ("q.csv", "\n\n", "is empty"),
        ("q.jsonl", '{"question": "A"}\n\n{"question": "B"\n{"question": "C"}', "line 3: this is not valid JSON"),
        ("q.jsonl", '{"question": "A"}\n"B"', "row 2: expected an object"),
        ("q.jsonl", '{"question": "A"}\n{"question": "\\ud83d"}', "line 2: .*half of a character"),
        ("q.xlsx", "question\nA\n", "is damaged"),
        ("q.parquet", "question\nA\n", "is damaged"),
        ("q.xls", "question\nA\n", "Save it as one of"),
    ],
)
def test_errors_name_the_file_the_row_and_the_cause(read, name, content, message):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        read(content, name)


def test_any_table_numbers_its_rows_as_in_the_file(tmp_path):
    path = tmp_path / "labels.csv"
    path.write_text('Labels, April\n\n,rater,verdict,note,day\n0,a,yes,"x\ny",1\n\n1,b,no,,2\n')
    table = read_table(path)
    assert [(row.number, row.cells["verdict"]) for row in table.rows] == [(4, "yes"), (6, "no")]


def test_too_many_rows_are_refused(read, monkeypatch):
    monkeypatch.setattr("tenbin.ingest.limits.ROWS", 3)
    assert len(read("question\nA\nB\nC\n")) == 3
    with pytest.raises(InputError, match="more than 3 rows"):
        read("question\nA\nB\nC\nD\n")


def test_reading_csv_loads_no_heavy_library(tmp_path):
    (tmp_path / "q.csv").write_text("question\nA\n")
    code = "import sys, pathlib, tenbin.ingest as i; i.read_questions(pathlib.Path('q.csv')); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"pandas", "pyarrow", "openpyxl", "pdfplumber", "lxml", "PIL"} & set(loaded)


TEXT = st.text("ab 07,;|\t\n\"'[]{}\\/=質問①é", min_size=1, max_size=12).map(str.strip).filter(bool)
QUESTION = st.builds(
    Question,
    id=st.uuids().map(str),
    question=TEXT,
    reference=st.lists(TEXT, max_size=2).map(tuple),
    source=st.lists(TEXT, max_size=2).map(tuple),
    evidence=st.none() | TEXT,
    history=st.lists(st.builds(Turn, content=TEXT), max_size=2).map(tuple),
    contexts=st.none() | st.lists(st.builds(Passage, text=TEXT, source=st.none() | TEXT), max_size=2).map(tuple),
    answerable=st.booleans(),
    columns=st.fixed_dictionaries({"ground_truth": st.none() | TEXT}),
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow], max_examples=25)
@given(questions=st.lists(QUESTION, min_size=1, max_size=3))
def test_questions_survive_every_format(read, tmp_path, questions):
    rows = [question_row(question) for question in questions]
    assert read("\n".join(json.dumps(row, ensure_ascii=False) for row in rows), "q.jsonl") == questions
    assert read(json.dumps(rows), "q.json") == questions
    for write_list in (json.dumps, repr):
        cells = [[v if isinstance(v, str | None) else write_list(v) for v in row.values()] for row in rows]
        for separator in ",;\t":
            assert read(delimited([rows[0], *cells], separator)) == questions
    with xlsxwriter.Workbook(tmp_path / "q.xlsx") as book:
        sheet = book.add_worksheet()
        for number, line in enumerate([rows[0], *cells]):
            for column, text in enumerate(line):
                sheet.write_string(number, column, text or "")
    assert read_questions(tmp_path / "q.xlsx") == questions
    typed = [row | {"reference": q.reference, "source": q.source} for row, q in zip(rows, questions, strict=True)]
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(typed), tmp_path / "q.parquet")
    assert read_questions(tmp_path / "q.parquet") == questions

import csv
import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

from tenbin import InputError, agreement, import_labels
from tenbin.ingest import read_table
from tenbin.records import Answer
from tenbin.store.labels import label_history, review_labels
from tenbin.workflows.review.correction import preferences
from tenbin.workflows.review.drawing import extend_review
from tests.reviews import A, B, judged_run, new_review


def sheet(cli, review, name="sheet.csv", *options):
    assert cli("review", "sheet", review.id, "--rater", "rater 1", "-o", name, *options).exit_code == 0
    return [row.cells for row in read_table(Path(name)).rows]


def save(rows, name="back.csv", encoding="utf-8"):
    with Path(name).open("w", encoding=encoding, newline="") as file:
        csv.writer(file).writerows([rows[0], *(row.values() for row in rows)])
    return name


def test_a_sheet_is_blind_and_its_text_stays_text(store, cli):
    judged_run(store, answer=lambda variant, position, _: Answer(text=f"=SUM({position},{int(variant == A)})"))
    rows = sheet(cli, new_review())
    assert " ".join(rows[0]) == "question reference answer task label comment guideline rater item"
    assert ["5: Right" in row["guideline"] for row in rows] == [True] + [False] * 7
    assert not any(secret in str(rows) for secret in (A, B, "It earns", "openai:judge"))
    assert Path("sheet.csv").read_text("utf-8").count("'=SUM(") == len(rows)
    assert cli("review", "sheet", new_review().id, "--rater", "x", "-o", "sheet.csv").exit_code == 2


def test_a_workbook_edited_in_japanese_comes_back(store, cli):
    judged_run(store)
    review = new_review()
    sheet(cli, review, "sheet.xlsx", "--lang", "ja")
    book = openpyxl.load_workbook("sheet.xlsx")
    column = [cell.value for cell in book.active[1]].index("評価") + 1
    for row, value in enumerate(["５", 4, None, " 3 ", 2.0], 2):
        book.active.cell(row, column).value = value
    book.save("sheet.xlsx")
    result = cli("labels", "import", "sheet.xlsx")
    assert "Labels imported: 4, from rater 1. Blank rows before a filled one count as skipped: 1." in result.output
    assert [label.value for label in review_labels(store, review.id)] == [5, 4, 3, 2, None]


def test_a_sorted_shift_jis_sheet_with_a_row_deleted_gives_each_label_to_its_own_answer(store, cli):
    judged_run(store)
    rows = sheet(cli, new_review(scale="yes-no"), "sheet.csv", "--lang", "ja")[1:]
    spellings = iter(["はい", "Yes", "ＹＥＳ", "○", "1", "TRUE"])
    for row in rows:
        row["評価"] = "いいえ" if row["回答"] in ("Reply one to 1", "Reply one to 3") else next(spellings)
    imported = import_labels(save(sorted(rows, key=lambda row: row["回答"]), encoding="cp932"))
    assert (imported.labels, imported.skipped) == (7, 1)
    assert agreement("demo").accuracy.value == 1


def test_drawing_more_makes_no_skips_of_a_sheet_that_is_out_and_the_next_sheet_holds_just_the_rest(store, cli):
    judged_run(store, [5] * 12, [5] * 12)
    review = new_review(size=4)
    first = [row | {"label": "5"} for row in sheet(cli, review)]
    extend_review(store, review.id, 8)
    assert import_labels(save(first)).skipped == 0
    second = [row | {"label": "4"} for row in sheet(cli, review, "more.csv")]
    assert (len(second), import_labels(save(second)).skipped) == (16, 0)
    assert "has labelled every item" in cli("review", "sheet", review.id, "--rater", "rater 1", "-o", "x.csv").stderr


def test_a_preference_on_a_sheet_is_about_the_side_that_the_sheet_showed(store, cli):
    judged_run(store, [1] * 10, [5] * 10)
    review = new_review(scale="preference")
    rows = [row | {"label": "１" if "one" in row["answer 1"] else "2"} for row in sheet(cli, review)]
    assert len({row["label"] for row in rows}) == 2
    import_labels(save(rows))
    assert preferences(store, review)["answer_correctness", A, B].value == -1


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"label": "4.5"}, "row 4: '4.5' is not a label"),
        ({"item": "12"}, "row 4: '12' is not an item"),
        ({"rater": ""}, "row 4: A rater needs a name"),
    ],
)
def test_one_bad_row_of_a_sheet_is_located_and_nothing_is_imported(store, cli, change, message):
    judged_run(store)
    rows = [row | {"label": "5"} for row in sheet(cli, new_review())]
    rows[2] |= change
    with pytest.raises(InputError, match=message):
        import_labels(save(rows))
    assert label_history(store) == []


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (f"id,variant,rater,label\nq0,{A},x,Yes\nq1,{A},x,はい\nq1,{A},y,no\n", {}),
        ("id,Question,Answer,x,y\n7,Question 0?,Reply one to 0,1,\n7,Question 1?,Reply  one to 1,1,0\n",
         {"columns": ["x", "y"]}),
        ("質問,回答,評価者,評価\nQuestion 0?,Reply one to 0,x,○\nQuestion 1?,Reply one to 1,x,○\n"
         "Question 1?,Reply one to 1,y,×\nQuestion 1?,Reply one to 1,y,×\n", {}),
    ],
)  # fmt: skip
def test_plain_tables_of_any_layout_give_the_same_labels(store, text, options):
    judged_run(store)
    Path("labels.csv").write_text(text, encoding="utf-8")
    import_labels("labels.csv", "demo", **options)
    found = [(item.texts["answer"][-8:], label.rater, label.value) for _, label, item in label_history(store)]
    assert found == [("one to 0", "x", 1), ("one to 1", "x", 1), ("one to 1", "y", 0)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"id,variant,rater,label\nq0,{A},x,5\nq9,{A},x,4\n", "row 3: run .* has no such answer"),
        (f"id,variant,rater,label\nq0,{A},x,5\nq1,{A},x,4\nq2,{A},x,yes\n", "row 4, column 'label': 'yes' is not"),
        (f"id,variant,rater,label\nq0,{A},x,5\nq0,{A},x,4\n", "rows 2 and 3"),
        (f"id,variant,rater,label\nq0,{A},x,1\n", "could be grades or yes and no"),
        (f"id,variant,rater,label,metric\nq0,{A},x,5,answer_correctness\nq1,{A},x,5,tone\n", "row 3: its metric is"),
        (f"id,variant,rater,label,by_judge\nq0,{A},x,5,FALSE\nq1,{A},gpt,5,TRUE\n", "row 3: its by_judge is"),
        (f"id,variant,label\nq0,{A},5\n", "no `rater` column"),
        (f"id,variant,x\nq0,{A},5\n", "no `label` column"),
        ("id,rater,label\nq0,x,5\n", "an `answer` or `variant` column"),
        (f"id,variant,rater,label\nq0,{A},x,\n", "holds no labels"),
    ],
)
def test_a_faulty_table_imports_nothing(store, text, message):
    judged_run(store)
    Path("labels.csv").write_text(text)
    with pytest.raises(InputError, match=message):
        import_labels("labels.csv", "demo")
    assert label_history(store) == []


def test_a_row_that_fits_two_repeats_must_say_which(store, cli):
    judged_run(store, [[5, 1]], [[5, 5]], answer=lambda variant, _, repeat: Answer(text=f"{variant} {repeat}"))
    row = {"id": "q0", "variant": A, "rater": "x", "label": 2}
    with pytest.raises(InputError, match="fits several"):
        import_labels(save([row]), "demo")
    import_labels(save([row | {"repeat": 1}]), "demo")
    cli("labels", "export", "-o", "all.jsonl")
    assert import_labels("all.jsonl", "demo").labels == 1
    assert json.loads(Path("all.jsonl").read_text()).items() >= {"answer": f"{A} 1", "label": 2, "rater": "x"}.items()


def test_nq301_imported_by_the_documented_commands_gives_the_known_figures(public_data, endpoint, cli):
    for path in (public_data / "nq301").glob("*.tsv"):
        Path(path.name).symlink_to(path)
    manual = (Path(__file__).parents[3] / "docs" / "review.md").read_text(encoding="utf-8")
    join, experiment, commands = re.findall(r"(?s)```\w+\n(.*?)```", manual[manual.index("[nq301 data]") :])[:3]
    subprocess.run([sys.executable, "-c", join], check=True)
    # The run's own judge is beside the point, and the builtin one would take a minute.
    Path("nq301.yaml").write_text(experiment.replace("judge: {", "judge: {model: 'openai:gpt-4o-mini', "))
    for command in commands.splitlines():
        result = cli(*shlex.split(command, comments=True)[1:])
        assert result.exit_code == 0, result.output
    assert re.search(r"Accuracy on pass or fail +0.848 .*\nCohen's κ +0.695 ", result.stdout), result.stdout

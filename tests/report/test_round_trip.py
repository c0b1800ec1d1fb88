from pathlib import Path

import pytest

from tenbin.ingest import read_questions
from tenbin.metrics.scoring import NOT_APPLICABLE
from tenbin.report.i18n import catalogue, language, retold
from tenbin.report.tables import FORMATS, write_table


@pytest.mark.parametrize("format", FORMATS)
def test_cells_that_look_like_formulas_read_back_as_written(format):
    references = ["-5", "=1+1", "＋81", "@desk", "'=quoted", "'tis"]
    with Path(f"q.{format}").open("wb") as file:
        rows = [{"question": "Q?", "reference": reference} for reference in references]
        write_table(file, format, {"question": str, "reference": str}, rows)
    assert [question.reference[0] for question in read_questions(Path(f"q.{format}"))] == references


def test_a_stored_cause_is_retold_in_japanese():
    token = language.set("ja")
    try:
        assert retold("The reply was empty. (asked 4 times)") == "応答が空でした。（4 回尋ねました）"
        assert retold("Something that {no} template says.") == "Something that {no} template says."
    finally:
        language.reset(token)
    assert set(NOT_APPLICABLE.values()) <= set(catalogue("ja"))

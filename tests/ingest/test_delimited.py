from pathlib import Path

import pytest

from tenbin.ingest import read_table


@pytest.mark.parametrize(
    ("written", "answers"),
    [
        ('1\t"Help!" by the Beatles\n2\t"Yesterday"\n', ['"Help!" by the Beatles', '"Yesterday"']),
        ('1\t"""Help!"" by the Beatles"\n2\t"Yesterday"\n', ['"Help!" by the Beatles', "Yesterday"]),
        ("1\tYes, one, two, three\n", ["Yes, one, two, three"]),
        ('1\t"two\nlines"\n', ["two\nlines"]),
    ],
)
def test_tab_separated_files_are_read_with_or_without_quoting(written, answers):
    Path("t.tsv").write_text("id\tanswer\n" + written)
    assert [row.cells["answer"] for row in read_table(Path("t.tsv")).rows] == answers

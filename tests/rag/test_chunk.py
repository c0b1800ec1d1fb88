from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from tenbin.rag.chunk import chunk_document, searchable
from tenbin.records import Document

HEADER = "| City | Limit |\n|---|---|\n"


def chunks(text, size=500, overlap=0.25):
    return chunk_document(Document(path="a.md", text=text), size, overlap)


def test_sections_are_cut_at_headings_and_know_their_path():
    text = "# Rules\n\n## Leave\n\nTen days a year.\n\n## Pay\n\nPaid on the 25th.\n"
    leave, pay = chunks(text, 40)
    assert (leave.heading, leave.text) == (("Rules", "Leave"), "## Leave\n\nTen days a year.")
    assert searchable(pay) == "Rules\n## Pay\n\nPaid on the 25th."
    (both,) = chunks(text, 500)
    assert (both.heading, both.text) == (("Rules",), text[text.index("## Leave") :].strip())


def test_headings_as_people_save_them():
    assert chunks("\ufeff#\u3000規程\r\n\r\n## C# ##\r\n本文。")[0].heading == ("規程", "C#")
    assert chunks("Rules\n=====\n\nText.")[0].heading == ("Rules",)
    assert chunks("---\ntitle: x\n---\nText.")[0].heading == ()
    assert chunks("# Only a title")[0].text == "# Only a title"


def test_a_hash_in_a_fence_is_no_heading():
    found = chunks("# Setup\n````sh\n```\n# install it first\nmake install\n````\nThen run it.", 30)
    assert {chunk.heading for chunk in found} == {("Setup",)}


def test_japanese_is_cut_between_sentences_with_overlap():
    found = chunks("".join(f"これは第{number}文です。" for number in range(10, 40)), 50)
    assert all(chunk.text.startswith("これは") and chunk.text.endswith("。") for chunk in found)
    assert {before.span[1] - after.span[0] for before, after in pairwise(found)} == {10}


def test_a_split_table_repeats_its_header():
    rows = [f"| City {number} | {number},000 |" for number in range(30)]
    found = chunks(HEADER + "\n".join(rows), 120, 0)
    assert all(chunk.text.startswith(HEADER) and len(chunk.text) <= 120 for chunk in found)
    assert [row for chunk in found for row in chunk.text.splitlines()[2:]] == rows


def test_page_marks_set_the_page_and_stay_out_of_the_text():
    text = "<!-- page 1 -->\nFirst page.\n<!-- page 2 -->\nIt goes on.\n\n# Next\nSecond page."
    assert [(chunk.page, chunk.text) for chunk in chunks(text)] == [
        (1, "First page.\nIt goes on."),
        (2, "# Next\nSecond page."),
    ]


PARTS = ["\n# T\n", "\n## U\n", "\n### V\n", "\n\n", "\n```\n", "\n<!-- page 3 -->\n", "\n| H | I |\n|-|-|\n"]
PARTS += ["| x | x |\n", "Xx x x. ", "あああ。", "x" * 70, "x " * 40, "\r\n"]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PARTS), max_size=40).map("".join), st.integers(40, 200), st.floats(0, 0.9))
def test_chunks_are_ordered_bounded_and_lose_no_text(text, size, overlap):
    found = chunks(text, size, overlap)
    covered = {position for chunk in found for position in range(*chunk.span)}
    assert {position for position, character in enumerate(text) if character in "xXあ"} <= covered
    for chunk in found:
        assert 0 < len(chunk.text) <= size
        assert "page" not in chunk.text
        assert chunk.text.endswith(text[slice(*chunk.span)].replace("<!-- page 3 -->\n", ""))
    for before, after in pairwise(found):
        assert before.span[0] < after.span[0]
        assert before.span[1] < after.span[1]
        assert before.span[1] - after.span[0] <= size * overlap

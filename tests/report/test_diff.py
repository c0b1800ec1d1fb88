import pytest
from hypothesis import given
from hypothesis import strategies as st

from tenbin.report.diff import mark_differences


@pytest.mark.parametrize(
    ("a", "b", "only_a", "only_b"),
    [
        ("You get 10 days of leave.", "You get 20 days of leave.", ["10"], ["20"]),
        ("上限は35,000円です。", "上限は27,000円です。", ["35,000"], ["27,000"]),
        ("部長が承認する。", "第5条により部長が承認する。", [], ["第5条により"]),
        ("red fox runs", "blue cat runs", ["red fox"], ["blue cat"]),
        ("same", "same", [], []),
    ],
)
def test_only_what_differs_is_marked(a, b, only_a, only_b):
    marked = [[piece.text for piece in pieces if piece.changed] for pieces in mark_differences(a, b)]
    assert marked == [only_a, only_b]


@given(st.text(), st.text())
def test_the_pieces_join_up_to_the_texts(a, b):
    assert ["".join(piece.text for piece in pieces) for pieces in mark_differences(a, b)] == [a, b]

import pytest

from tenbin.records import Answer
from tenbin.store.browse import positions_matching
from tests.stored import stored_run

ANSWERS = ["ＶＰＮ is 10日", "ｶﾞｲﾄﾞ (a+b)", "㈱ カイト", "vpn ①"]


@pytest.mark.parametrize(
    ("word", "found"),
    [
        ("Vpn", [0, 3]),
        ("１０日", [0]),
        ("ガイド", [1]),
        ("(a+b)", [1]),
        ("㈱", [2]),
        ("ｶｲﾄ", [2]),
        (".*", []),
        ("\\#&~", []),
    ],
)
def test_a_word_is_found_in_any_case_and_width_and_stays_text(store, word, found):
    run = stored_run(store, {"A": [5] * 4}, answer=lambda variant, position, _: Answer(text=ANSWERS[position]))
    assert sorted(positions_matching(store, run, ["A"], word)) == found

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tenbin.metrics.builtin.reading import Bag, read


def amounts(text):
    return [(q.amount, q.unit) for sentence in read(text) for term in sentence.terms if (q := term.quantity)]


@pytest.mark.parametrize(
    ("spellings", "expected"),
    [
        (["10日", "十日", "１０日間", "ten days", "a 10-day break", "ten (10) working days"], [(10, "day")]),
        (
            ["13,000円", "1万3千円", "一万三千円", "1.3万円", "￥１３，０００", "JPY 13000", "thirteen thousand yen"],
            [(13000, "yen")],
        ),
        (["1時間半", "1時間30分", "90 minutes", "an hour and a half", "1 hour and 30 minutes"], [(90, "minute")]),
        (["午後3時半", "15:30", "3:30 p.m.", "十五時三十分"], [(930, "clock")]),
        (["1年6か月", "一年半", "18ヶ月", "eighteen months"], [(18, "month")]),
        (["35%", "三割五分", "thirty-five per cent"], [(35, "percent")]),
        (["令和6年4月1日", "二〇二四年四月一日", "2024-04-01"], [(2024, "year"), (4, "calendar month"), (1, "date")]),
        (["第十二条第2項", "Article 12(2)", "§ 12"], [(12, "article")]),
        (["$1.5 million", "1,500,000 dollars"], [(1_500_000, "dollar")]),
        (["一般職", "十分な説明", "千葉と九州", "万一の場合", "一部の社員", "no one may go"], []),
    ],
)
def test_spellings_of_one_quantity_read_alike(spellings, expected):
    assert {text: amounts(text) for text in spellings} == dict.fromkeys(spellings, expected)


def in_kanji(number):
    def group(value):
        places = zip(f"{value:04d}", ("千", "百", "十", ""), strict=True)
        return "".join(
            ("" if d == "1" and unit else "〇一二三四五六七八九"[int(d)]) + unit for d, unit in places if d != "0"
        )

    return (group(number // 10_000) + "万" if number >= 10_000 else "") + group(number % 10_000)


@given(st.integers(1, 99_999_999))
def test_any_kanji_numeral_is_its_number(number):
    assert amounts(f"上限は{in_kanji(number)}円です。") == [(number, "yen")]


def test_a_footnote_mark_is_not_part_of_a_number():
    assert amounts("It opened in 1987¹.") == amounts("It opened in 1987[2].") == [(1987, "year")]


def test_an_article_number_is_not_a_count():
    (six,) = read("6")[0].terms
    assert Bag(read("6 days")).has(six)
    assert not Bag(read("Article 6")).has(six)


@pytest.mark.parametrize(
    ("text", "negative"),
    [
        ("申請しなければならない。", False),
        ("申請してはならない。", True),
        ("No more than 5 days.", False),
        ("It isn't paid.", True),
    ],
)
def test_only_a_real_negation_counts(text, negative):
    assert bool(read(text)[0].negative_clauses) == negative

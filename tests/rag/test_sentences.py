import pytest
from hypothesis import given
from hypothesis import strategies as st

from tenbin.rag.sentences import sentence_spans, split_sentences
from tenbin.rag.tokenize import tokenize


@pytest.mark.parametrize(
    "sentences",
    [
        ["It is 1.5 days.", " Ask Dr. Sato, e.g. by mail.", " Really?", ' "Yes."', " See No. 3."],
        ["Choose no.", " Then leave."],
        ["休暇は10日とする。", "「繰り越せる。」と定める（ただし。例外あり）。", "よいか？"],
        ["１．目的を定める．", "次の文．"],
        ["## Article 1. Purpose", "\n1. First item.", "\n- second item", "\n| a. B | c |"],
        ["A line that is\nwrapped here.", "\na) an item"],
        ["「閉じない。", "次の文。"],
    ],
)
def test_sentences(sentences):
    assert split_sentences("".join(sentences)) == [sentence.strip() for sentence in sentences]


def test_markup_is_no_sentence():
    assert split_sentences("| a |\n|---|\n<!-- page 2 -->\n```mermaid\nA --> B\n```") == ["| a |", "A --> B"]


@given(st.text('aB1 .!?。「」（）．\n\r|#、"\u3000'))
def test_spans_cover_all_but_white_space(text):
    pieces = [text[start:end] for start, end in sentence_spans(text)]
    assert all(piece and piece == piece.strip() for piece in pieces)
    assert "".join("".join(pieces).split()) == "".join(text.split())


def test_terms_ignore_case_width_inflection_and_separators():
    assert tokenize("Employee's HOTELS: 13,000") == tokenize("employees ｈｏｔｅｌ １３０００")
    assert tokenize("有給休暇は1.5日 ｶﾞｽ") == ["有給", "給休", "休暇", "暇は", "1.5", "日", "ガス"]

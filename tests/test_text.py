import pytest

from tenbin.text import decode

ENGLISH = "How many days of annual leave does a new employee get?,Ten days\r\n" * 60


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        *[(words, "cp932") for words in ("質問,模範解答", "就業規則", "総務", "テスト")],
        *[(words, "cp1252") for words in ("£20", "don’t", "naïve café", "€5 §3")],
        *[("社内規程の比較", encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "iso2022_jp")],
        ("~{ab~} +AGE-", "ascii"),
    ],
)
def test_a_few_words_among_pages_of_english_keep_their_letters(words, encoding):
    text = f"{words}\r\n{ENGLISH}"
    assert decode(text.encode(encoding)) == text

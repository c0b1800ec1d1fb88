import pytest
import sacrebleu
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from tenbin.metrics import Case
from tenbin.metrics.catalogue import ENTRIES
from tenbin.records import Question
from tests.metrics.library.scored import formula

LEXICAL = [name for name, entry in ENTRIES.items() if entry.family == "lexical"]
ENGLISH = st.lists(st.sampled_from(["The", "the", "cat", "sat,", "didn't", "3.5", "naïve…", "(on)"])).map(" ".join)
JAPANESE = st.text("有給休暇は十日です、。カー", min_size=1)


def value(name, answer, *references, **options):
    case = Case(question=Question(id="", question="?", reference=references), answer=answer)
    return formula(name, case, **options).value


@pytest.mark.parametrize(
    ("answer", "reference", "match", "f1"),
    [
        ("The Denver Broncos!", "denver  broncos", 1, 1),
        ("Broncos of Denver", "Denver Broncos", 0, 0.8),
        ("U.S.", "US", 1, 1),
        ("cat cat", "cat", 0, 2 / 3),
        ("", "cat", 0, 0),
        ("「１０日」。", "10日", 1, 1),
        ("ｶﾞｲﾄﾞ", "ガイド", 1, 1),
        ("有給は10日です", "10日", 0, 4 / 9),
        ("1.5日", "15日", 0, 0.5),
        ("A型", "型", 0, 2 / 3),
    ],
)
def test_squad_scores(answer, reference, match, f1):
    assert (value("exact_match", answer, reference), value("f1", answer, reference)) == approx((match, f1))


@pytest.mark.parametrize(
    ("answer", "reference", "expected"),
    [
        # The English values are those of rouge-score 0.1.2.
        ("The cat sat on the mat, didn't it?", "the cat was on the mat", (0.666667, 0.461538, 0.666667)),
        ("Beyoncé won 3.5 awards in 2010", "In 2010, Beyonce won 6 awards", (0.615385, 0.181818, 0.307692)),
        ("police kill the gunman", "police killed the gunman", (0.75, 0.333333, 0.75)),
        ("the gunman kill police", "police killed the gunman", (0.75, 0.333333, 0.5)),
        ("休暇は十日", "休暇は五日間", (8 / 11, 4 / 9, 8 / 11)),
        ("привет мир", "привет мир", (1, 1, 1)),
    ],
)
def test_rouge(answer, reference, expected):
    assert [value(f"rouge_{kind}", answer, reference) for kind in "12l"] == approx(expected, abs=1e-6)


def test_recall_forgives_a_long_answer():
    long = "It is 10 days in all"
    assert [value("f1", long, "10 days", measure=each) for each in ("recall", "precision")] == approx([1, 1 / 3])


@given(ENGLISH, st.lists(ENGLISH, min_size=1, max_size=3))
def test_bleu_equals_sacrebleu_in_english(answer, references):
    assert value("bleu", answer, *references) == approx(sacrebleu.sentence_bleu(answer, references).score / 100)


@given(JAPANESE, JAPANESE)
def test_bleu_equals_sacrebleu_by_character_in_japanese(answer, reference):
    expected = sacrebleu.sentence_bleu(answer, [reference], tokenize="char").score / 100
    assert value("bleu", answer, reference) == approx(expected)


def test_levenshtein():
    assert value("levenshtein", "kitten", "sitting") == approx(1 - 3 / 7)
    assert value("levenshtein", "１０日間\n", "10日") == 0.75


def test_meteor_gives_the_example_in_nltks_documentation():
    answer = "It is a guide to action which ensures that the military always obeys the commands of the party"
    reference = "It is a guide to action that ensures that the military will forever heed Party commands"
    assert value("meteor", answer, reference) == approx(0.6944, abs=1e-4)
    assert value("meteor", "cats running", "cat runs") == approx(1 - 0.5 / 8)


@pytest.mark.parametrize("name", LEXICAL)
def test_each_reads_japanese_and_takes_the_best_reference(name):
    right, near, other = "有給休暇は１０日です", "有給休暇は5日です", "食堂を閉める"
    assert value(name, right, other, "有給休暇は10日です") > 0.99
    assert value(name, right, other) == value(name, "", other) == 0
    assert name == "exact_match" or 0.3 < value(name, right, near) < 0.95

import pytest
from pytest import approx

from tenbin.errors import SetupError
from tenbin.models.encoders import embed
from tenbin.models.token_vectors import token_vectors
from tests.metrics.library.scored import score, scores, values

SMALL = "sentence-transformers/all-MiniLM-L6-v2"
REFERENCE = "Employees receive 10 days of annual leave."
ANSWERS = ["You get ten days of paid leave.", "The canteen closes at nine."]
PAID = {"embedding": "openai:text-embedding-3-small"}


def test_similarity_is_the_cosine_with_the_best_reference():
    *answers, reference = embed(SMALL, [*ANSWERS, REFERENCE])
    found = values(
        "embedding_similarity", [*ANSWERS, " "], reference=["Blue.", REFERENCE], options={"embedding": SMALL}
    )
    assert found[0] == approx(answers[0] @ reference, abs=1e-5)
    assert found[1] < 0.3 and found[2] == 0


def test_similarity_reads_japanese_to_the_end():
    start = "社員食堂は平日の昼に営業しており、日替わり定食を提供しています。" * 12
    ends = ["年次有給休暇は１０日です。" * 30, "駐車場は地下にあります。" * 30]
    right, wrong = values("embedding_similarity", [start + end for end in ends], reference=["有給休暇は10日とする。"])
    assert right > wrong + 0.2


def test_a_paid_embedding_is_paid_for_once(endpoint):
    for _ in range(2):
        assert values("embedding_similarity", ["a b", ""], reference=["a c", "d"], options=PAID) == approx([0.5, 0])
    assert [seen.body["input"] for seen in endpoint.requests] == [["a b", "a c", "d"]]


@pytest.mark.parametrize(
    ("measure", "expected"),
    [
        ("precision", [0.76036, 0.32709, 0.82581]),
        ("recall", [0.74389, 0.23948, 0.75752]),
        ("f1", [0.75204, 0.27651, 0.7902]),
    ],
)
def test_bertscore_gives_the_values_of_bert_score_0_3_13(measure, expected):
    answers = [*ANSWERS, "有給休暇は十日です。"]
    references = [REFERENCE, REFERENCE, "年次有給休暇は10日とする。"]
    options = {"scorer": SMALL, "measure": measure}
    found = [
        score("bertscore", a, reference=[r], options=options).value for a, r in zip(answers, references, strict=True)
    ]
    assert found == approx(expected, abs=1e-4)


def test_moverscore_gives_the_values_of_moverscore_v2():
    found = values("moverscore", [*ANSWERS, REFERENCE, ""], reference=[REFERENCE], options={"scorer": SMALL})
    assert found == approx([0.35295, -0.18398, 1, 0], abs=1e-3)


def test_a_long_text_is_read_whole_and_a_huge_one_fails_alone():
    assert token_vectors(SMALL, "word " * 600 + "end", 1).tokens[-2] == "end"
    huge, plain = scores("bertscore", ["word " * 5000, REFERENCE], reference=[REFERENCE], options={"scorer": SMALL})
    assert huge.status == "unscored" and "the limit is 4096" in huge.reason
    assert plain.value == approx(1)


def test_a_layer_that_the_model_lacks_is_refused():
    with pytest.raises(SetupError, match="has 6 layers"):
        token_vectors(SMALL, "text", 9)


def test_moverscore_counts_every_piece_of_a_japanese_word():
    same, other = values("moverscore", ["ｶﾀﾛｸ", "カメラ"], reference=["カタロク"], options={"scorer": SMALL})
    assert same == approx(1, abs=1e-2) and other < 0.6

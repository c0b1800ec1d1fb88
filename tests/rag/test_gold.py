import unicodedata

import pytest

from tenbin.rag.chunk import chunk_document
from tenbin.rag.gold import Gold, resolve_source
from tenbin.records import Document, Passage, Question

PAY = Document(path="hr/pay.md", text="Pay is monthly. It comes on the **25th**. Bonus is in June. Tax is withheld.")
GUIDE = Document(path=unicodedata.normalize("NFD", "ガイド.pdf"), text="上限は１３，０００円とする。ｶﾞｽ代は含まない。")
DOCUMENTS = [PAY, GUIDE, Document(path="a/x.md", text="Bonus is in June."), Document(path="b/x.md", text="B")]


def marks(passages, documents=DOCUMENTS, **gold):
    return [passage.gold for passage in Gold(documents).mark(Question(id="1", question="?", **gold), passages)]


@pytest.mark.parametrize("name", ["hr/pay.md", "hr\\pay", " ./HR/Pay.MD", "pay", "ｐａｙ.md", "handbook/hr/pay.md"])
def test_a_source_as_people_type_it(name):
    assert resolve_source(name, DOCUMENTS) == PAY


def test_composed_ambiguous_and_unknown_names():
    assert resolve_source("ガイド", DOCUMENTS) == GUIDE
    assert [resolve_source(name, DOCUMENTS) for name in ("x.md", "c/x.md", "nothing", "")] == [None] * 4


def test_only_chunks_that_overlap_the_evidence_hit():
    passages = [*chunk_document(PAY, 26, 0), *chunk_document(DOCUMENTS[2], 26, 0)]
    assert marks(passages, source=("pay",)) == [True, True, True, True, False]
    assert marks(passages, source=("pay",), evidence="the 25th.\nBonus") == [False, True, True, False, False]
    assert marks(passages, evidence="Bonus is in June") == [False, False, True, False, True]
    assert marks(chunk_document(GUIDE, 20, 0), evidence="13,000 円とする。ガス") == [True, True]


def test_a_compressed_passage_hits_only_if_the_evidence_survived():
    (whole,) = chunk_document(PAY, 500, 0)
    shortened = [whole.model_copy(update={"text": text}) for text in ("Pay is monthly.", "Bonus is in June.")]
    assert marks(shortened, evidence="Bonus is in June. Tax is") == [False, True]


def test_given_passages():
    given = [
        Passage(text="So. Bonus is in June", source="docs\\pay.md"),
        Passage(text="No."),
        Passage(text="", source="z"),
    ]
    assert marks(given, None, source=("pay",)) == [True, None, False]
    assert marks(given, None, evidence="bonus is in June. Tax is") == [True, False, False]


def test_what_cannot_be_known_is_no_miss():
    passages = chunk_document(PAY, 500, 0)
    assert marks(passages) == [None]
    assert marks(passages, source=("gone.md",)) == [None]
    assert marks(passages, source=("pay",), evidence="never written") == [None]
    assert marks(passages, source=("pay",), answerable=False) == [None]

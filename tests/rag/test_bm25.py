from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tenbin.rag.bm25 import Bm25, Statistics
from tenbin.rag.fuse import best, fuse_ranks, fuse_scores

terms = st.lists(st.sampled_from("abcdef"), min_size=1, max_size=8)


@given(st.lists(terms, min_size=1, max_size=8), terms)
def test_scores_equal_those_of_rank_bm25(texts, query):
    expected = Statistics(texts).get_scores(query)
    np.testing.assert_allclose(Bm25(texts).scores([Counter(query)])[0], expected, rtol=1e-5)


def test_two_texts_are_told_apart_and_texts_may_have_no_terms():
    assert (Bm25([["a"], ["b"]]).scores([{"b": 1}, {}]) > 0).tolist() == [[False, True], [False, False]]
    assert Bm25([[]]).scores([{"a": 1}]).tolist() == [[0]]


@given(st.lists(st.integers(0, 3)), st.integers(1, 6))
def test_best_is_a_stable_sort(scores, count):
    expected = sorted(range(len(scores)), key=lambda place: -scores[place])[:count]
    assert best(np.array(scores, np.float32), count).tolist() == expected


def test_with_no_shared_term_the_vectors_decide():
    for fuse in (fuse_scores, fuse_ranks):
        assert best(fuse(np.zeros(3), np.array([0.1, 0.9, 0.5])), 3).tolist() == [1, 2, 0]

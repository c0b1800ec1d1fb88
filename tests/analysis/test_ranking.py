import numpy as np
import pytest

from tenbin.analysis import paired_difference
from tenbin.analysis.ranking import adjusted_means, challenges, frontier, matched_means

NAN = np.nan


def draw(rng, skills, questions, family):
    """Variants that meet the same easy and hard questions."""
    ability = np.array(skills)[:, None] + rng.normal(size=questions)
    noisy = ability + rng.normal(size=(3, *ability.shape))
    if family == "repeats":
        return (noisy > 0).mean(axis=0)
    if family == "continuous":
        return 1 / (1 + np.exp(-noisy[0]))
    passes = (noisy[0] > 0).astype(float)
    return np.where(rng.random(passes.shape) < 0.2, NAN, passes) if family == "gaps" else passes


@pytest.mark.parametrize("family", ["passes", "gaps", "repeats", "continuous"])
@pytest.mark.parametrize("skills", [[0, 0], [0] * 8, [0, 0, 0, -0.1, -1, -1]], ids=["two", "all tied", "mixed"])
def test_a_truly_best_variant_is_excluded_at_most_one_time_in_twenty(skills, family):
    rng, draws = np.random.default_rng(4), 300
    wrong = sum(
        any(test.succeeds for test in challenges(draw(rng, skills, 150, family))[: skills.count(0)])
        for _ in range(draws)
    )
    assert wrong / draws <= 0.05


def test_testing_against_the_observed_leader_uncorrected_would_not_keep_that_promise():
    rng, wrong = np.random.default_rng(4), 0
    for _ in range(100):
        outcomes = draw(rng, [0] * 8, 150, "passes")
        order = outcomes.mean(axis=1).argsort()
        wrong += paired_difference(outcomes[order[0]], outcomes[order[-1]]).verdict != "undecided"
    assert wrong > 20


def test_a_clearly_worse_variant_is_usually_found():
    rng = np.random.default_rng(4)
    assert sum(challenges(draw(rng, [0] * 7 + [-1], 150, "passes"))[-1].succeeds for _ in range(100)) > 90


@pytest.mark.parametrize("family", ["passes", "repeats", "continuous"])
def test_between_two_it_is_the_plain_paired_test(family):
    outcomes = draw(np.random.default_rng(1), [-0.5, 0], 80, family)
    worse, better = challenges(outcomes)
    assert (worse.rival, worse.p_value, better.p_value) == (1, paired_difference(*outcomes).p_value, 1)


def test_the_correction_eases_as_variants_fall_away():
    outcomes = np.array([[1.0] * 20, [0] * 8 + [1] * 12, [0] * 20, [0] * 19 + [1]])
    assert [test.correction for test in challenges(outcomes)] == [3, 3, 6, 5]
    assert challenges(outcomes)[1].p_value == pytest.approx(3 * 2 / 2**8)


def test_missing_the_hard_questions_is_no_advantage():
    outcomes = np.array([[1, 1, 1, 0, NAN, NAN], [1, 1, 1, 1, 0, 0]])
    skipper, steady = adjusted_means(outcomes)
    assert steady - skipper == pytest.approx(0.25, abs=1e-5)


def test_variants_that_share_no_question_keep_their_means_and_beat_nobody():
    outcomes = np.array([[1] * 20 + [NAN] * 21, [NAN] * 21 + [0] * 20])
    assert adjusted_means(outcomes) == pytest.approx([1, 0])
    assert [test.p_value for test in challenges(outcomes)] == [1, 1]


def test_a_cell_without_its_match_is_left_out():
    before, after = matched_means(np.array([[1, 0, NAN], [0, 0, 1]]), np.array([[1, 1, 1], [NAN, 0, NAN]]))
    assert (before.tolist(), after.tolist()) == ([1, 0], [1, 0.5])


def test_the_frontier_keeps_what_nothing_cheaper_matches():
    assert frontier([3, 1, 2, 1, 4, 3], [0.9, 0.5, 0.5, 0.4, 0.8, 0.9]) == [1, 0, 5]

import numpy as np

from benchmarks.race import load_outcomes, replay
from tenbin.analysis.race import next_checkpoint, survivors


def test_checkpoints_advance_and_end_at_the_total():
    for total in (1, 20, 21, 10_000):
        points = [0]
        while points[-1] < total and len(points) < 40:
            points.append(next_checkpoint(points[-1], total))
        assert points[-1] == total
        assert points == sorted(set(points))


def test_only_a_variant_that_is_clearly_behind_leaves():
    outcomes = np.ones((3, 20))
    outcomes[1, :1] = outcomes[2, :8] = 0
    assert survivors(outcomes, 300) == survivors(outcomes) == [0, 1]
    assert survivors(outcomes * 100 - 300, 300) == [0, 1]


def test_equal_variants_all_stay():
    assert survivors(np.ones((100, 20)), 300) == list(range(100))


def test_a_variant_without_scores_neither_leaves_nor_pushes_others_out():
    outcomes = np.zeros((3, 20))
    outcomes[:2] = np.nan
    outcomes[1, :5] = 1
    assert survivors(outcomes, 300) == [0, 1, 2]


def test_missing_the_hard_questions_is_no_advantage():
    outcomes = np.tile(np.arange(100) % 2.0, (2, 1))
    outcomes[0, ::2] = np.nan
    assert survivors(outcomes, 300) == [0, 1]


def test_nq301_takes_a_third_of_the_cells(public_data):
    outcomes = np.nan_to_num(load_outcomes(public_data / "nq301"))
    orders = (np.random.default_rng(seed).permutation(outcomes, axis=1) for seed in range(40))
    winners, cells = np.array([replay(order) for order in orders]).T
    assert cells.mean() <= outcomes.size / 3
    assert np.mean(winners == outcomes.mean(axis=1).argmax()) >= 0.9

"""Ranges and verdicts, against worked examples and in simulations where the truth is known."""

from itertools import product

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from scipy.stats import binomtest

from teacup.learn.evidence import luck
from teacup.learn.scores import Fraction
from teacup.wording.numbers import percent

SIZES = [[10] * 2, [17, 3], [5] * 4, [20, 6, 3, 1], [8] * 10, [30, 20, 10, 5, 5, 3, 2, 2, 1, 1]]


def first(right, total):
    return np.arange(total) < right


def duel(won, lost):
    ahead = first(won, won + lost)
    return luck.Duel.between(ahead, ~ahead, np.arange(won + lost))


def answers(chance, objects, accuracy):
    """Nine photos in ten go as their object does."""
    own, shared = chance.random((2, len(objects))) < accuracy
    return np.where(chance.random(len(objects)) < 0.9, shared[objects], own)


@pytest.mark.parametrize(("right", "total"), [(13, 20), (0, 10), (20, 20), (8400, 10000)])
def test_single_photos_get_wilsons_interval(right, total):
    theirs = binomtest(right, total).proportion_ci(method="wilson")
    assert luck.interval(first(right, total), np.arange(total)) == pytest.approx(theirs)


@pytest.mark.parametrize(("won", "lost"), [(5, 2), (5, 0), (0, 6), (4, 4), (2600, 2400)])
def test_single_photos_get_mcnemars_test(won, lost):
    assert duel(won, lost).chance == pytest.approx(binomtest(won, won + lost).pvalue)


def test_photos_that_both_get_right_say_nothing():
    assert luck.Duel.between(first(77, 100), first(70, 100), np.arange(100)) == duel(7, 0)
    assert [duel(won, 0).could_be_luck for won in (0, 5, 6)] == [True, True, False]


@given(st.lists(st.integers(-5, 5).filter(bool), min_size=1, max_size=7))
def test_the_chance_is_that_of_tossing_a_coin_for_each_object(margins):
    objects = np.repeat(range(len(margins)), np.abs(margins))
    ahead = np.array(margins)[objects] > 0
    gaps = np.array(list(product((1, -1), repeat=len(margins)))) @ margins
    expected = (abs(gaps) >= abs(sum(margins))).mean()
    assert luck.Duel.between(ahead, ~ahead, objects).chance == pytest.approx(expected)


def test_joining_a_loss_to_a_win_does_not_make_it_go_away():
    ahead, joined = first(7, 8), np.minimum(np.arange(8), 6)
    assert not luck.Duel.between(ahead, ~ahead, joined).could_be_luck
    assert luck.Duel.between(ahead, ~ahead, np.arange(8), joined).could_be_luck


@pytest.mark.parametrize("sizes", SIZES, ids=str)
def test_the_range_holds_the_truth_though_photos_of_an_object_are_alike(sizes):
    chance, objects = np.random.default_rng(0), np.repeat(range(len(sizes)), sizes)

    def coverage(counted, accuracy):
        ranges = [luck.interval(answers(chance, objects, accuracy), counted) for _ in range(400)]
        return np.mean([low <= accuracy <= high for low, high in ranges])

    assert min(coverage(objects, accuracy) for accuracy in (0.5, 0.65, 0.8, 0.92)) >= 0.9
    assert coverage(np.arange(len(objects)), 0.65) < 0.8


@pytest.mark.parametrize("sizes", SIZES, ids=str)
def test_equal_models_are_seldom_called_different(sizes):
    chance, objects = np.random.default_rng(0), np.repeat(range(len(sizes)), sizes)
    pairs = [[answers(chance, objects, 0.65) for _ in "ab"] for _ in range(400)]

    def different(counted):
        return np.mean([not luck.Duel.between(*pair, counted).could_be_luck for pair in pairs])

    assert different(objects) <= 0.07 < different(np.arange(len(objects)))


def verdict(both, won, lost, neither, each=1):
    """From how many objects the model and the baseline both got right, and so on."""
    kinds = np.repeat(range(4), np.multiply([both, won, lost, neither], each))
    right, baseline, objects = kinds < 2, kinds % 2 == 0, np.arange(len(kinds)) // each
    score = Fraction(int(baseline.sum()), len(kinds))
    paired = luck.Duel.between(right, baseline, objects)
    return luck.Verdict.of(luck.interval(right, objects), score, paired), right.mean(), score.share


@settings(max_examples=500)
@given(st.tuples(*[st.integers(0, 15) | st.integers(0, 3000)] * 4), st.integers(1, 3))
@example((8, 8, 2, 2), 1)
@example((200, 5, 0, 0), 1)
@example((2999, 1, 0, 0), 1)
def test_a_gap_could_be_luck_exactly_when_the_range_as_shown_reaches_the_baseline(counts, each):
    both, won, lost, neither = counts
    (interval, could_be_luck), *shares = verdict(both + 1, won, lost, neither, each)
    low, high, score, mark = (float(percent(one)[:-1]) for one in (*interval, *shares))
    assert could_be_luck == (low <= mark <= high) == (interval.low <= shares[1] <= interval.high)
    assert low <= score <= high


@pytest.mark.parametrize(
    ("counts", "expected"),
    [
        ((8, 5, 2, 5), ((0.43, 0.82), True)),
        ((8, 8, 2, 2), ((0.5, 0.92), True)),  # Wilson alone starts at 58%
        ((70, 7, 0, 23), ((0.68, 0.84), True)),  # McNemar alone says that it is no luck
        ((10, 9, 0, 1), ((0.76, 0.99), False)),
        ((2, 2, 8, 8), ((0.08, 0.5), True)),
        ((1, 0, 9, 10), ((0.01, 0.24), False)),
        ((0, 13, 0, 7), ((0.43, 0.82), None)),
    ],
)
def test_the_more_careful_of_range_and_duel_decides(counts, expected):
    assert verdict(*counts)[0] == expected

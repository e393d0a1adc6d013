import numpy as np
import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from teacup.errors import Refusal
from teacup.learn.evidence import growth, methods
from teacup.learn.model import Examples, Recipe
from teacup.learn.views import Pixels
from tests.factories import refused

RECIPE = Recipe(Pixels(4, 4, grey=True))
NAMES = ["mug", "glass", "cup"]


def compared(rows, labels, groups=None):
    groups = groups or list(map(str, range(len(labels))))
    return methods.compare(rows, labels, methods.deal(labels, groups, NAMES[:2]), RECIPE)


def noisy(labels, signal, length=16, seed=0):
    return np.random.default_rng(seed).normal(size=(len(labels), length)) + signal * labels[:, None]


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 7)), max_size=60))
@settings(max_examples=25)
def test_folds_hold_every_photo_once_and_split_no_group(photos):
    photos += [(label, group) for label in range(3) for group in (10 + label, 20 + label)]
    labels, groups = np.array([label for label, _ in photos]), [str(group) for _, group in photos]
    try:
        folds = methods.deal(labels, groups, NAMES)
    except Refusal:
        reject()
    assert {len(set(labels[fold])) for fold in folds} == {3}
    assert sorted(np.concatenate(folds)) == list(range(len(photos)))
    assert sum(len({groups[one] for one in fold}) for fold in folds) == len(set(groups))
    fewest = min(len({group for own, group in photos if own == label}) for label in range(3))
    assert 2 <= len(folds) <= min(fewest, 5)


def test_a_class_of_one_object_is_named():
    with refused("only one object of glass"):
        methods.deal(np.array([0, 0, 1, 1]), ["a", "b", "c", "c"], NAMES[:2])


def test_a_session_with_both_classes_never_makes_an_easy_task_look_hopeless():
    labels, groups = np.repeat([0, 1, 0, 1], 10), list("a" * 20 + "b" * 10 + "c" * 10)
    assert compared(noisy(labels, 5), labels, groups).tied[0].method == "linear"


def test_groups_that_leave_some_fold_without_a_class_are_refused():
    with refused("parts that each have every class"):
        methods.deal(np.array([0, 1, 1, 2, 2, 0]), list("aabbcc"), NAMES)


def test_among_ties_the_simplest_method_comes_first():
    labels = np.arange(60) % 2
    comparison = compared(noisy(labels, 5), labels)
    assert [one.method for one in comparison.tied][:2] == ["linear", "neighbours"]
    assert comparison.ranked[-1].method == "baseline"
    assert comparison.ranked[-1].balanced_accuracy == (0.5, 0)
    assert {precision for _, precision in comparison.tied[0].curve} == {1}


def test_a_border_that_is_not_straight_beats_the_linear_model():
    rows = np.random.default_rng(0).normal(size=(200, 2))
    comparison = compared(rows, (rows.prod(axis=1) > 0).astype(int))
    assert {"baseline", "linear"}.isdisjoint(one.method for one in comparison.tied)


def test_bursts_fool_nothing_once_their_groups_are_kept_whole():
    objects = np.arange(40) % 2
    rows, labels = np.repeat(noisy(objects, 0, seed=3), 5, axis=0), np.repeat(objects, 5)
    assert compared(rows, labels).ranked[0].accuracy.mean > 0.95
    assert compared(rows, labels, [str(n // 5) for n in range(200)]).tied[0].method == "baseline"


def test_a_sample_keeps_the_mix_of_classes_and_enough_of_a_rare_one():
    labels = np.repeat([0, 1, 2], [15_000, 4980, 20])
    used = methods.sample(labels, list(map(str, range(20_000))), 784)
    assert np.bincount(labels[used]).tolist() == [1500, 498, 10]


@pytest.mark.parametrize(("signal", "climbing"), [(0.15, True), (3, False)])
def test_more_photos_help_only_where_the_task_is_hard(signal, climbing):
    labels, answers = np.arange(80) % 2, np.arange(1000) % 2
    names = list(map(str, range(80)))
    examples = Examples(noisy(labels, signal, 400), labels, names)
    points = growth.measure(examples, names, noisy(answers, signal, 400, 1), answers, RECIPE)
    assert [one.photos for one in points] == [10, 20, 40, 60, 80]
    assert growth.Growth(points, 1000, 500).climbing is climbing

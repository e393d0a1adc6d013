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


def compared(rows, labels, objects=None):
    objects = np.arange(len(labels)) if objects is None else objects
    return methods.compare(rows, labels, objects, methods.deal(labels, objects, NAMES[:2]), RECIPE)


def noisy(labels, signal, length=16, seed=0):
    return np.random.default_rng(seed).normal(size=(len(labels), length)) + signal * labels[:, None]


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 7)), max_size=60))
@settings(max_examples=25)
def test_folds_hold_every_photo_once_and_split_no_group(photos):
    photos += [(label, group) for label in range(3) for group in (10 + label, 20 + label)]
    labels, groups = np.array(photos).T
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
        methods.deal(np.array([0, 0, 1, 1]), np.array([0, 1, 2, 2]), NAMES[:2])


def test_a_session_with_both_classes_never_makes_an_easy_task_look_hopeless():
    labels, groups = np.repeat([0, 1, 0, 1], 10), np.repeat([0, 0, 1, 2], 10)
    assert compared(noisy(labels, 5), labels, groups).ranked[0].accuracy.mean == 1


def test_groups_that_leave_some_fold_without_a_class_are_refused():
    with refused("parts that each have every class"):
        methods.deal(np.array([0, 1, 1, 2, 2, 0]), np.repeat([0, 1, 2], 2), NAMES)


def test_among_equals_the_simplest_method_comes_first():
    labels = np.arange(60) % 2
    comparison = compared(noisy(labels, 5), labels)
    assert [one.method for one in comparison.contenders][:2] == ["linear", "neighbours"]
    assert comparison.verdict == "close"
    assert comparison.ranked[-1].method == "baseline"
    assert comparison.ranked[-1].balanced_accuracy == (0.5, 0)
    assert {precision for _, precision in comparison.contenders[0].curve} == {1}


def test_a_border_that_is_not_straight_beats_the_linear_model():
    rows = np.random.default_rng(0).normal(size=(200, 2))
    comparison = compared(rows, (rows.prod(axis=1) > 0).astype(int))
    assert {"baseline", "linear"}.isdisjoint(one.method for one in comparison.contenders)


def test_bursts_fool_nothing_once_their_groups_are_kept_whole():
    objects = np.arange(40) % 2
    rows, labels = np.repeat(noisy(objects, 0, seed=3), 5, axis=0), np.repeat(objects, 5)
    assert compared(rows, labels).ranked[0].accuracy.mean > 0.95
    assert compared(rows, labels, np.arange(200) // 5).verdict == "unproven"


@pytest.mark.parametrize(
    ("each", "signal", "verdict"),
    [(5, 0.3, "too-few"), (5, 5, "too-few"), (12, 0.2, "unproven"), (400, 0, "nothing-learned")],
)
def test_a_verdict_on_methods_needs_evidence(each, signal, verdict):
    labels = np.arange(2 * each) % 2
    assert compared(noisy(labels, signal, length=4), labels).verdict == verdict


def test_equal_methods_are_seldom_told_apart_even_on_bursts():
    chance, objects = np.random.default_rng(0), np.arange(200) // 10
    rights = (chance.random((1000, 2, 20)) < 0.7)[..., objects]
    leads = [methods.lead(*pair, objects % 2, objects) for pair in rights]
    assert np.mean([not least <= 0 <= most for least, most in leads]) < 0.03


def test_a_sample_keeps_the_mix_of_classes_and_enough_of_a_rare_one():
    labels = np.repeat([0, 1, 2], [15_000, 4980, 20])
    used = methods.sample(labels, list(map(str, range(20_000))), 784)
    assert np.bincount(labels[used]).tolist() == [1500, 498, 10]


def grown(training, development, signal):
    labels, answers = np.repeat([0, 1], training), np.repeat([0, 1], development)
    objects = np.arange(len(labels))
    examples = Examples(noisy(labels, signal, 400), labels, list(map(str, objects)))
    points = growth.measure(examples, objects, noisy(answers, signal, 400, 1), answers, RECIPE)
    supplies = (growth.Supply.by_class(one, np.arange(len(one)), 2) for one in (labels, answers))
    return growth.Growth(points, len(answers), development[0], *supplies)


def test_each_share_of_training_is_tried():
    assert [one.photos for one in grown((40, 40), (5, 5), 1).points] == [10, 20, 40, 60, 80]


@pytest.mark.parametrize(
    ("training", "development", "signal", "verdict"),
    [
        ((40, 40), (500, 500), 0.15, ("climbing", [])),
        ((40, 40), (500, 500), 0, ("level", [])),
        ((40, 40), (500, 500), 3, ("no-room", [])),
        ((120, 3), (200, 5), 0.15, ("starved", [1])),
        ((120, 12), (200, 10), 3, ("no-room", [])),
        ((1, 1), (50, 50), 0.15, ("few-training", [0, 1])),
        ((40, 40), (2, 2), 0.15, ("few-development", [0, 1])),
        ((40, 40), (50, 0), 0.15, ("few-development", [1])),
    ],
)
def test_whether_more_photos_help_is_judged_by_class(training, development, signal, verdict):
    assert grown(training, development, signal).verdict == verdict


def test_a_rare_classs_gain_counts_although_the_total_stands_still():
    points = [growth.Point(50, [197], [[196, 1]]), growth.Point(100, [197], [[192, 5]])]
    supplies = ([growth.Supply(n, n) for n in counts] for counts in ((50, 50), (200, 5)))
    assert growth.Growth(points, 205, 200, *supplies).verdict == ("climbing", [])

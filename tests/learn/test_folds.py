import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from teacup.learn.folds import deal


def held(folds, **groups):
    """Each fold's photos by class, from each group's."""
    labels = np.concatenate([np.repeat(range(len(own)), own) for own in groups.values()])
    names = [name for name, own in groups.items() for _ in range(sum(own))]
    fold_of = deal(labels, folds, names)
    counts = (np.bincount(labels[fold_of == n], minlength=labels.max() + 1) for n in range(folds))
    return sorted(one.tolist() for one in counts)


@given(st.lists(st.integers(0, 5), min_size=1, max_size=60), st.integers(2, 5))
def test_photos_without_groups_are_dealt_like_cards_class_by_class(labels, folds):
    in_turn = deal(np.array(labels), folds)[np.argsort(labels, kind="stable")]
    assert in_turn.tolist() == [turn % folds for turn in range(len(labels))]


@given(st.lists(st.tuples(st.integers(0, 2), st.sampled_from("abcdefg")), min_size=1))
def test_a_group_is_in_one_fold(photos):
    labels, groups = zip(*photos, strict=True)
    assert len({*zip(groups, deal(np.array(labels), 3, groups), strict=True)}) == len({*groups})


def test_small_groups_even_out_a_big_one():
    assert held(2, a=[2], b=[3], c=[5], d=[10]) == [[10], [10]]


def test_a_group_of_two_classes_is_balanced_by_groups_of_one():
    assert held(2, both=[4, 4], mug=[4, 0], glass=[0, 4]) == [[4, 4], [4, 4]]


def test_a_rare_class_is_shared_out_though_its_groups_hold_a_common_one():
    assert held(2, a=[12, 0], b=[8, 1], c=[2, 1]) == [[8, 1], [14, 1]]


def test_folds_stay_empty_where_groups_are_too_few():
    assert held(3, a=[2], b=[1]) == [[0], [1], [2]]

import random

import numpy as np

from teacup.learn.checks import check_photos, objects
from tests.learn.checks.planted import DEVELOPMENT, clutter, frame, photos_of, shot


def numbers(shots):
    photos = photos_of(shots)
    measured = dict(zip(photos.digests, photos.rows, strict=True))
    return objects.find(photos.labels, photos.groups, photos.digests, measured).tolist()


def firsts(shots):
    """For each photo, the first of its object."""
    found = numbers(shots)
    return [found.index(one) for one in found]


def burst(seed, frames, label=0, **options):
    return [shot(frame(clutter(seed, **options), n), label) for n in range(frames)]


def test_a_name_counts_within_its_class_however_it_is_typed():
    named = [(0, "Object 7"), (0, "object 7 "), (1, "object 7"), (0, ""), (0, "")]
    shots = [shot(clutter(n), label, group=name) for n, (label, name) in enumerate(named)]
    assert firsts(shots) == [0, 0, 2, 3, 4]


def test_one_name_in_two_classes_is_no_leak():
    def noticed(label):
        shots = [shot(clutter(0), 0, group="7"), shot(clutter(1), label, DEVELOPMENT, "7")]
        return "group-across-collections" in {one.check for one in check_photos(photos_of(shots))}

    assert (noticed(0), noticed(1)) == (True, False)


def test_long_bursts_are_found_with_no_names():
    assert firsts(burst(1, 40) + burst(2, 3) + burst(3, 1)) == [0] * 40 + [40] * 3 + [43]


def test_names_looks_and_copies_lead_to_each_other():
    one, other = burst(1, 2)
    named = shot(clutter(2), group="blue")
    assert firsts([one, other._replace(group="blue"), named, named._replace(label=1)]) == [0] * 4


def called(shots, names):
    return [one._replace(group=name) for one, name in zip(shots, names, strict=True)]


def test_looks_never_join_different_names_even_through_a_photo_with_none():
    assert firsts(called(burst(1, 6), ["a", "", "b", "", "A", "c"])) == [0, 1, 2, 1, 0, 5]


def test_one_picture_is_one_object_under_any_names():
    one, other = burst(1, 2)
    assert firsts(called([one, one, other, other], ["a", "b", "c", ""])) == [0, 0, 2, 2]


def test_look_alikes_with_their_own_names_are_no_repeats():
    def repeats(names):
        found = check_photos(photos_of(called(burst(1, 12), names)))
        return "near-identical" in {one.check for one in found}

    assert (repeats("a" * 12), repeats("abcdefghijkl")) == (True, False)


def test_looks_join_neither_classes_nor_small_pictures():
    one, other = burst(1, 2)
    assert firsts([one, other._replace(label=1)]) == [0, 1]
    assert firsts(burst(1, 3, size=(32, 32))) == [0, 1, 2]


def test_the_order_of_photos_does_not_matter():
    shots = [one for seed in range(6) for one in burst(seed, 1 + 3 * seed, seed % 2)]
    order = random.Random(0).sample(range(len(shots)), len(shots))
    assert numbers([shots[n] for n in order]) == np.array(numbers(shots))[order].tolist()

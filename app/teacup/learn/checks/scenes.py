"""Frames of one still scene, which look nearly the same."""

from collections.abc import Iterator

import numpy as np

from teacup.learn.checks.finding import Finding, members
from teacup.learn.checks.looks.likeness import distance
from teacup.learn.checks.objects import SHAKEN_SKETCH, like
from teacup.learn.checks.photos import SPLIT, Photos, Places
from teacup.text import name_key

MIN_REPEATS = 10  # fewer photos than this are not "many"
MOST_DIFFERENT = 0.5  # share of the photos: above it, repeats are a small part of the class
VARIED = 200  # so many different photos are enough, however often each is repeated


def near_identical(photos: Photos) -> Iterator[Finding]:
    """Fifty frames of one scene teach, or test, little more than one frame does."""
    for collection in SPLIT:
        there = photos.labelled(collection)
        for label in np.flatnonzero(photos.counts(collection) >= MIN_REPEATS).tolist():
            shelf = there[photos.labels[there] == label]
            if sets := _scenes(photos, shelf, min(int(MOST_DIFFERENT * len(shelf)), VARIED)):
                numbers = {"photos": len(shelf), "different": len(sets)}
                yield Finding("near-identical", members(sets), sets, [label], collection, numbers)


def _scenes(photos: Photos, left: Places, most: int) -> list[list[int]]:
    """Take a photo and all of its name that are like it, and again, until none are left.

    Gives nothing if that takes more than `most` turns.
    """
    sets: list[list[int]] = []
    names = np.array([name_key(name) for name in photos.groups], object)
    while len(left) and len(sets) < most:
        alike = photos.pictures[left] == photos.pictures[left[0]]
        near = distance(photos.sketches[left] @ photos.sketches[left[0]]) < SHAKEN_SKETCH
        near &= ~alike & (names[left] == names[left[0]])
        alike[near] = like(photos.rows, left[0], left[near])
        sets.append(sorted(left[alike].tolist()))
        left = left[~alike]
    return [] if len(left) else sorted(sets, key=len, reverse=True)

"""The same photo twice: across the split, under two labels, or over and over in one class."""

from collections.abc import Iterator

import numpy as np

from teacup.learn.arrays import Labels, Mask, Rows
from teacup.learn.checks.finding import Finding, members
from teacup.learn.checks.looks.likeness import compare, distance, nearest
from teacup.learn.checks.photos import SPLIT, Photos, Places

CANDIDATES = 4  # the nearest sketches that are compared with each photo
FAR = 0.8  # between sketches: even a badly overexposed copy is nearer than this
SAME = 0.10  # the difference that resizing and JPEG leave; two handwritten 1s differ by more

# Brightening burns out highlights, so a lighter copy may differ by more.
BURN = 0.8  # more difference for each unit of gain in light
MOST_BURNT = 0.35  # different objects before one plain background start about here
TINY = 64  # pixels: up to here, as with digits, different pictures look too much alike for leeway

# Among look-alikes, such as small objects before one webcam, a copy must stand out from the crowd.
STANDS_OUT = 0.4  # its difference, as a share of the distance to the last candidate
SURELY_SAME = 0.05  # this close, the crowd is itself made of copies

SHAKEN = 0.3  # the difference between frames of a still scene, from a camera that shakes a little
SHAKEN_SKETCH = 0.5  # and the distance between their sketches
MIN_REPEATS = 10  # fewer photos than this are not "many"
MOST_DIFFERENT = 0.5  # share of the photos: above it, repeats are a small part of the class
VARIED = 200  # so many different photos are enough, however often each is repeated


def copy_across_collections(photos: Photos) -> Iterator[Finding]:
    """A model that has seen the test's photos can pass by remembering them."""
    if sets := _copies_between(photos, photos.sides, both_ways=True):
        late = [photos.latecomers(one) for one in sets]
        yield Finding("copy-across-collections", members(sets), sets, delete=members(late))


def copies_of(originals: Rows, others: Rows) -> Mask:
    """Which of the others are copies of an original? Both are rows of `Measures`."""
    sides = np.repeat([0, 1], [len(originals), len(others)])
    photos = Photos(
        np.concatenate([originals, others]),
        collections=[SPLIT[side] for side in sides],
        labels=sides,
        groups=[""] * len(sides),
        digests=[str(place) for place in range(len(sides))],  # all different: only looks count
        classes=2,
    )
    copied = members(_copies_between(photos, sides, both_ways=True))
    return np.isin(np.arange(len(originals), len(sides)), copied)


def copy_under_two_labels(photos: Photos) -> Iterator[Finding]:
    """One of the labels is wrong, and only a person can say which."""
    if sets := _copies_between(photos, np.where(photos.sides >= 0, photos.labels, -1)):
        found = members(sets)
        classes = np.unique(photos.labels[found]).tolist()
        yield Finding("copy-under-two-labels", found, sets, classes)


def near_identical(photos: Photos) -> Iterator[Finding]:
    """Fifty frames of one scene teach, or test, little more than one frame does."""
    for collection in SPLIT:
        there = photos.labelled(collection)
        for label in np.flatnonzero(photos.counts(collection) >= MIN_REPEATS).tolist():
            shelf = there[photos.labels[there] == label]
            if sets := _scenes(photos, shelf, min(int(MOST_DIFFERENT * len(shelf)), VARIED)):
                numbers = {"photos": len(shelf), "different": len(sets)}
                yield Finding("near-identical", members(sets), sets, [label], collection, numbers)


def _copies_between(photos: Photos, parts: Labels, *, both_ways: bool = False) -> list[list[int]]:
    """Sets of copies that reach over more than one part. Photos of part -1 are left out.

    Searching both ways takes twice as long, and finds every one of a photo's many copies.
    """
    pairs: list[list[int]] = []
    for part in np.unique(parts[parts >= 0])[1:]:
        later, earlier = photos.where(parts == part), photos.where((parts >= 0) & (parts < part))
        pairs += _copies(photos, later, earlier).tolist()
        if both_ways:
            pairs += _copies(photos, earlier, later).tolist()

    # The same pixels are always a copy, even blank ones, and however many there are.
    first: dict[str, int] = {}
    for photo in np.flatnonzero(parts >= 0).tolist():
        original = first.setdefault(photos.digests[photo], photo)
        if original != photo:
            pairs.append([original, photo])
    return [one for one in _joined(pairs) if len(set(parts[one])) > 1]


def _copies(photos: Photos, these: Places, those: Places) -> Places:
    """Pairs of one of these and one of those that are the same photo."""
    places, distances = nearest(photos.sketches[these], photos.sketches[those], CANDIDATES)
    photo, rank = np.nonzero(distances < FAR)
    pairs = np.column_stack([these[photo], those[places[photo, rank]]])
    difference, gain = compare(photos.rows["thumbnail"], pairs)
    if_alone = np.where(_large(photos, pairs), np.minimum(SAME + BURN * gain, MOST_BURNT), SAME)
    allowed = np.clip(STANDS_OUT * distances[photo, -1], SURELY_SAME, if_alone)
    copies: Places = pairs[difference < allowed]
    return copies


def _scenes(photos: Photos, left: Places, most: int) -> list[list[int]]:
    """Take a photo and all that are like it, and again, until none are left.

    Gives nothing if that takes more than `most` turns.
    """
    sets: list[list[int]] = []
    while len(left) and len(sets) < most:
        alike = photos.pictures[left] == photos.pictures[left[0]]
        near = distance(photos.sketches[left] @ photos.sketches[left[0]]) < SHAKEN_SKETCH
        near &= ~alike
        pairs = np.column_stack([np.full(near.sum(), left[0]), left[near]])
        difference, _ = compare(photos.rows["thumbnail"], pairs)
        alike[near] = difference < np.where(_large(photos, pairs), SHAKEN, SAME)
        sets.append(sorted(left[alike].tolist()))
        left = left[~alike]
    return [] if len(left) else sorted(sets, key=len, reverse=True)


def _large(photos: Photos, pairs: Places) -> Mask:
    large: Mask = photos.rows["side"][pairs].max(axis=1) > TINY
    return large


def _joined(pairs: list[list[int]]) -> list[list[int]]:
    """A copy of a copy is a copy: join the pairs that share a photo."""
    if not pairs:
        return []
    from scipy.cluster.hierarchy import DisjointSet  # slow to load, and seldom needed

    sets = DisjointSet(photo for pair in pairs for photo in pair)
    for one, other in pairs:
        sets.merge(one, other)
    return sorted(sorted(together) for together in sets.subsets())

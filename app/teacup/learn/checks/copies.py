"""The same photo twice: across the split, or under two labels."""

from collections.abc import Iterator, Mapping

import numpy as np

from teacup.learn.arrays import Floats, Labels, Mask, Rows
from teacup.learn.checks.finding import Finding, members
from teacup.learn.checks.looks.likeness import compare, nearest, sketches, turns
from teacup.learn.checks.photos import SPLIT, Photos, Places
from teacup.learn.views import DEFAULT_SIDE
from teacup.terms import Collection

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

SAME_SKETCH = 0.1  # resizing and JPEG move a sketch less; different photos lie 0.3 or more apart
SKETCH_STANDS_OUT = 0.25  # stricter, because a sketch shows less than a thumbnail


def copy_across_collections(photos: Photos) -> Iterator[Finding]:
    """A model that has seen the test's photos can pass by remembering them."""
    if sets := _copies_between(photos, photos.sides, both_ways=True):
        late = [photos.latecomers(one) for one in sets]
        yield Finding("copy-across-collections", members(sets), sets, delete=members(late))


def spare_copies(copies: Mapping[int, Collection], *, met: bool) -> list[int]:
    """Which copies of one picture should go. They are numbered in the order that they arrived.

    The oldest one's collection keeps it, unless a run has met it: then it can be no fair test.
    """
    keeper = min(copies.values(), key=SPLIT.index) if met else copies[min(copies)]
    return [photo for photo, collection in copies.items() if collection is not keeper]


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


def copies_by_sketch(originals: Floats, others: Rows) -> Mask:
    """As `copies_of`, where only the originals' sketches are left.

    A sketch cannot tell small objects before one webcam apart, so a match must be close, and stand
    out both from the other originals and from the photo's own fellows.
    """
    own = sketches(others["thumbnail"])
    fellows = nearest(own, own, CANDIDATES)[1][:, -1]
    found = np.zeros(len(others), bool)
    for turned in turns(others["thumbnail"]):
        distances = nearest(sketches(turned), originals, CANDIDATES)[1]
        crowd = np.minimum(distances[:, -1], fellows)
        found |= distances[:, 0] < np.minimum(SAME_SKETCH, SKETCH_STANDS_OUT * crowd)
    large_enough: Mask = others["side"] > DEFAULT_SIDE
    return found & large_enough


def copy_under_two_labels(photos: Photos) -> Iterator[Finding]:
    """One of the labels is wrong, and only a person can say which."""
    if sets := _copies_between(photos, np.where(photos.sides >= 0, photos.labels, -1)):
        found = members(sets)
        classes = np.unique(photos.labels[found]).tolist()
        yield Finding("copy-under-two-labels", found, sets, classes)


def _copies_between(photos: Photos, parts: Labels, *, both_ways: bool = False) -> list[list[int]]:
    """Sets of copies that reach over more than one part. Photos of part -1 are left out.

    Searching both ways takes twice as long, and finds every one of a photo's many copies.
    """
    pairs: list[list[int]] = []
    for part in np.unique(parts[parts >= 0])[1:]:
        later, earlier = photos.where(parts == part), photos.where((parts >= 0) & (parts < part))
        ways = [(later, earlier), (earlier, later)] if both_ways else [(later, earlier)]
        # Among too few photos there is no crowd to stand out from, so prefer the other way.
        for these, those in [way for way in ways if len(way[1]) >= CANDIDATES] or ways:
            pairs += _copies(photos, these, those)

    # The same pixels are always a copy, even blank ones, and however many there are.
    first: dict[str, int] = {}
    for photo in np.flatnonzero(parts >= 0).tolist():
        original = first.setdefault(photos.digests[photo], photo)
        if original != photo:
            pairs.append([original, photo])
    return [one for one in _joined(pairs) if len(set(parts[one])) > 1]


def _copies(photos: Photos, these: Places, those: Places) -> Iterator[list[int]]:
    """Pairs of one of these and one of those that are the same photo, perhaps turned."""
    thumbnails, sketched = photos.rows["thumbnail"], photos.sketches[those]
    # Small pictures are compared only as they are: a 6 that is turned is another digit.
    turnable = these[photos.rows["side"][these] > DEFAULT_SIDE]
    _, *turned = turns(thumbnails[turnable])

    for asked, own in [(these, thumbnails[these]), *((turnable, one) for one in turned)]:
        places, distances = nearest(sketches(own), sketched, CANDIDATES)
        photo, rank = np.nonzero(distances < FAR)
        matched = places[photo, rank]
        pairs = np.column_stack([asked[photo], those[matched]])
        difference, gain = compare(own, thumbnails, np.column_stack([photo, those[matched]]))
        if_alone = np.where(large(photos, pairs), np.minimum(SAME + BURN * gain, MOST_BURNT), SAME)
        allowed = np.clip(STANDS_OUT * distances[photo, -1], SURELY_SAME, if_alone)
        yield from pairs[difference < allowed].tolist()


def large(photos: Photos, pairs: Places) -> Mask:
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

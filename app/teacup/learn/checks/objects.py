"""Which photos show one object? A fair test keeps those together, and counts them once.

They do if they have the same class and the same name, are the same picture, or are frames of one
class that look nearly the same. Looks never overrule different names, and small pictures, such as
digits, are never judged by their looks.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from teacup.learn.arrays import Floats, Labels, Mask, Rows
from teacup.learn.checks.copies import SAME, TINY
from teacup.learn.checks.looks.likeness import compare, distance, nearest, sketches
from teacup.learn.views import DEFAULT_SIDE
from teacup.text import name_key

SHAKEN = 0.3  # the difference between frames of a still scene, from a camera that shakes a little
SHAKEN_SKETCH = 0.5  # and the distance between their sketches
CANDIDATES = 8  # the nearest sketches that are compared with each frame


def find(
    labels: Labels, names: Sequence[str], digests: Sequence[str], measured: Mapping[str, Rows]
) -> Labels:
    """A number for each photo, equal for one object, in whatever order the photos come.

    `measured` has rows of `Measures`, by digest. It may leave out small pictures.
    """
    pictures = np.unique(np.array(digests, np.str_), return_inverse=True)[1]
    large = {digest for digest, row in measured.items() if row["side"] > DEFAULT_SIDE}
    judged = np.array([place for place, digest in enumerate(digests) if digest in large], int)
    judged = judged[np.argsort(pictures[judged], kind="stable")]
    scenes = np.arange(len(labels))
    for label in np.unique(labels[judged]):
        own = judged[labels[judged] == label]
        scenes[own] = own[_scenes(np.array([measured[digests[one]] for one in own]))]
    alike = parted(joined(pictures, scenes), labels, names, pictures)
    return joined(pictures, by_name(labels, names), alike)


def parted(alike: Labels, labels: Labels, names: Sequence[str], pictures: Labels) -> Labels:
    """Where photos taken for one object have different names, each name leaves with its photos.

    Those with no name could belong to any of them, so they stay behind, together.
    Only copies of one picture are one object whatever they are called.
    """
    known = joined(pictures, by_name(labels, names))
    has_name = np.isin(known, known[np.array([bool(name) for name in names], bool)])
    sets = joined(alike)
    claims = np.unique(np.column_stack([sets, known])[has_name], axis=0)[:, 0]
    disputed = np.bincount(claims, minlength=len(sets))[sets] > 1
    return joined(np.where(has_name & disputed, len(sets) + known, sets))


def named(labels: Labels, names: Sequence[str]) -> set[tuple[int, str]]:
    """The objects that have a name, each as its class and that name."""
    pairs = set(zip(labels.tolist(), names, strict=True))
    return {(label, name_key(name)) for label, name in pairs if name}


def by_name(labels: Labels, names: Sequence[str]) -> Labels:
    """Names count within a class: glass 7 is not metal 7. A photo with no name stands alone."""
    numbers = np.arange(len(labels))
    keys = {name: name_key(name) for name in set(names)}
    first: dict[tuple[int, str], int] = {}
    for photo, (label, name) in enumerate(zip(labels.tolist(), names, strict=True)):
        if keys[name]:
            numbers[photo] = first.setdefault((label, keys[name]), photo)
    return numbers


def joined(*numberings: Labels) -> Labels:
    """Photos that any of these put together are together. Numbered from 0, in the first's order."""
    parts = [np.unique(one, return_inverse=True)[1] for one in numberings]
    lowest, before = parts[0], -parts[0] - 1
    while (lowest != before).any():
        before = lowest
        for part in parts:
            least = np.full(len(part), len(part))
            np.minimum.at(least, part, lowest)
            lowest = least[part]
    return np.unique(lowest, return_inverse=True)[1]


def like(rows: Rows, photo: int, others: Labels) -> Mask:
    """Which of the others, whose sketches are near this photo's, look nearly the same as it?"""
    pairs = np.column_stack([np.full(len(others), photo), others])
    difference, _ = compare(rows["thumbnail"], rows["thumbnail"], pairs)
    alike: Mask = difference < np.where(rows["side"][pairs].max(axis=1) > TINY, SHAKEN, SAME)
    return alike


def _scenes(rows: Rows) -> Labels:
    """For each photo, the first of its scene. Frame leads to frame, so a slow turn stays whole."""
    sketched = sketches(rows["thumbnail"])
    first = np.arange(len(rows))
    waiting = nearest(sketched, sketched, 2)[1][:, 1] < SHAKEN_SKETCH  # the nearest is itself
    for start in np.flatnonzero(waiting).tolist():
        scene = [start] if waiting[start] else []
        waiting[start] = False
        for frame in scene:  # which grows
            near = _near(sketched, frame, waiting)
            found = near[like(rows, frame, near)]
            first[found], waiting[found] = start, False
            scene += found.tolist()
    return first


def _near(sketched: Floats, frame: int, waiting: Mask) -> Labels:
    distances = distance(sketched @ sketched[frame])
    near = np.flatnonzero(waiting & (distances < SHAKEN_SKETCH))
    return near[np.argsort(distances[near], kind="stable")[:CANDIDATES]]

"""A fair test shows the model objects that it has never met, not new photos of old ones."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from teacup.learn.checks import objects
from teacup.learn.checks.finding import Finding, members
from teacup.learn.checks.photos import SPLIT, Photos
from teacup.terms import Collection


def group_across_collections(photos: Photos) -> Iterator[Finding]:
    groups, named = defaultdict(list), objects.by_name(photos.labels, photos.groups)
    for photo in np.flatnonzero(photos.sides >= 0).tolist():
        if photos.groups[photo]:
            groups[named[photo]].append(photo)
    sets = [one for one in groups.values() if photos.latecomers(one)]
    if not sets:
        return
    move = []
    for one in sets:
        earliest = SPLIT[photos.sides[one].min()]
        move += [(photo, earliest) for photo in photos.latecomers(one)]
    if _empties_a_collection(photos, move):
        move = []  # the groups need dealing out afresh, or there are too few of them
    yield Finding("group-across-collections", members(sets), sets, move=move)


def _empties_a_collection(photos: Photos, move: list[tuple[int, Collection]]) -> bool:
    after = dict(enumerate(photos.collections)) | dict(move)
    return set(after.values()) != set(photos.collections)

"""Does every class have enough photos to be learned, and to be scored?"""

from collections.abc import Iterator

import numpy as np

from teacup.learn.checks.finding import Finding
from teacup.learn.checks.photos import SPLIT, Photos
from teacup.terms import Collection

UNEVEN = 3  # times as many: with two classes, always answering the larger is then 75% right
MIN_LARGEST = 15  # below this, the learner has only just begun to add photos
ENOUGH_TO_SCORE = 5  # with fewer, one photo moves a class's score by 25 points or more


def uneven_classes(photos: Photos) -> Iterator[Finding]:
    """A class with no Training photos at all is not uneven: training refuses it."""
    counts = photos.counts(Collection.TRAINING)
    most = int(counts.max(initial=0))
    small = np.flatnonzero((counts > 0) & (counts * UNEVEN <= most)).tolist()
    if small and most >= MIN_LARGEST:
        small.sort(key=lambda label: counts[label])
        yield Finding(
            "uneven-classes",
            classes=[int(counts.argmax()), *small],
            collection=Collection.TRAINING,
            numbers={"most": most, "fewest": int(counts[small[0]])},
        )


def class_missing(photos: Photos) -> Iterator[Finding]:
    """The score says nothing about a class that was never asked for."""
    taught = photos.counts(Collection.TRAINING) > 0
    for collection in SPLIT[1:]:
        counts = photos.counts(collection)
        missing = np.flatnonzero(taught & (counts == 0)).tolist()
        if missing and counts.any():
            yield Finding("class-missing", classes=missing, collection=collection)


def class_tiny(photos: Photos) -> Iterator[Finding]:
    for collection in SPLIT[1:]:
        counts = photos.counts(collection)
        if tiny := np.flatnonzero((counts > 0) & (counts < ENOUGH_TO_SCORE)).tolist():
            tiny.sort(key=lambda label: counts[label])
            numbers = {"fewest": int(counts[tiny[0]]), "enough": ENOUGH_TO_SCORE}
            yield Finding("class-tiny", classes=tiny, collection=collection, numbers=numbers)

"""If every mug stands on a blue cloth, a model can learn "blue cloth" and ignore the mug."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple, Self

import numpy as np

from teacup.learn.arrays import Floats, Rows
from teacup.learn.checks.finding import Finding, members
from teacup.learn.checks.looks.measures import SIDE
from teacup.learn.checks.photos import Photos, Places
from teacup.learn.evidence.luck import chance_of_so_few
from teacup.learn.scores import Fraction
from teacup.terms import Collection

MIN_PHOTOS = 10  # in a class: fewer can fall apart by chance
MAX_PHOTOS = 300  # of a class: more would not change the answer
TELLS_APART = 0.9  # the share of each class that the clue alone must get right
LUCK = 0.001  # strict, because the line between the classes is drawn after seeing them
VISIBLE = 20  # of 255: a smaller difference in colour is easily the objects' own shadow
DIMMER = 0.87  # of the light, or less: a fifth of a camera's stop, and plain to see
EXAMPLES = 4  # photos shown of each class

RIM = np.pad(np.zeros((SIDE - 4, SIDE - 4), bool), 2, constant_values=True)
MIDDLE = np.pad(np.ones((SIDE // 2, SIDE // 2), bool), SIDE // 4)


class Clue(NamedTuple):
    each: Floats  # a row for each photo
    usual: Floats

    @classmethod
    def of(cls, each: Rows) -> Self:
        return cls(each.astype(np.float32), np.median(each, axis=0))


class Looks(NamedTuple):
    """One class's Training photos, with their shapes left out."""

    label: int
    photos: Places
    rim: Clue  # the colour along the edges
    middle: Clue
    light: Clue
    highlight: Clue
    has_backdrop: bool


def shortcut(photos: Photos) -> Iterator[Finding]:
    """Tries every two classes, and reports the clearest case of each kind."""
    training = photos.labelled(Collection.TRAINING)
    classes = [
        _looks(photos, label, training[photos.labels[training] == label][:MAX_PHOTOS])
        for label in np.flatnonzero(photos.counts(Collection.TRAINING) >= MIN_PHOTOS).tolist()
    ]
    pairs = list(combinations(classes, 2))
    found = []
    for pair in pairs:
        dim, bright = sorted(pair, key=lambda looks: looks.light.usual[0])
        luck = LUCK / len(pairs)
        if _lit_differently(dim, bright) and (told := _told(dim.light, bright.light, luck)):
            found.append(_finding("brightness-shortcut", dim, bright, told))
        elif _set_differently(dim, bright) and (told := _told(dim.rim, bright.rim, luck)):
            found.append(_finding("background-shortcut", dim, bright, told))
    found.sort(key=lambda one: one.numbers["right"] / one.numbers["total"])
    clearest = {one.check: one for one in found}  # the last of each kind stays
    yield from clearest.values()


def _looks(photos: Photos, label: int, places: Places) -> Looks:
    rows = photos.rows[places]
    thumbnails = rows["thumbnail"].astype(np.float32)
    rims, middles = thumbnails[:, RIM], thumbnails[:, MIDDLE]
    rim = Clue.of(np.median(rims, axis=1))

    # The rim is surely background if it is plain and something stands out from it, or if it is
    # the same pattern in every photo, as behind a webcam. A pile of lemons is neither.
    clutter = np.quantile(_length(rims - rim.each[:, None]), 0.75, axis=1)
    standing_out = np.quantile(_length(middles - rim.each[:, None]), 0.95, axis=1)
    restless = np.quantile(_length(rims - np.median(rims, axis=0)), 0.75, axis=1)
    plain = np.median(standing_out - 2 * clutter) > VISIBLE
    still = np.median(clutter - 2 * restless) > 0

    middle = Clue.of(np.median(middles, axis=1))
    light = Clue.of(thumbnails.mean(axis=(1, 2, 3))[:, None])
    highlight = Clue.of(rows["highlight"][:, None])
    return Looks(label, places, rim, middle, light, highlight, bool(plain or still))


def _lit_differently(dim: Looks, bright: Looks) -> bool:
    """Less light darkens every part of a photo. A darker object leaves the glints as they were."""
    rim = dim.rim.usual.sum() < DIMMER * bright.rim.usual.sum()
    middle = dim.middle.usual.sum() < DIMMER * bright.middle.usual.sum()
    glints = np.quantile(dim.highlight.each, 0.75) < np.quantile(bright.highlight.each, 0.25)
    return bool(rim and middle and glints)


def _set_differently(one: Looks, other: Looks) -> bool:
    """Do the backgrounds differ? Objects that fill the photo tint the rim and the middle alike."""
    rim, middle = other.rim.usual - one.rim.usual, other.middle.usual - one.middle.usual
    middle_follows = middle @ rim > rim @ rim / 2
    backdrops = one.has_backdrop and other.has_backdrop
    return bool(_length(rim) > VISIBLE) and (backdrops or not middle_follows)


def _told(one: Clue, other: Clue, luck: float) -> Fraction | None:
    """How many photos the best straight line between two classes gets right, if nearly all."""
    direction = other.usual - one.usual
    low, high = np.sort(one.each @ direction), np.sort(other.each @ direction)
    # Try a line just below each photo of the other class. It is as good as its worse side.
    below, wrongly_below = np.searchsorted(low, high), np.searchsorted(high, high)
    shares = np.minimum(below / len(low), (len(high) - wrongly_below) / len(high))
    line = shares.argmax()
    right = Fraction(int(below[line]), len(low))
    wrong = Fraction(int(wrongly_below[line]), len(high))
    if shares[line] < TELLS_APART or chance_of_so_few(wrong, right) > luck:
        return None
    return Fraction(right.right + wrong.total - wrong.right, right.total + wrong.total)


def _finding(check: str, one: Looks, other: Looks, told: Fraction) -> Finding:
    sets = [_typical(one), _typical(other)]
    classes = [one.label, other.label]
    return Finding(check, members(sets), sets, classes, Collection.TRAINING, told._asdict())


def _typical(looks: Looks) -> list[int]:
    order = np.argsort(_length(looks.rim.each - looks.rim.usual), kind="stable")
    typical: list[int] = looks.photos[order[:EXAMPLES]].tolist()
    return typical


def _length(colours: Rows) -> Floats:
    length: Floats = np.sqrt(np.square(colours).sum(axis=-1))
    return length

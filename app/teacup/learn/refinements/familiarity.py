"""Noticing a photo that is unlike anything in Training.

Scores add up to 1, so a mug-or-glass model must call a shoe one or the other, and may sound sure.
This asks another question: how far is the photo from the average Training photo, not counting the
ways in which Training photos often differ? No single photo's row is kept.
"""

import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from teacup.learn import folds
from teacup.learn.arrays import Floats, Labels, Rows, chunks
from teacup.learn.refinements.steadying import Squeeze
from teacup.learn.views import Likeness

MIN_PHOTOS = 10  # fewer cannot tell what is usual
MIN_OBJECTS = 10
MAX_PHOTOS = 400
MAX_DIRECTIONS = 16
PHOTOS_PER_DIRECTION = 4  # so that a direction is a blend of photos, never one of them
FOLDS = 4
USUAL = 0.9  # the share of left-out Training photos that are within the usual distance
LEAST_ROOM = 1.05  # times the usual distance


@dataclass(frozen=True)
class Familiar:
    centre: Floats
    squeeze: Squeeze
    limit: float = 0.0

    @classmethod
    def around(cls, rows: Floats) -> Self:
        centre = rows.mean(axis=0)
        most = min(len(rows) // PHOTOS_PER_DIRECTION, MAX_DIRECTIONS)
        return cls(centre, Squeeze.against(rows - centre, float(rows.var(axis=0).sum()), most))

    def distances(self, rows: Rows) -> Rows:
        """Squared, and with twice the digits for the same reason as a classifier's sums."""
        centre = self.centre.astype(np.float64)
        gaps = (self.squeeze(chunk[:, : len(centre)] - centre) for chunk in chunks(rows))
        return np.concatenate([np.square(gap).sum(axis=1) for gap in gaps])


def fit(rows: Rows, likeness: Likeness, objects: Labels | None = None) -> Familiar | None:
    if len(rows) < MIN_PHOTOS:
        return None
    some = slice(None, None, math.ceil(len(rows) / MAX_PHOTOS))
    objects = (np.arange(len(rows)) if objects is None else objects)[some]
    rows = rows[some, : likeness.length].astype(np.float32)
    familiar = Familiar.around(rows)

    # How far away are Training objects themselves, when they are left out?
    fold = folds.deal(np.zeros(len(rows), int), FOLDS, objects)  # labels play no part here
    parts = [fold == n for n in np.unique(fold)] if fold.any() else []
    left_out = [Familiar.around(rows[~part]).distances(rows[part]) for part in parts]
    own = familiar.distances(rows)
    usual = float(np.quantile(np.concatenate(left_out or [own]), USUAL))

    # A burst of webcam frames is too alike to go by, and a very mixed Training too varied.
    limit = min(max(usual * likeness.room, likeness.near), likeness.far)
    # Without one of a few objects, little is left, and that one seems further away than it is.
    least = usual if len(set(objects)) >= MIN_OBJECTS else float(own.max())
    return replace(familiar, limit=max(limit, least * LEAST_ROOM))

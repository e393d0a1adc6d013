"""A project's photos as the checks meet them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from teacup.learn.arrays import Floats, Labels, Mask, Rows
from teacup.learn.checks.looks.likeness import sketches
from teacup.terms import Collection

Places = NDArray[np.intp]
"""Some of the photos, by their places in `Photos`."""

SPLIT = (Collection.TRAINING, Collection.DEVELOPMENT, Collection.FINAL_TEST)
"""The sides of the split, in the order that they are used. Unlabelled targets are never scored."""


@dataclass(frozen=True, eq=False)
class Photos:
    rows: Rows  # from `Measures.stack`
    collections: Sequence[Collection]
    labels: Labels  # -1 for a photo with no label
    groups: Sequence[str]  # "" for a photo in no group
    digests: Sequence[str]
    classes: int

    @cached_property
    def sides(self) -> Labels:
        """Each photo's place in `SPLIT`, or -1."""
        side = {collection: place for place, collection in enumerate(SPLIT)}
        return np.array([side.get(one, -1) for one in self.collections], np.int8)

    @cached_property
    def sketches(self) -> Floats:
        return sketches(self.rows["thumbnail"])

    @cached_property
    def pictures(self) -> Labels:
        """A number for each photo, in the order of the digests: equal for equal pixels."""
        return np.unique(np.array(self.digests, np.str_), return_inverse=True)[1]

    def where(self, chosen: Mask) -> Places:
        """Sorted by picture, so that findings do not depend on the order that photos arrived in."""
        places = np.flatnonzero(chosen)
        return places[np.argsort(self.pictures[places], kind="stable")]

    def labelled(self, collection: Collection) -> Places:
        return self.where((self.sides == SPLIT.index(collection)) & (self.labels >= 0))

    def counts(self, collection: Collection) -> Labels:
        """How many photos each class has there."""
        return np.bincount(self.labels[self.labelled(collection)], minlength=self.classes)

    def latecomers(self, together: Sequence[int]) -> list[int]:
        """Those outside the earliest collection that any of them is in.

        They are the ones that must go, because a run cannot forget a photo that it has seen.
        """
        earliest = self.sides[together].min()
        return [photo for photo in together if self.sides[photo] > earliest]

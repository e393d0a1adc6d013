"""Testing without a test set: hold back a share of the photos, a fold, and learn from the rest.

Each fold is held back in turn, so every photo gets an answer from a model that never saw it.
"""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from teacup.learn.arrays import Labels


def deal(labels: Labels, folds: int, groups: Labels | Sequence[str] | None = None) -> Labels:
    """Each photo's fold, from 0. Without groups, this deals like cards, class by class.

    A group stays whole, or a model would be asked about an object that it has just learned.
    With too few groups, a fold lacks a class, or stays empty.
    """
    together = defaultdict(list)
    for photo in np.argsort(labels, kind="stable"):
        together[photo if groups is None else groups[photo]].append(photo)

    totals = np.maximum(np.bincount(labels), 1)  # shares let a rare class count as much as any
    held = np.zeros((folds, len(totals)), int)  # how many photos each fold has of each class
    fold_of = np.zeros(len(labels), int)

    # Big groups go first, so that the small ones can even things out.
    for group in sorted(together.values(), key=len, reverse=True):
        # It goes to the fold that has least of its classes, and on a tie to the smallest fold.
        counts = np.bincount(labels[group], minlength=len(totals))
        overlaps = (held / totals) @ (counts / totals)
        tied = np.flatnonzero(overlaps == overlaps.min())
        fold = tied[held[tied].sum(axis=1).argmin()]
        fold_of[group] = fold
        held[fold] += counts
    return fold_of

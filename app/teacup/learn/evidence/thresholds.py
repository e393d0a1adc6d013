"""A model need not answer everything: below some score, it can leave the photo to a person."""

from typing import NamedTuple

import numpy as np

from teacup.learn.arrays import Floats, Mask
from teacup.learn.scores import Fraction


def for_review(scores: Floats, threshold: float) -> Mask:
    unsure: Mask = scores.max(axis=-1) < np.float32(threshold)
    return unsure


class Sorted(NamedTuple):
    """How good the answers are on each side of a threshold."""

    accepted: Fraction
    reviewed: Fraction


def sort_by(threshold: float, scores: Floats, right: Mask) -> Sorted:
    unsure = for_review(scores, threshold)
    accepted, reviewed = right[~unsure].tolist(), right[unsure].tolist()
    return Sorted(Fraction(sum(accepted), len(accepted)), Fraction(sum(reviewed), len(reviewed)))

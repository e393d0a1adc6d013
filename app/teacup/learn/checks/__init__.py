"""Checks notice what makes a score unfair, or a model worse than it need be.

A check is one function that yields findings, and yields none where there is too little to tell.
To add one, write the function and put it in its list. docs/checks.md describes them all.
"""

from collections.abc import Sequence

import numpy as np

from teacup.learn.arrays import Labels
from teacup.learn.checks import (
    balance,
    copies,
    mislabels,
    quality,
    results,
    scenes,
    shortcuts,
    split,
)
from teacup.learn.checks.finding import Finding
from teacup.learn.checks.looks.measures import Measures
from teacup.learn.checks.photos import Photos
from teacup.learn.scores import Fraction, Scores

__all__ = ["Finding", "Measures", "Photos", "check_photos", "check_run"]

# Both lists run from the most serious to the least.
PHOTO_CHECKS = [
    copies.copy_across_collections,
    split.group_across_collections,
    copies.copy_under_two_labels,
    shortcuts.shortcut,
    balance.class_missing,
    scenes.near_identical,
    balance.uneven_classes,
    balance.class_tiny,
    mislabels.probably_mislabelled,
    quality.very_dark,
    quality.blurred,
]
RUN_CHECKS = [
    results.scored_on_trained,
    results.no_better_than_baseline,
    results.suspiciously_perfect,
    results.class_left_behind,
    results.much_better_on_training,
]


def check_photos(photos: Photos) -> list[Finding]:
    return [finding for check in PHOTO_CHECKS for finding in check(photos)]


def check_run(
    scores: Scores,
    training: Fraction,
    trained_on: Sequence[bool] = (),
    shown: tuple[Labels, Labels] | None = None,
) -> list[Finding]:
    """`training` is the run's accuracy on its own Training photos.

    `trained_on` says, for each scored photo, whether it was one of those. `shown` gives each one's
    class and object. Without it, every photo shows another object.
    """
    if shown is None:
        actual = np.repeat(np.arange(len(scores.confusion)), scores.confusion.sum(axis=1))
        shown = actual, np.arange(len(actual))
    result = results.Scored(scores, training, trained_on, *shown)
    return [finding for check in RUN_CHECKS for finding in check(result)]

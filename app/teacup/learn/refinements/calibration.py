"""Making scores mean what they say: of answers scored 90%, about nine in ten should be right.

A classifier is too sure of the photos that it learned from, so those cannot tell. Instead it is
trained again without some Training photos, and asked about them. All its sums are then multiplied
by the one number that would have served best there. That changes scores, and never an answer.
"""

import math
from collections.abc import Callable
from dataclasses import replace
from itertools import count

import numpy as np

from teacup.learn import folds, softmax
from teacup.learn.arrays import Floats, Labels, Rows
from teacup.learn.refinements import steadying

FOLDS = 3
TOO_FEW, ENOUGH = 6, 300  # photos asked about
DOUBT = 0.01  # new photos differ from Training more than Training photos do from each other
SHARPNESSES = np.geomspace(0.05, 5, 61)


def fit(
    rows: Floats,
    labels: Labels,
    classes: int,
    rounds: int,
    seed: int,
    after_round: Callable[[int], object] = lambda done: None,
) -> tuple[softmax.Classifier, list[float]]:
    """As `steadying.fit`, with honest scores."""
    held_back = _held_back(labels)
    passes = count(1)

    def after_pass(_: int) -> None:
        """Progress is spread over all the fits, so that it neither stalls nor starts again."""
        done, rest = divmod(next(passes), len(held_back) + 1)
        if not rest:
            after_round(done)

    classifier, losses = steadying.fit(rows, labels, classes, rounds, seed, after_pass)
    if not held_back:
        return classifier, losses
    sums = []
    for asked in held_back:
        other_rows, other_labels = np.delete(rows, asked, axis=0), np.delete(labels, asked)
        without, _ = steadying.fit(other_rows, other_labels, classes, rounds, seed, after_pass)
        sums.append(without.sums(rows[asked]))
    by = _best_sharpness(np.concatenate(sums), labels[np.concatenate(held_back)])
    weights, biases = classifier.weights * by, classifier.biases * by
    return replace(classifier, weights=weights, biases=biases), losses


def _held_back(labels: Labels) -> list[Labels]:
    """The photos to leave out each time, until enough were asked. A class's only photo stays."""
    spare = np.flatnonzero(np.bincount(labels)[labels] > 1)
    if len(spare) < TOO_FEW:
        return []
    fold_of = folds.deal(labels[spare], FOLDS)
    needed = min(math.ceil(ENOUGH * FOLDS / len(spare)), FOLDS)
    return [spare[fold_of == fold] for fold in range(needed)]


def _best_sharpness(sums: Rows, labels: Labels) -> float:
    """The one with the lowest loss. Twenty right answers out of twenty do not prove 100%."""
    photos, classes = sums.shape
    doubt = max(DOUBT, 1 / photos)
    truth = np.eye(classes)[labels] * (1 - doubt) + doubt / classes
    losses = [-(truth * np.log(softmax.softmax(sums * by) + 1e-300)).sum() for by in SHARPNESSES]
    return float(SHARPNESSES[np.argmin(losses)])

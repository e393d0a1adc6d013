"""Making scores mean what they say: of answers scored 90%, about nine in ten should be right.

A classifier is too sure of the photos that it learned from, so those cannot tell. Instead it is
trained again without some Training objects, and asked about them. All its sums are then multiplied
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
from teacup.learn.scores import trials

FOLDS = 3
TOO_FEW, ENOUGH = 6, 300  # objects asked about
DOUBT = 0.01  # new photos differ from Training more than Training photos do from each other
UNTESTED = 0.25  # the doubt about a class that was never asked about an object that it had not met
SHARPNESSES = np.geomspace(0.005, 5, 91)


def fit(
    rows: Floats,
    labels: Labels,
    classes: int,
    rounds: int,
    seed: int,
    after_round: Callable[[int], object] = lambda done: None,
    objects: Labels | None = None,
) -> tuple[softmax.Classifier, list[float]]:
    """As `steadying.fit`, with honest scores."""
    objects = np.arange(len(labels)) if objects is None else objects
    held_back = _held_back(labels, objects)
    passes = count(1)

    def after_pass(_: int) -> None:
        """Progress is spread over all the fits, so that it neither stalls nor starts again."""
        done, rest = divmod(next(passes), len(held_back) + 1)
        if not rest:
            after_round(done)

    classifier, losses = steadying.fit(rows, labels, classes, rounds, seed, after_pass)
    sums = []
    for asked in held_back:
        other_rows, other_labels = np.delete(rows, asked, axis=0), np.delete(labels, asked)
        without, _ = steadying.fit(other_rows, other_labels, classes, rounds, seed, after_pass)
        sums.append(without.sums(rows[asked]))
    if held_back:
        asked = np.concatenate(held_back)
        untested = 1 - len(set(labels[asked])) / classes
        doubt = max(DOUBT, 1 / trials(objects[asked]), UNTESTED * untested)
        by = _best_sharpness(np.concatenate(sums), labels[asked], doubt)
    else:
        by = _best_sharpness(classifier.sums(rows), labels, max(UNTESTED, 1 / trials(objects)))
    weights, biases = classifier.weights * by, classifier.biases * by
    return replace(classifier, weights=weights, biases=biases), losses


def _held_back(labels: Labels, objects: Labels) -> list[Labels]:
    """The photos to leave out each time, until enough were asked. A class's only object stays."""
    owners, own = np.unique(np.column_stack([labels, objects]), axis=0).T
    spare = np.flatnonzero(~np.isin(objects, own[np.bincount(owners)[owners] == 1]))
    different = len(set(objects[spare]))
    if different < TOO_FEW:
        return []
    fold_of = folds.deal(labels[spare], FOLDS, objects[spare])
    needed = min(math.ceil(ENOUGH * FOLDS / different), FOLDS)
    held_back = (spare[fold_of == fold] for fold in range(needed))
    # One picture under two labels joins their objects, and a fold may then take a whole class.
    return [one for one in held_back if len(one) and set(np.delete(labels, one)) == set(owners)]


def _best_sharpness(sums: Rows, labels: Labels, doubt: float) -> float:
    """The one with the lowest loss. Twenty right answers out of twenty do not prove 100%."""
    classes = sums.shape[1]
    truth = np.eye(classes)[labels] * (1 - doubt) + doubt / classes
    losses = [-(truth * np.log(softmax.softmax(sums * by) + 1e-300)).sum() for by in SHARPNESSES]
    return float(SHARPNESSES[np.argmin(losses)])

"""Turning down the ways in which photos of one class differ from each other.

Two photos of the same mug differ in light, angle and background. Those differences say nothing
about the class, yet with few photos a classifier cannot tell them from the ones that do. So before
it learns, rows are squeezed along the directions in which they vary within a class. This is also
called within-class whitening, and is the idea behind linear discriminant analysis.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np

from teacup.learn import softmax
from teacup.learn.arrays import Floats, Labels, Rows

MILD = 0.3  # variation, in typical photos' worth, below which a direction is mostly left alone
MAX_PHOTOS = 1000  # enough to find the directions; the work grows with the cube of this


@dataclass(frozen=True)
class Squeeze:
    directions: Floats  # one row each, at right angles to each other
    cuts: Floats  # how much of each direction is taken away, from 0 to 1

    @classmethod
    def against(cls, differences: Floats, mild: float, most: int) -> Self:
        """Finds the main directions of these differences, and cuts the busiest ones most."""
        amounts, mixes = np.linalg.eigh(differences @ differences.T)
        main = np.flatnonzero(amounts > max(mild / 100, 1e-9))[-most:]
        directions = (mixes[:, main] / np.sqrt(amounts[main])).T @ differences
        return cls(directions, 1 - np.sqrt(mild / (amounts[main] + mild)))

    def __call__(self, rows: Rows) -> Rows:
        squeezed: Rows = rows - (rows @ self.directions.T * self.cuts) @ self.directions
        return squeezed


def fit(
    rows: Floats,
    labels: Labels,
    classes: int,
    rounds: int,
    seed: int,
    after_round: Callable[[int], object] = lambda done: None,
) -> tuple[softmax.Classifier, list[float]]:
    """As `softmax.fit`, and the result is as plain: a weighted sum of the unsqueezed row."""
    averages = np.array([rows[labels == label].mean(axis=0) for label in range(classes)])
    some = slice(None, None, math.ceil(len(rows) / MAX_PHOTOS))  # all, or every second, or third...
    mild = MILD * float(rows[some].var(axis=0).sum())
    squeeze = Squeeze.against(rows[some] - averages[labels[some]], mild, MAX_PHOTOS)

    # Steps of each weight's own size would stretch again what was just squeezed.
    learned, losses = softmax.fit(
        squeeze(rows), labels, classes, rounds, seed, after_round, in_step=True
    )

    # Squeezing the weights gives the same sums as squeezing every row.
    centre = rows.mean(axis=0, dtype=np.float64).astype(np.float32)
    weights = squeeze(learned.weights)
    return softmax.Classifier(centre, learned.scale, weights, learned.biases), losses

"""A model is everything needed to answer for a new photo, and to judge that answer fairly."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from app.errors import Refusal
from app.learn import softmax
from app.learn.arrays import Labels, Rows
from app.learn.baseline import majority
from app.learn.views import Pixels
from app.limits import DEFAULT_ROUNDS

MAX_NUMBERS = 1_000_000_000  # photos times row length: what Training may hold in memory


@dataclass(frozen=True)
class Recipe:
    view: Pixels
    rounds: int = DEFAULT_ROUNDS
    seed: int = 0


@dataclass(frozen=True)
class Examples:
    """Training photos as the model meets them."""

    rows: Rows
    labels: Labels
    digests: Sequence[str]  # each picture's fingerprint


@dataclass(frozen=True)
class Model:
    name: str
    classes: Sequence[str]
    recipe: Recipe
    classifier: softmax.Classifier
    counts: Sequence[int]  # Training photos in each class
    losses: Sequence[float]
    trained_on: frozenset[str]  # digests, so that a test on the same pictures can be noticed

    @property
    def baseline(self) -> int:
        return majority(self.counts)


class EmptyClass(Refusal):
    def __init__(self, names: Sequence[str]) -> None:
        super().__init__(
            f"Training has no photos of {', '.join(names)}. A model cannot learn a class "
            "that it never sees: add photos, or remove the class."
        )


class TooFewClasses(Refusal):
    def __init__(self) -> None:
        super().__init__("A model needs two or more classes to choose between.")


class TooManyNumbers(Refusal):
    def __init__(self) -> None:
        super().__init__("That size is too large for so many photos. Choose a smaller one.")


def check_trainable(classes: Sequence[str], counts: Sequence[int], view: Pixels) -> None:
    if len(classes) < 2:
        raise TooFewClasses
    if empty := [name for name, count in zip(classes, counts, strict=True) if not count]:
        raise EmptyClass(empty)
    if sum(counts) * view.length > MAX_NUMBERS:
        raise TooManyNumbers


def train(
    name: str,
    classes: Sequence[str],
    examples: Examples,
    recipe: Recipe,
    after_round: Callable[[int], object] = lambda done: None,
) -> Model:
    counts = np.bincount(examples.labels, minlength=len(classes)).tolist()
    check_trainable(classes, counts, recipe.view)
    # Sorting by picture makes the model the same in whatever order the photos arrived.
    order = np.lexsort((examples.labels, np.array(examples.digests)))
    rows, labels = examples.rows[order], examples.labels[order]
    classifier, losses = softmax.fit(
        rows, labels, len(classes), recipe.rounds, recipe.seed, after_round
    )
    return Model(name, classes, recipe, classifier, counts, losses, frozenset(examples.digests))

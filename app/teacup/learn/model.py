"""A model is everything needed to answer for a new photo, and to judge that answer fairly."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from teacup.errors import Refusal
from teacup.learn import softmax
from teacup.learn.arrays import Labels, Mask, Rows
from teacup.learn.baseline import majority
from teacup.learn.refinements import calibration, familiarity
from teacup.learn.views import Pixels, View
from teacup.limits import DEFAULT_ROUNDS

MAX_NUMBERS = 1_000_000_000  # photos times row length: what Training may hold in memory


@dataclass(frozen=True)
class Recipe:
    view: View
    rounds: int = DEFAULT_ROUNDS
    seed: int = 0


@dataclass(frozen=True)
class Examples:
    """Training photos as the model meets them."""

    rows: Rows
    labels: Labels
    digests: Sequence[str]  # each picture's fingerprint
    objects: Labels | None = None  # equal for one object; None where each photo shows another


@dataclass(frozen=True)
class Model:
    name: str
    classes: Sequence[str]
    recipe: Recipe
    classifier: softmax.Classifier
    counts: Sequence[int]  # Training photos in each class
    losses: Sequence[float]
    trained_on: frozenset[str]  # digests, so that a test on the same pictures can be noticed
    familiar: familiarity.Familiar | None = None  # None where Training is too small to tell
    threshold: float = 0.0  # an answer that scores less is for a person to review

    @property
    def baseline(self) -> int:
        return majority(self.counts)

    def unfamiliar(self, rows: Rows) -> Mask:
        """For each photo, whether it is unlike anything in Training."""
        if self.familiar is None:
            return np.zeros(len(rows), bool)
        return self.familiar.distances(rows) > self.familiar.limit


def by_picture(labels: Labels, digests: Sequence[str]) -> Labels:
    """Sorting by picture makes results the same in whatever order the photos arrived."""
    return np.lexsort((labels, np.array(digests)))


def check_trainable(classes: Sequence[str], counts: Sequence[int], view: View) -> None:
    if len(classes) < 2:
        raise Refusal("too-few-classes")
    if empty := [name for name, count in zip(classes, counts, strict=True) if not count]:
        raise Refusal("empty-classes", names=empty)
    if sum(counts) * view.length > MAX_NUMBERS:
        raise Refusal("too-many-numbers")


def train(
    name: str,
    classes: Sequence[str],
    examples: Examples,
    recipe: Recipe,
    after_round: Callable[[int], object] = lambda done: None,
) -> Model:
    counts = np.bincount(examples.labels, minlength=len(classes)).tolist()
    check_trainable(classes, counts, recipe.view)
    order = by_picture(examples.labels, examples.digests)
    rows, labels = examples.rows[order], examples.labels[order]
    objects = np.arange(len(order)) if examples.objects is None else examples.objects[order]
    classifier, losses = fit(rows, labels, len(classes), recipe, after_round, objects)
    familiar = familiarity.fit(rows, recipe.view.likeness, objects)
    trained_on = frozenset(examples.digests)
    return Model(name, classes, recipe, classifier, counts, losses, trained_on, familiar)


def fit(
    rows: Rows,
    labels: Labels,
    classes: int,
    recipe: Recipe,
    after_round: Callable[[int], object] = lambda done: None,
    objects: Labels | None = None,
) -> tuple[softmax.Classifier, list[float]]:
    """Pixels get the plain method, with nothing added, so that every step can be followed."""
    if isinstance(recipe.view, Pixels):
        return softmax.fit(rows, labels, classes, recipe.rounds, recipe.seed, after_round)
    return calibration.fit(rows, labels, classes, recipe.rounds, recipe.seed, after_round, objects)

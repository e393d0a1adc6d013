"""How good were the answers? Every score here is read off one table, the confusion matrix."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from teacup.learn.arrays import Labels


class Fraction(NamedTuple):
    """A score that keeps its counts: 1/2 and 500/1000 are not equally good evidence."""

    right: int
    total: int

    @property
    def share(self) -> float | None:
        """None when there was nothing to score, which is not the same as scoring 0."""
        return self.right / self.total if self.total else None

    def __str__(self) -> str:
        return f"{self.right}/{self.total}"


def trials(objects: Labels) -> float:
    """How many unrelated photos these are worth, at worst: Kish's effective sample size.

    Each photo comes as a number, which is equal for photos of one object.
    """
    sizes = np.bincount(objects)
    return len(objects) ** 2 / max(int(sizes @ sizes), 1)


@dataclass(frozen=True)
class Scores:
    confusion: Labels  # a row for each actual class, a column for each predicted class
    baseline_class: int

    @classmethod
    def of(cls, actual: Labels, predicted: Labels, classes: int, baseline_class: int) -> Self:
        cells = np.bincount(actual * classes + predicted, minlength=classes * classes)
        return cls(cells.reshape(classes, classes), baseline_class)

    @property
    def accuracy(self) -> Fraction:
        """Right answers lie on the diagonal, where actual and predicted are the same class."""
        return Fraction(int(self.confusion.trace()), int(self.confusion.sum()))

    @property
    def baseline(self) -> Fraction:
        """Always giving one answer is right for exactly the photos of that class."""
        return Fraction(int(self.confusion[self.baseline_class].sum()), self.accuracy.total)

    @property
    def lead(self) -> int:
        return self.accuracy.right - self.baseline.right

    @property
    def has_rival(self) -> bool:
        """With no photo of its class the baseline cannot be right, and beating it shows nothing."""
        return self.baseline.right > 0

    @property
    def by_class(self) -> list[Fraction]:
        """Of each class's photos, how many were found? Also called recall."""
        return [Fraction(int(row[own]), int(row.sum())) for own, row in enumerate(self.confusion)]

    @property
    def precision(self) -> list[Fraction]:
        """Of the times that the model gave each answer, how many were right?"""
        columns = enumerate(self.confusion.T)
        return [Fraction(int(column[own]), int(column.sum())) for own, column in columns]

    @property
    def f1(self) -> list[Fraction]:
        """Precision and recall in one number: add their tops, and add their bottoms."""
        pairs = zip(self.precision, self.by_class, strict=True)
        return [Fraction(p.right + r.right, p.total + r.total) for p, r in pairs]

    @property
    def balanced_accuracy(self) -> float:
        """The average recall, so that a rare class counts as much as a common one."""
        return _average(self.by_class)

    @property
    def macro_f1(self) -> float:
        return _average(self.f1)

    def by_guessing(self, habits: Sequence[int]) -> float:
        """The accuracy to expect from answering at random, each class as often as its habit."""
        return float(np.average(self.confusion.sum(axis=1), weights=habits)) / self.accuracy.total


def _average(fractions: list[Fraction]) -> float:
    """An undefined score is left out, not counted as 0."""
    return float(np.mean([one.share for one in fractions if one.share is not None]))

"""One class against the rest: "is it a 5?" The answer is yes when its score reaches a threshold."""

from typing import NamedTuple, Self

import numpy as np

from teacup.learn.arrays import Floats, Labels, Mask, Rows
from teacup.learn.scores import Fraction

POINTS = 200  # on a curve: enough to draw it
MILLION = 10**6  # predictions.csv has scores in millionths, and counts here must agree with it


class Counts(NamedTuple):
    found: int
    missed: int
    false_alarms: int
    rejected: int  # rightly

    @classmethod
    def at(cls, threshold: float, scores: Floats, truth: Mask) -> Self:
        yes = _millionths(scores) >= round(threshold * MILLION)
        cells = yes & truth, ~yes & truth, yes & ~truth, ~yes & ~truth
        return cls(*(int(cell.sum()) for cell in cells))

    @property
    def precision(self) -> Fraction:
        return Fraction(self.found, self.found + self.false_alarms)

    @property
    def recall(self) -> Fraction:
        return Fraction(self.found, self.found + self.missed)

    @property
    def false_alarm_rate(self) -> Fraction:
        return Fraction(self.false_alarms, self.false_alarms + self.rejected)

    @property
    def accuracy(self) -> Fraction:
        return Fraction(self.found + self.rejected, sum(self))

    @property
    def always_no(self) -> Fraction:
        return Fraction(self.false_alarms + self.rejected, sum(self))


class Curve(NamedTuple):
    points: list[tuple[float, float]]
    area: float


class Curves(NamedTuple):
    """What every threshold would give."""

    precision_recall: Curve  # recall across; its area is the average precision
    roc: Curve  # the false alarm rate across, and recall up


def curves(scores: Floats, truth: Mask) -> Curves | None:
    """None unless there are photos of both kinds."""
    from sklearn import metrics  # slow to load, and the lesson's own steps do without it

    if truth.all() or not truth.any():
        return None
    precision, recall, _ = metrics.precision_recall_curve(truth, scores)
    false_alarms, found, _ = metrics.roc_curve(truth, scores)
    average = metrics.average_precision_score(truth, scores)
    return Curves(
        Curve(_thinned(recall[:-1], precision[:-1]), average),
        Curve(_thinned(false_alarms, found), metrics.auc(false_alarms, found)),
    )


def threshold_for(wanted: float, scores: Floats, truth: Mask) -> float | None:
    """One that reaches this precision and misses fewest, in few digits. None may reach it."""
    from sklearn import metrics

    if not truth.any():
        return None
    written = _millionths(scores)
    precision, recall, thresholds = metrics.precision_recall_curve(truth, written)
    good = np.flatnonzero(precision[:-1] >= wanted)
    if not len(good):
        return None
    # A lower threshold that finds no more photos would only add false alarms.
    last_yes = int(thresholds[good[recall[good] == recall[good[0]]][-1]])
    first_no = written[written < last_yes].max(initial=-1)
    rounded_down = (last_yes - last_yes % step for step in (10_000, 1000, 100, 10, 1))
    return next(one for one in rounded_down if one > first_no) / MILLION


def _millionths(scores: Floats) -> Labels:
    written: Labels = np.rint(scores.astype(np.float64) * MILLION).astype(int)
    return written


def _thinned(across: Rows, up: Rows) -> list[tuple[float, float]]:
    kept = np.unique(np.linspace(0, len(across) - 1, POINTS).round().astype(int))
    return list(zip(across[kept].tolist(), up[kept].tolist(), strict=True))

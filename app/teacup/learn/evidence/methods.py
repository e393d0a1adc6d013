"""Would another kind of model do better? Each is tried on the same folds of Training."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from teacup.errors import Refusal
from teacup.learn import folds, model, softmax
from teacup.learn.arrays import Labels, Rows
from teacup.learn.baseline import majority
from teacup.learn.scores import Scores

FOLDS = 5
MAX_PHOTOS = 2000  # forests and SVMs are slow, so a big Training is sampled
MAX_NUMBERS = 3_000_000  # photos times row length, for the same reason
RECALLS = np.linspace(0, 1, 51)

METHODS = ("baseline", "linear", "neighbours", "tree", "forest", "svm")
"""From the simplest to the most elaborate."""


class Spread(NamedTuple):
    """Of a score, over the folds."""

    mean: float
    deviation: float

    @classmethod
    def of(cls, values: Sequence[float]) -> Self:
        return cls(float(np.mean(values)), float(np.std(values, ddof=1)))

    def overlaps(self, other: Self) -> bool:
        return abs(self.mean - other.mean) <= self.deviation + other.deviation + 1e-9


class Trial(NamedTuple):
    method: str
    accuracy: Spread
    balanced_accuracy: Spread
    macro_f1: Spread
    seconds: float
    curve: list[tuple[float, float]]  # recall, and the average class's precision there


@dataclass(frozen=True)
class Comparison:
    trials: list[Trial]  # simplest first
    folds: int
    photos: int

    @property
    def ranked(self) -> list[Trial]:
        return sorted(self.trials, key=lambda one: -one.balanced_accuracy.mean)

    @property
    def tied(self) -> list[Trial]:
        """The best, and those that cannot be told from it. The simplest is the one to use."""
        best = self.ranked[0].balanced_accuracy
        return [one for one in self.trials if one.balanced_accuracy.overlaps(best)]


def sample(labels: Labels, digests: Sequence[str], length: int) -> Labels:
    """The photos to use: all, or the same share of each class. Digests are as good as random."""
    share = min(MAX_PHOTOS, MAX_NUMBERS / length) / len(labels)
    order = model.by_picture(labels, digests)
    own = (order[labels[order] == label] for label in np.unique(labels))
    return np.concatenate([one[: max(round(share * len(one)), 2 * FOLDS)] for one in own])


def deal(labels: Labels, groups: Sequence[str], classes: Sequence[str]) -> list[Labels]:
    """Each fold's photos: as many folds as can each have every class."""
    names = np.array(groups)
    objects = [len(set(names[labels == label])) for label in range(len(classes))]
    if min(objects) < 2:
        raise Refusal("one-object", name=classes[int(np.argmin(objects))])
    # Groups that hold several classes can leave a fold without one, and its scores meaningless.
    for count in range(min(FOLDS, *objects), 1, -1):
        fold_of = folds.deal(labels, count, groups)
        held_back: list[Labels] = [np.flatnonzero(fold_of == fold) for fold in range(count)]
        if all(len(set(labels[held])) == len(classes) for held in held_back):
            return held_back
    raise Refusal("tangled-groups")


def compare(
    rows: Rows,
    labels: Labels,
    held_back: list[Labels],
    recipe: model.Recipe,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> Comparison:
    classes = int(labels.max()) + 1
    trials = []
    for turn, method in enumerate(METHODS):
        out_of_fold, results, seconds = np.zeros((len(rows), classes)), [], 0.0
        score = _method(method, recipe)
        for done, held in enumerate(held_back, 1):
            began = time.perf_counter()
            scores = score(np.delete(rows, held, axis=0), np.delete(labels, held), rows[held])
            seconds += time.perf_counter() - began
            out_of_fold[held] = scores
            results.append(Scores.of(labels[held], scores.argmax(axis=1), classes, 0))
            progress(turn * len(held_back) + done, len(METHODS) * len(held_back))
        if method == "baseline":
            out_of_fold[:] = 0  # its answer may differ between folds, but it prefers no photo
        accuracy = Spread.of([one.accuracy.share or 0 for one in results])
        balanced = Spread.of([one.balanced_accuracy for one in results])
        f1 = Spread.of([one.macro_f1 for one in results])
        trials.append(Trial(method, accuracy, balanced, f1, seconds, _curve(out_of_fold, labels)))
    return Comparison(trials, len(held_back), len(rows))


def _method(method: str, recipe: model.Recipe) -> Callable[[Rows, Labels, Rows], Rows]:
    """Learns from rows and their labels, and gives other rows a score for each class."""
    from sklearn.ensemble import RandomForestClassifier  # slow to load, and seldom needed
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.svm import SVC
    from sklearn.tree import DecisionTreeClassifier

    def score(rows: Rows, labels: Labels, asked: Rows) -> Rows:
        counts = np.bincount(labels).tolist()
        if method == "baseline":
            return np.eye(len(counts))[[majority(counts)] * len(asked)]
        if method == "linear":
            return model.fit(rows, labels, len(counts), recipe)[0].scores(asked)
        estimator: Any = {
            "neighbours": KNeighborsClassifier(min(5, len(rows))),
            "tree": DecisionTreeClassifier(random_state=0),
            "forest": RandomForestClassifier(random_state=0),
            "svm": SVC(),
        }[method]
        centre, scale = softmax.scaling(rows)  # from inside the fold, or it would be peeking
        estimator.fit((rows - centre) / scale, labels)
        asked = (asked - centre) / scale
        if method != "svm":
            return np.asarray(estimator.predict_proba(asked))
        margins = estimator.decision_function(asked)
        if margins.ndim == 1:  # two classes get one margin, in favour of the second
            margins = np.column_stack([-margins, margins])
        return softmax.softmax(margins)

    return score


def _curve(scores: Rows, labels: Labels) -> list[tuple[float, float]]:
    """At each recall, the best precision of any threshold that finds at least that share."""
    from sklearn.metrics import precision_recall_curve

    heights = []
    for label, own in enumerate(scores.T):
        precision, recall, _ = precision_recall_curve(labels == label, own)
        heights.append([precision[:-1][recall[:-1] >= wanted].max() for wanted in RECALLS])
    return list(zip(RECALLS.tolist(), np.mean(heights, axis=0).tolist(), strict=True))

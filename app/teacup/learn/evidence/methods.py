"""Would another kind of model do better? Each is tried on the same folds of Training."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Self

import numpy as np
import scipy

from teacup.errors import Refusal
from teacup.learn import folds, model, softmax
from teacup.learn.arrays import Labels, Mask, Rows
from teacup.learn.baseline import majority
from teacup.learn.scores import Scores

FOLDS = 5
MAX_PHOTOS = 2000  # forests and SVMs are slow, so a big Training is sampled
MAX_NUMBERS = 3_000_000  # photos times row length, for the same reason
RECALLS = np.linspace(0, 1, 51)
ENOUGH = 10  # objects of each class: with fewer, luck decides which method comes first
RARE = 0.01  # stricter than the usual 5%, because the best of six had several chances to be lucky
LITTLE = 0.1  # a gain over the baseline, in balanced accuracy, that is of little use

Verdict = Literal["too-few", "winner", "close", "unproven", "nothing-learned"]

METHODS = ("baseline", "linear", "neighbours", "tree", "forest", "svm")
"""From the simplest to the most elaborate."""


class Spread(NamedTuple):
    """Of a score, over the folds."""

    mean: float
    deviation: float

    @classmethod
    def of(cls, values: Sequence[float]) -> Self:
        return cls(float(np.mean(values)), float(np.std(values, ddof=1)))


class Trial(NamedTuple):
    method: str
    accuracy: Spread
    balanced_accuracy: Spread
    macro_f1: Spread
    seconds: float
    curve: list[tuple[float, float]]  # recall, and the average class's precision there
    beaten: bool = False  # by the best, and by more than luck
    most_gain: float = 1  # how far ahead of the baseline it could really be


@dataclass(frozen=True)
class Comparison:
    trials: list[Trial]  # simplest first
    folds: int
    photos: int
    objects: Sequence[int] = ()  # in each class

    @property
    def ranked(self) -> list[Trial]:
        return sorted(self.trials, key=lambda one: -one.balanced_accuracy.mean)

    @property
    def contenders(self) -> list[Trial]:
        """The best, and those that cannot be told from it. The simplest is the one to use."""
        return [one for one in self.trials if not one.beaten]

    @property
    def scarce(self) -> list[int]:
        """The classes with too few objects for a verdict."""
        return [label for label, objects in enumerate(self.objects) if objects < ENOUGH]

    @property
    def verdict(self) -> Verdict:
        if self.scarce:
            return "too-few"
        if self.trials[0].beaten:
            return "close" if self.contenders[1:] else "winner"
        hopeless = all(one.most_gain < LITTLE for one in self.trials)
        return "nothing-learned" if hopeless else "unproven"


def sample(labels: Labels, digests: Sequence[str], length: int) -> Labels:
    """The photos to use: all, or the same share of each class. Digests are as good as random."""
    share = min(MAX_PHOTOS, MAX_NUMBERS / length) / len(labels)
    order = model.by_picture(labels, digests)
    own = (order[labels[order] == label] for label in np.unique(labels))
    return np.concatenate([one[: max(round(share * len(one)), 2 * FOLDS)] for one in own])


def deal(labels: Labels, objects: Labels, classes: Sequence[str]) -> list[Labels]:
    """Each fold's photos: as many folds as can each have every class."""
    counts = _objects_by_class(labels, objects)
    if min(counts) < 2:
        raise Refusal("one-object", name=classes[int(np.argmin(counts))])
    # Groups that hold several classes can leave a fold without one, and its scores meaningless.
    for count in range(min(FOLDS, *counts), 1, -1):
        fold_of = folds.deal(labels, count, objects)
        held_back: list[Labels] = [np.flatnonzero(fold_of == fold) for fold in range(count)]
        if all(len(set(labels[held])) == len(classes) for held in held_back):
            return held_back
    raise Refusal("tangled-groups")


def compare(
    rows: Rows,
    labels: Labels,
    objects: Labels,
    held_back: list[Labels],
    recipe: model.Recipe,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> Comparison:
    classes = int(labels.max()) + 1
    trials, rights = [], []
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
        rights.append(out_of_fold.argmax(axis=1) == labels)
        if method == "baseline":
            out_of_fold[:] = 0  # its answer may differ between folds, but it prefers no photo
        accuracy = Spread.of([one.accuracy.share or 0 for one in results])
        balanced = Spread.of([one.balanced_accuracy for one in results])
        f1 = Spread.of([one.macro_f1 for one in results])
        trials.append(Trial(method, accuracy, balanced, f1, seconds, _curve(out_of_fold, labels)))
    best = rights[int(np.argmax([one.balanced_accuracy.mean for one in trials]))]
    judged = [
        trial._replace(
            beaten=lead(best, right, labels, objects)[0] > 0,
            most_gain=lead(right, rights[0], labels, objects)[1],
        )
        for trial, right in zip(trials, rights, strict=True)
    ]
    return Comparison(judged, len(held_back), len(rows), _objects_by_class(labels, objects))


def lead(first: Mask, second: Mask, labels: Labels, objects: Labels) -> tuple[float, float]:
    """The least and the most that one method could really lead another by, in balanced accuracy.

    The masks say which photos each got right. An object is one piece of evidence, however many
    photos show it: the more the objects disagree about the lead, the wider the range.
    """
    gains, photos = first.astype(int) - second, np.bincount(labels)
    by_class = np.bincount(labels, gains) / photos
    strays = (gains - by_class[labels]) / photos[labels] / len(photos)
    count = len(np.unique(objects))
    free = max(count - len(photos), 1)
    error = np.sqrt(np.square(np.bincount(objects, strays)).sum() * count / free)
    reach = scipy.stats.t.isf(RARE / 2, free) * error
    return float(by_class.mean() - reach), float(by_class.mean() + reach)


def _objects_by_class(labels: Labels, objects: Labels) -> list[int]:
    return [len(np.unique(objects[labels == label])) for label in range(labels.max() + 1)]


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

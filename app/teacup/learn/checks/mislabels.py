"""Ask a model that never saw a photo what it shows. A firm other answer suggests a wrong label."""

from collections.abc import Iterator

import numpy as np

from teacup.learn import folds, softmax
from teacup.learn.arrays import Floats, Labels, Mask
from teacup.learn.checks import objects
from teacup.learn.checks.finding import Finding
from teacup.learn.checks.looks.likeness import nearest
from teacup.learn.checks.looks.traits import traits
from teacup.learn.checks.photos import Photos, Places
from teacup.learn.scores import Scores
from teacup.terms import Collection

FOLDS = 5
ROUNDS = 8  # few, so that the model learns the classes and not the wrong labels too
MIN_PHOTOS = 10  # in a class: from fewer, nobody can say what it looks like
RELIABLE = 0.7  # of the way from guessing to always right: below it, no say on a class
FLUKES = 0.003  # so few suspects turn up even among right labels, and harm no model if wrong
FIRM = 4  # times the given label's score: the answer was not a close call

# The most similar photos must all be of the other class too. Among more photos more flukes
# turn up, so one more is asked for each time that the class's size doubles.
MIN_WITNESSES = 4
SMALL_CLASS = 32  # photos: the size up to which the fewest will do
MAX_WITNESSES = 10

# A photo that is like no other is odd, not mislabelled: it must be at home in the other class.
AT_HOME = 0.85  # no farther from its neighbours than this share of that class's photos are
YARDSTICKS = 100  # photos of the class on which that is measured


def probably_mislabelled(photos: Photos) -> Iterator[Finding]:
    """The photos come with the most doubtful first."""
    enough = photos.counts(Collection.TRAINING) >= MIN_PHOTOS
    training = photos.labelled(Collection.TRAINING)
    training = training[enough[photos.labels[training]]]
    labels, measures = photos.labels[training], photos.rows[training]
    names, digests = ([each[one] for one in training] for each in (photos.groups, photos.digests))
    groups = objects.find(labels, names, digests, dict(zip(digests, measures, strict=True)))
    if enough.sum() < 2 or not groups.any():
        return
    rows = traits(measures["thumbnail"])
    fold_of = folds.deal(labels, FOLDS, groups)

    scores = _out_of_fold(rows, labels, fold_of, photos.classes)
    answers, given = scores.argmax(axis=1), scores[np.arange(len(labels)), labels]
    by_class = Scores.of(labels, answers, photos.classes, 0).by_class
    guessing = 1 / enough.sum()
    needed = guessing + RELIABLE * (1 - guessing)
    reliable = np.array([(one.share or 0) >= needed for one in by_class])
    doubted = (scores.max(axis=1) > FIRM * given) & reliable[labels] & reliable[answers]

    suspects = np.flatnonzero(_witnessed(doubted, answers, rows, labels, fold_of))
    if len(suspects) > FLUKES * len(training):
        suspects = suspects[np.argsort(given[suspects], kind="stable")]
        found = training[suspects].tolist()
        relabel = list(zip(found, answers[suspects].tolist(), strict=True))
        yield Finding(
            "probably-mislabelled", found, collection=Collection.TRAINING, relabel=relabel
        )


def _out_of_fold(rows: Floats, labels: Labels, fold_of: Labels, classes: int) -> Floats:
    """Each photo's scores from a model that was trained on the other folds."""
    scores = np.zeros((len(rows), classes), np.float32)
    for fold in np.unique(fold_of):
        held = fold_of == fold
        classifier, _ = softmax.fit(rows[~held], labels[~held], classes, ROUNDS, 0)
        scores[held] = classifier.scores(rows[held])
    return scores


def _witnessed(
    doubted: Mask, answers: Labels, rows: Floats, labels: Labels, fold_of: Labels
) -> Mask:
    """Which doubted photos lie well among photos that are labelled as the model answered?"""
    yardsticks: dict[int, Places] = {
        label: np.flatnonzero(labels == label)[:YARDSTICKS] for label in np.unique(answers[doubted])
    }
    wanted = doubted.copy()
    for places in yardsticks.values():
        wanted[places] = True

    neighbours = np.full((len(rows), MAX_WITNESSES), -1)  # their labels
    remoteness = np.zeros(len(rows))
    for fold in np.unique(fold_of[wanted]):
        held, others = wanted & (fold_of == fold), fold_of != fold
        nearby, distances = nearest(rows[held], rows[others], MAX_WITNESSES)
        neighbours[held] = np.where(np.isfinite(distances), labels[others][nearby], -1)
        remoteness[held] = distances[:, :MIN_WITNESSES].mean(axis=1)

    witnessed = np.zeros(len(rows), bool)
    for label, places in yardsticks.items():
        doublings = max(round(np.log2((labels == label).sum() / SMALL_CLASS)), 0)
        agreed = (neighbours[:, : MIN_WITNESSES + doublings] == label).all(axis=1)
        at_home = remoteness <= np.quantile(remoteness[places], AT_HOME, method="higher")
        witnessed |= doubted & (answers == label) & agreed & at_home
    return witnessed

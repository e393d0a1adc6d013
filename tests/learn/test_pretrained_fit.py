"""Steadying, calibration and familiarity, on rows whose truth is known."""

import math

import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from teacup.learn import softmax
from teacup.learn.refinements import calibration, familiarity, steadying
from teacup.learn.views import QUICK, Likeness
from tests.models import trained

NO_IDEA = Likeness(60, near=0, far=math.inf)


def photos(count, apart, seed, lighting=0, length=60):
    """Three classes in noise. `lighting` moves photos along a few directions, in any class."""
    world, chance = np.random.default_rng(0), np.random.default_rng(seed)
    labels = np.arange(count) % 3
    rows = chance.normal(size=(count, length)) + world.normal(0, apart, (3, length))[labels]
    rows += chance.normal(0, lighting, (count, 8)) @ world.normal(size=(8, length))
    return rows.astype(np.float32), labels


def test_steadying_sees_past_what_varies_within_a_class():
    training, (rows, labels) = photos(90, 0.6, 1, lighting=4), photos(900, 0.6, 2, lighting=4)

    def mistakes(fit):
        return (fit(*training, 3, 20, 0)[0].scores(rows).argmax(axis=1) != labels).sum()

    theirs = LinearDiscriminantAnalysis(solver="lsqr", shrinkage="auto").fit(*training)
    assert mistakes(steadying.fit) < mistakes(softmax.fit) / 2
    assert mistakes(steadying.fit) <= (theirs.predict(rows) != labels).sum()


@pytest.mark.parametrize("apart", [0, 0.2, 0.35])
def test_scores_are_as_high_as_answers_are_right(apart):
    classifier, _ = calibration.fit(*photos(150, apart, 1), 3, 20, 0)
    rows, labels = photos(3000, apart, 2)
    scores = classifier.scores(rows)
    right = scores.argmax(axis=1) == labels
    assert scores.max(axis=1).mean() == pytest.approx(right.mean(), abs=0.06)


def test_calibration_changes_no_answer():
    training, (rows, _) = photos(60, 0.2, 1), photos(300, 0.2, 2)
    plain, honest = (
        fit(*training, 3, 20, 0)[0].scores(rows) for fit in (steadying.fit, calibration.fit)
    )
    assert (plain.argmax(axis=1) == honest.argmax(axis=1)).all()
    assert (plain.max(axis=1) > honest.max(axis=1)).all()


@pytest.mark.parametrize("count", [3, 4, 7, 30, 500, 1200])
def test_any_number_of_photos_makes_exactly_its_rounds(count):
    rows, labels = photos(count, 2, 1)
    done = []
    classifier, losses = calibration.fit(rows, labels, 3, 5, 0, done.append)
    assert (done, len(losses)) == ([1, 2, 3, 4, 5], 5)
    assert (classifier.scores(rows).argmax(axis=1) == labels).all()


def test_identical_photos_give_even_scores_and_stay_familiar():
    rows = np.full((12, QUICK.length), 0.02, np.float32)
    model = trained(QUICK, rows, np.arange(12) % 2)
    assert model.classifier.scores(rows) == pytest.approx(0.5, abs=0.02)
    assert not model.unfamiliar(rows).any()


def test_the_order_of_photos_does_not_matter():
    rows, labels = photos(30, 0.3, 1, length=QUICK.length)
    one, other = (trained(QUICK, rows[::way], labels[::way], "abc") for way in (1, -1))
    assert (one.classifier.weights == other.classifier.weights).all()
    assert one.familiar.limit == other.familiar.limit


def test_differences_that_training_shows_are_not_strange():
    familiar = familiarity.fit(photos(90, 1, 1, lighting=3)[0], NO_IDEA)
    rows, _ = photos(300, 1, 2, lighting=3)
    nudged = rows + 6  # less than lighting moves them, but in a new direction
    assert (familiar.distances(rows) > familiar.limit).mean() < 0.02
    assert (familiar.distances(nudged) > familiar.limit).mean() > 0.95


def test_the_limit_heeds_the_view_but_never_shuts_out_training():
    rows, _ = photos(90, 1, 1)
    assert familiarity.fit(rows / 1000, NO_IDEA._replace(near=7)).limit == 7
    tight = familiarity.fit(rows, NO_IDEA._replace(far=7))
    assert tight.distances(rows).max() < tight.limit < familiarity.fit(rows, NO_IDEA).limit


def test_too_few_photos_mark_nothing():
    rows, labels = photos(familiarity.MIN_PHOTOS - 1, 1, 1, length=QUICK.length)
    assert trained(QUICK, rows, labels, "abc").unfamiliar(rows * 100).tolist() == [False] * len(
        rows
    )


def bursts(objects, apart, seed=1):
    """Eight frames of each object."""
    rows, labels = photos(objects, apart, seed)
    shown = np.repeat(np.arange(objects), 8)
    shake = np.random.default_rng(3).normal(0, 0.1, rows[shown].shape).astype(np.float32)
    return rows[shown] + shake, labels[shown], shown


@pytest.mark.parametrize("objects", [3, 4, 6, 30])
def test_bursts_do_not_make_a_model_sound_surer_than_it_is(objects):
    rows, labels = photos(1000, 0.2, 0)

    def too_sure(seed, *, told):
        *training, shown = bursts(objects, 0.2, seed)
        classifier, _ = calibration.fit(*training, 3, 20, 0, objects=shown if told else None)
        scores = classifier.scores(rows)
        return scores.max(axis=1).mean() - (scores.argmax(axis=1) == labels).mean()

    whole, split = (np.mean([too_sure(n, told=b) for n in range(1, 21)]) for b in (True, False))
    assert whole < 0.08 < split


def test_bursts_do_not_make_every_new_object_strange():
    (training, _, shown), (rows, _) = bursts(12, 1), photos(300, 1, 2)
    whole, split = (familiarity.fit(training, NO_IDEA, told) for told in (shown, None))
    assert (whole.distances(rows) > whole.limit).mean() < 0.02
    assert (split.distances(rows) > split.limit).mean() > 0.9


def test_objects_that_span_classes_never_leave_a_fit_without_a_class():
    rows, _ = photos(12, 2, 1)
    labels = np.array([0, 1] * 4 + [2] * 4)
    for shown in (np.zeros(12, int), np.arange(12) // 2, np.arange(12) % 7):
        classifier, _ = calibration.fit(rows, labels, 3, 5, 0, objects=shown)
        assert np.isfinite(classifier.weights).all()
        assert math.isfinite(familiarity.fit(rows, NO_IDEA, shown).limit)

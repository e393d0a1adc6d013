import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from teacup.learn import softmax
from teacup.learn.model import Examples, Recipe, check_trainable, train
from teacup.learn.views import Pixels, Shape
from tests.factories import refused, scene


def blobs(count=90, length=12, classes=3):
    chance = np.random.default_rng(0)
    labels = np.arange(count) % classes
    rows = chance.normal(128, 30, (count, length)) + chance.normal(0, 12, (classes, length))[labels]
    return rows.clip(0, 255).astype(np.uint8), labels


def model_of(rows, labels, seed=0, classes="abc"):
    examples = Examples(rows, labels, [row.tobytes().hex() for row in rows])
    return train("run", list(classes), examples, Recipe(Pixels(2, 2), seed=seed))


def test_enough_rounds_reach_scikit_learns_answer():
    rows, labels = blobs()
    ours, _ = softmax.fit(rows, labels, 3, rounds=400, seed=0)
    scaled = (rows - ours.centre) / ours.scale
    theirs = LogisticRegression(C=1 / softmax.PENALTY, tol=1e-8).fit(scaled, labels)
    assert np.abs(ours.scores(rows) - theirs.predict_proba(scaled)).mean() < 0.02


def test_a_run_makes_exactly_its_rounds_and_has_weights_for_each_class():
    classifier, losses = softmax.fit(*blobs(classes=2), 2, rounds=300, seed=0)
    assert len(losses) == 300
    assert classifier.weights.shape == (2, 12)
    assert softmax.still_falling(losses[:5])
    assert not softmax.still_falling(losses)
    assert not softmax.still_falling(losses[:1])


def test_the_seed_matters_and_the_order_of_photos_does_not():
    rows, labels = blobs()
    weights = model_of(rows, labels).classifier.weights
    assert (weights == model_of(rows[::-1], labels[::-1]).classifier.weights).all()
    assert (weights != model_of(rows, labels, seed=1).classifier.weights).any()


def test_a_photos_scores_do_not_depend_on_its_company():
    rows, labels = blobs(length=3072)
    classifier, _ = softmax.fit(rows, labels, 3, rounds=2, seed=0)
    alone = np.concatenate([classifier.scores(row[None]) for row in rows])
    assert (alone == classifier.scores(rows)).all()


def test_identical_photos_give_even_scores():
    rows = np.full((4, 12), 9, np.uint8)
    model = model_of(rows, np.array([0, 0, 1, 1]), classes="ab")
    assert model.classifier.scores(rows) == pytest.approx(0.5, abs=0.01)


def test_empty_classes_are_named():
    with refused("no photos of d, e. A model"):
        model_of(*blobs(), classes="abcde")


def test_one_class_is_no_choice():
    with refused("two or more classes"):
        model_of(*blobs(classes=1), classes="a")


def test_more_numbers_than_memory_should_hold_are_refused():
    check_trainable("ab", [50_000, 50_000], Pixels(32, 32))
    with refused("size is too large"):
        check_trainable("ab", [50_000, 50_000], Pixels(128, 128))


@pytest.mark.parametrize(
    ("shapes", "view"),
    [
        ([(8, 8, True)], Pixels(8, 8, grey=True)),
        ([(28, 20, True), (28, 20, False)], Pixels(28, 20)),
        ([(8, 8, True), (9, 9, True)], Pixels(32, 32)),
        ([(64, 64, True)], Pixels(32, 32)),
    ],
)
def test_small_photos_that_are_alike_are_seen_as_they_are(shapes, view):
    assert Pixels.suited_to(Shape(*shape) for shape in shapes) == view


def test_the_edge_of_a_wide_photo_is_seen():
    wide = scene((640, 100))
    marked = wide.copy()
    marked.paste("black", (0, 0, 15, 100))
    assert Pixels().row(wide) != Pixels().row(marked)

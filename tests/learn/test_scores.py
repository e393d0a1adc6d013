import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from teacup.learn.baseline import majority
from teacup.learn.scores import Scores
from teacup.wording.numbers import percent


def scores_of(actual, predicted, classes=2, baseline=0):
    return Scores.of(np.array(actual), np.array(predicted), classes, baseline)


def test_the_standard_lesson():
    scores = scores_of(
        [0] * 10 + [1] * 10, [0] * 8 + [1] * 2 + [0] * 5 + [1] * 5, 2, majority([50, 48])
    )
    assert (str(scores.accuracy), percent(scores.accuracy.share)) == ("13/20", "65%")
    assert [percent(one.share) for one in scores.by_class] == ["80%", "50%"]
    assert (str(scores.baseline), scores.lead) == ("10/20", 3)


def test_tie_goes_to_the_first_class():
    assert majority([7, 7]) == 0
    assert majority([3, 7, 7]) == 1


def test_always_dog_scores_high_and_finds_no_cat():
    scores = scores_of([0] * 200 + [1] * 5, [0] * 205, 2, majority([200, 5]))
    assert (str(scores.baseline), percent(scores.baseline.share)) == ("200/205", "97.6%")
    assert (str(scores.by_class[1]), scores.lead) == ("0/5", 0)


def test_a_class_with_no_photos_has_no_score():
    assert scores_of([0, 0], [0, 1]).by_class[1].share is None


@pytest.mark.parametrize(
    ("share", "text"), [(1, "100%"), (0.9999, "99.9%"), (0.0001, "0.1%"), (0, "0%")]
)
def test_rounding_never_claims_all_or_none(share, text):
    assert percent(share) == text


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1), st.integers(0, 3))
def test_every_score_agrees_with_scikit_learn(pairs, baseline):
    actual, predicted = zip(*pairs, strict=True)
    scores, labels = scores_of(actual, predicted, 4, baseline), [0, 1, 2, 3]
    recalls = metrics.recall_score(
        actual, predicted, labels=labels, average=None, zero_division=np.nan
    )
    assert (scores.confusion == metrics.confusion_matrix(actual, predicted, labels=labels)).all()
    assert scores.accuracy.share == metrics.accuracy_score(actual, predicted)
    assert scores.baseline.share == metrics.accuracy_score(actual, [baseline] * len(actual))
    np.testing.assert_array_equal(np.array([one.share for one in scores.by_class], float), recalls)

"""The statistics, against worked examples and against scikit-learn."""

import gzip
from decimal import Decimal

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn import metrics

from teacup.learn.baseline import majority
from teacup.learn.evidence import one_class, thresholds
from teacup.learn.scores import Scores
from teacup.web.templates import score, templates
from teacup.wording.numbers import roughly

answers = st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1, max_size=40)


@pytest.mark.filterwarnings("ignore::UserWarning")
@given(answers)
def test_precision_recall_and_f1_agree_with_scikit_learn(pairs):
    actual, predicted = np.array(pairs).T
    scores = Scores.of(actual, predicted, 4, 0)
    expected = metrics.precision_recall_fscore_support(
        actual, predicted, labels=range(4), zero_division=np.nan
    )
    for ours, theirs in zip((scores.precision, scores.by_class, scores.f1), expected, strict=False):
        np.testing.assert_allclose(np.array([one.share for one in ours], float), theirs)
    assert scores.macro_f1 == pytest.approx(metrics.f1_score(actual, predicted, average="macro"))
    assert scores.balanced_accuracy == pytest.approx(
        metrics.balanced_accuracy_score(actual, predicted)
    )


def test_guessing_by_habit_gains_from_uneven_classes():
    scores = Scores(np.array([[90, 0], [10, 0]]), 0)
    assert scores.by_guessing([1, 1]) == 0.5
    assert scores.by_guessing([80, 20]) == pytest.approx(0.8 * 0.9 + 0.2 * 0.1)


def test_the_four_counts_of_the_textbook_detector():
    truth = np.repeat([True, True, False, False], [3530, 1891, 687, 53892])
    scores = np.repeat(np.float32([0.9, 0.1, 0.5, 0.2]), [3530, 1891, 687, 53892])
    counts = one_class.Counts.at(0.5, scores, truth)
    assert counts == (3530, 1891, 687, 53892)
    assert (round(counts.precision.share, 3), round(counts.recall.share, 3)) == (0.837, 0.651)


def test_curves_of_a_worked_example():
    curves = one_class.curves(np.float32([0.1, 0.4, 0.35, 0.8]), np.array([0, 0, 1, 1], bool))
    assert (curves.roc.area, curves.precision_recall.area) == pytest.approx((0.75, 5 / 6))
    assert one_class.curves(np.float32([0.1, 0.4]), np.array([True, True])) is None


@given(st.lists(st.tuples(st.integers(0, 10), st.booleans()), min_size=1), st.floats(0.01, 1))
def test_the_threshold_for_a_precision_finds_the_most_that_any_can(photos, wanted):
    scores, truth = np.float32([s / 10 for s, _ in photos]), np.array([t for _, t in photos])
    every = [one_class.Counts.at(threshold, scores, truth) for threshold in scores]
    good = [counts for counts in every if counts.precision.share >= wanted]
    threshold = one_class.threshold_for(wanted, scores, truth)
    if threshold is None:
        assert good == []
    else:
        best = max(good, key=lambda counts: (counts.found, -counts.false_alarms))
        assert one_class.Counts.at(threshold, scores, truth) == best


@given(st.lists(st.tuples(st.floats(0.984375, 1, width=32), st.booleans()), min_size=1))
def test_the_threshold_as_shown_finds_the_same_photos_in_predictions_csv(photos):
    scores, truth = np.float32([s for s, _ in photos]), np.array([t for _, t in photos])
    threshold = one_class.threshold_for(0.6, scores, truth)
    assume(threshold is not None)
    shown = templates.get_template("macros/page.html").module.threshold(threshold)
    yes = np.array([Decimal(f"{one:.6f}") * 100 >= Decimal(shown[:-1]) for one in scores.tolist()])
    counts = one_class.Counts.at(threshold, scores, truth)
    assert (counts.found, counts.false_alarms) == ((yes & truth).sum(), (yes & ~truth).sum())
    assert counts.precision.share >= 0.6


@pytest.mark.parametrize(
    ("next_best", "threshold"), [(0.5, 0.98), (0.9851, 0.989), (0.9896, 0.98962)]
)
def test_a_threshold_has_no_more_digits_than_it_needs(next_best, threshold):
    scores, truth = np.float32([0.989627, next_best]), np.array([True, False])
    assert one_class.threshold_for(1, scores, truth) == threshold


def test_a_score_under_a_threshold_never_seems_to_reach_it():
    assert [score(float(one)) for one in np.float32([0.69996, 0.7, 1])] == ["69.9%", "70%", "100%"]


def test_an_answer_that_reaches_the_threshold_is_accepted():
    scores = np.float32([[0.7, 0.3], [0.1, 0.9], [0.6, 0.4], [0.45, 0.55]])
    assert thresholds.sort_by(0.7, scores, np.array([1, 0, 1, 1], bool)) == ((1, 2), (2, 2))


def test_mnists_baselines(shared):
    training, test = (
        np.frombuffer(gzip.decompress(next(shared.glob(path)).read_bytes()), np.uint8, offset=8)
        for path in ("digits/train-labels*", "digits/t10k-labels*")
    )
    baseline = majority(np.bincount(training).tolist())
    assert (baseline, str(Scores.of(test, test, 10, baseline).baseline)) == (1, "1135/10000")
    fives = one_class.Counts.at(0.5, np.zeros(len(training), np.float32), training == 5)
    assert roughly(fives.always_no.share) == "91%"

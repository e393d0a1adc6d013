import dataclasses
import json

import numpy as np
import pytest
from scipy.stats import fisher_exact

from teacup.learn.checks import check_run
from teacup.learn.evidence.luck import chance_of_so_few
from teacup.learn.scores import Fraction, Scores


def findings(confusion, training=None, trained_on=()):
    scores = Scores(np.array(confusion), baseline_class=0)
    return check_run(scores, training or scores.accuracy, trained_on)


def names(confusion, training=None):
    return [one.check for one in findings(confusion, training)]


def test_an_ordinary_result_gives_no_findings():
    assert findings([[8, 2], [5, 5]], Fraction(78, 98), [False] * 20) == []


def test_a_tie_with_the_baseline_is_no_better():
    [finding] = findings([[5, 5], [5, 5]])
    assert (finding.check, finding.classes) == ("no-better-than-baseline", [0])
    assert finding.numbers == {"right": 10, "total": 20, "baseline": 10}
    assert names([[6, 4], [5, 5]]) == []


def test_high_accuracy_does_not_hide_a_class_that_is_never_found():
    baseline, behind = findings([[200, 0], [5, 0]])
    assert (baseline.check, behind.check) == ("no-better-than-baseline", "class-left-behind")
    assert behind.classes == [1]
    assert behind.numbers == {"right": 0, "total": 5, "others_right": 200, "others_total": 200}


def test_a_class_is_not_left_behind_by_a_small_gap_or_by_luck():
    assert names([[9, 1], [7, 3]]) == ["class-left-behind"]
    assert names([[950, 50], [150, 850]]) == []
    assert names([[3, 0], [2, 1]]) == []


def test_among_many_classes_one_poor_score_may_be_luck():
    confusion = np.eye(50, dtype=int) * 4 + np.eye(50, k=1, dtype=int)
    confusion[7, 7:9] = 1, 4
    assert names(confusion) == []
    confusion[7, 7:9] = 2, 18
    assert names(confusion) == ["class-left-behind"]


def test_much_better_on_training_needs_a_wide_gap_that_is_not_luck():
    [finding] = findings([[7, 3], [4, 6]], Fraction(98, 98))
    assert finding.check == "much-better-on-training"
    assert finding.numbers == {"right": 13, "total": 20, "training_right": 98, "training_total": 98}
    assert names([[7, 3], [4, 6]], Fraction(4, 4)) == []
    assert names([[900, 100], [100, 900]], Fraction(5000, 5000)) == []


def test_a_perfect_score_is_suspicious_only_on_enough_photos_of_several_classes():
    assert names([[10, 0], [0, 10]]) == ["suspiciously-perfect"]
    assert names([[10, 0], [1, 9]]) == []
    assert names([[5, 0], [0, 5]]) == []
    assert names([[30, 0], [0, 0]]) == []


def test_photos_that_the_run_trained_on_come_first():
    seen, perfect = findings([[10, 0], [0, 10]], trained_on=np.arange(20) % 10 == 3)
    assert (seen.check, seen.photos, seen.numbers) == ("scored-on-trained", [3, 13], {"total": 20})
    assert json.loads(json.dumps(dataclasses.asdict(perfect)))["numbers"]["right"] == 20


@pytest.mark.parametrize("confusion", [[[0, 0], [0, 0]], [[30]], [[0, 1], [1, 0]]])
@pytest.mark.parametrize("training", [Fraction(0, 0), Fraction(50, 50)])
def test_too_little_to_tell_gives_no_findings(confusion, training):
    assert findings(confusion, training) == []


@pytest.mark.parametrize(
    ("low", "high"), [((3, 10), (9, 10)), ((0, 5), (200, 200)), ((8400, 10000), (51000, 60000))]
)
def test_the_chance_of_a_gap_is_fishers_exact_test(low, high):
    table = [[right, total - right] for right, total in (low, high)]
    expected = fisher_exact(table, alternative="less").pvalue
    assert chance_of_so_few(Fraction(*low), Fraction(*high)) == pytest.approx(expected)


def test_one_object_that_goes_wrong_is_one_mistake_however_many_photos_show_it():
    confusion, training = [[10, 0], [10, 0]], Fraction(90, 100)
    actual = np.repeat([0, 1], 10)
    found = check_run(Scores(np.array(confusion), 0), training, shown=(actual, actual))
    assert [one.check for one in found] == ["no-better-than-baseline"]
    assert names(confusion, training)[1:] == ["class-left-behind", "much-better-on-training"]


def test_a_baseline_that_cannot_be_right_is_no_yardstick():
    assert names([[0, 0, 0], [10, 0, 0], [10, 0, 0]]) == []

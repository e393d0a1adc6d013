"""After a run: does its score mean what it seems to?"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from teacup.learn.arrays import Labels
from teacup.learn.checks.finding import Finding
from teacup.learn.evidence.luck import RARE, chance_of_so_few, discounted
from teacup.learn.scores import Fraction, Scores

MIN_SCORED = 10  # fewer photos cannot tell a bad model from bad luck
MIN_PERFECT = 20  # a model that is right 85% of the time gets 20 of 20 once in 26 tries
BEHIND = 0.3  # how far a class's share of right answers trails that of all the others
MEMORISED = 0.2  # nearly every model does a little better on the photos that it trained on


class Scored(NamedTuple):
    scores: Scores
    training: Fraction
    trained_on: Sequence[bool]
    actual: Labels
    objects: Labels


def scored_on_trained(result: Scored) -> Iterator[Finding]:
    if seen := [photo for photo, trained in enumerate(result.trained_on) if trained]:
        yield Finding("scored-on-trained", seen, numbers={"total": len(result.trained_on)})


def no_better_than_baseline(result: Scored) -> Iterator[Finding]:
    scores = result.scores
    if scores.has_rival and scores.lead <= 0 and _real_choice(scores, MIN_SCORED):
        numbers = scores.accuracy._asdict() | {"baseline": scores.baseline.right}
        yield Finding("no-better-than-baseline", classes=[scores.baseline_class], numbers=numbers)


def suspiciously_perfect(result: Scored) -> Iterator[Finding]:
    accuracy = result.scores.accuracy
    if accuracy.right == accuracy.total and _real_choice(result.scores, MIN_PERFECT):
        yield Finding("suspiciously-perfect", numbers=accuracy._asdict())


def class_left_behind(result: Scored) -> Iterator[Finding]:
    overall, by_class = result.scores.accuracy, result.scores.by_class
    for label, own in sorted(enumerate(by_class), key=lambda one: one[1].share or 0):
        others = Fraction(overall.right - own.right, overall.total - own.total)
        its = result.actual == label
        worth = discounted(own, result.objects[its]), discounted(others, result.objects[~its])
        # Every class is one more chance of a fluke, so each must be that much less likely.
        if _trails(own, others, BEHIND) and chance_of_so_few(*worth) < RARE / len(by_class):
            numbers = own._asdict() | {"others_right": others.right, "others_total": others.total}
            yield Finding("class-left-behind", classes=[label], numbers=numbers)


def much_better_on_training(result: Scored) -> Iterator[Finding]:
    accuracy, training = result.scores.accuracy, result.training
    if accuracy.total < MIN_SCORED or not _trails(accuracy, training, MEMORISED):
        return
    if chance_of_so_few(discounted(accuracy, result.objects), training) < RARE:
        numbers = {"training_right": training.right, "training_total": training.total}
        yield Finding("much-better-on-training", numbers=accuracy._asdict() | numbers)


def _real_choice(scores: Scores, photos: int) -> bool:
    """Enough photos, of more than one class."""
    return scores.accuracy.total >= photos and sum(one.total > 0 for one in scores.by_class) > 1


def _trails(low: Fraction, high: Fraction, gap: float) -> bool:
    if low.share is None or high.share is None:
        return False
    return round(high.share - low.share, 9) >= gap

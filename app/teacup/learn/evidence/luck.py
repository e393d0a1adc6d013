"""How much of a score is luck? Other photos of the same kind would have given another score.

Photos of one object tend to be right or wrong together, so luck is counted in objects.
`objects` always has a number for each photo, equal for one object.
"""

import math
from typing import NamedTuple, Self

import numpy as np
import scipy  # which loads `stats` on first use: that takes half a second

from teacup.learn.arrays import Labels, Mask
from teacup.learn.scores import Fraction, trials

RARE = 0.05  # what chance alone does less often than this is not put down to luck
SPREADS = 1.959964  # standard deviations, either way, that hold all but that share
WIDE = 0.1  # the ends of a range this wide are whole per cents: their decimals mean nothing
FINEST = 0.001  # no share is shown more finely


class Interval(NamedTuple):
    low: float
    high: float

    def rounded(self) -> "Interval":
        """Only all of them is 100%, and only none is 0%."""

        def end(share: float) -> float:
            coarse = self.high - self.low >= WIDE and 0.005 < share < 0.995
            kept = min(max(share, FINEST), 1 - FINEST) if 0 < share < 1 else share
            return round(kept, 2 if coarse else 3)

        return Interval(end(self.low), end(self.high))

    def reaches(self, share: float) -> bool:
        return self.low - FINEST < share < self.high + FINEST


def interval(right: Mask, objects: Labels) -> Interval:
    """Wilson's 95% interval: where the score on endless new photos probably lies."""
    tries = trials(objects)
    # A score moves in bigger steps when whole objects go right or wrong. Allow half a step.
    leeway = (1 / tries - 1 / len(right)) / 2

    def lowest(share: float) -> float:
        if share <= 0:
            return 0.0
        doubt = SPREADS**2 / tries
        spread = math.sqrt(doubt * share * (1 - share) + doubt**2 / 4)
        return (share + doubt / 2 - spread) / (1 + doubt)

    score = float(right.mean())
    return Interval(lowest(score - leeway), 1 - lowest(1 - score - leeway))


class Duel(NamedTuple):
    """Two ways of answering the same photos. Those that both get right, or wrong, say nothing."""

    won: int  # photos that only the first got right
    lost: int  # photos that only the second got right
    tosses: int  # objects on which one did better than the other
    chance: float  # of so uneven a result, if a coin decided who did better on each of those

    @classmethod
    def between(cls, first: Mask, second: Mask, *groupings: Labels) -> Self:
        """From which photos each got right. Of several `objects`, the most careful one counts."""
        gains = first.astype(int) - second
        margins = [np.bincount(objects, gains).astype(int) for objects in groupings]
        chance, tosses = max((_so_uneven(one), int(np.count_nonzero(one))) for one in margins)
        return cls(int((gains > 0).sum()), int((gains < 0).sum()), tosses, chance)

    @property
    def could_be_luck(self) -> bool:
        return self.chance >= RARE


def _so_uneven(margins: Labels) -> float:
    """An exact sign-flip test, two-sided. With one photo of each object, it is McNemar's."""
    behind = min(margins[margins > 0].sum(), -margins[margins < 0].sum())
    chances = np.ones(1)  # of one side getting 0, 1, 2... photos, up to as few as it did
    for size, count in zip(*np.unique(abs(margins[margins != 0]), return_counts=True), strict=True):
        own = np.zeros(size * count + 1)
        own[::size] = scipy.stats.binom.pmf(np.arange(count + 1), count, 0.5)
        chances = np.convolve(chances, own[: behind + 1])[: behind + 1]
    return min(2 * float(chances.sum()), 1.0)


class Verdict(NamedTuple):
    """A score beside its baseline. The gap could be luck exactly when the range reaches it."""

    interval: Interval  # as it is shown
    could_be_luck: bool | None  # None where the baseline's answer is right for no photo

    @classmethod
    def of(cls, exact: Interval, baseline: Fraction, duel: Duel) -> Self:
        """The range and the duel can disagree, and then the more careful one decides."""
        shown = exact.rounded()
        if not (mark := baseline.share):
            return cls(shown, None)
        if duel.could_be_luck or exact.reaches(mark) or shown.reaches(mark):
            return cls(Interval(min(shown.low, mark), max(shown.high, mark)), True)
        return cls(shown, False)


def chance_of_so_few(low: Fraction, high: Fraction) -> float:
    """Deal all the right answers out at random: how often does `low` get as few as it did?

    This is Fisher's exact test, for scores on different photos.
    """
    photos, right = low.total + high.total, low.right + high.right
    return float(scipy.stats.hypergeom.cdf(low.right, photos, right, low.total))


def discounted(score: Fraction, objects: Labels) -> Fraction:
    """About the same share, of only as many photos as these are worth."""
    total = round(trials(objects))
    return Fraction(round((score.share or 0) * total), total)

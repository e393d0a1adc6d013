"""How much of a score is luck? Other photos of the same kind would have given another score."""

from typing import NamedTuple, Self

import scipy  # which loads `stats` on first use: that takes half a second

from teacup.learn.arrays import Mask
from teacup.learn.scores import Fraction, Scores

RARE = 0.05  # what chance alone does less often than this is not put down to luck


class Interval(NamedTuple):
    low: float
    high: float


def interval(score: Fraction) -> Interval:
    """Wilson's 95% interval: where the score on endless new photos probably lies."""
    low, high = scipy.stats.binomtest(score.right, score.total).proportion_ci(method="wilson")
    return Interval(float(low), float(high))


class Duel(NamedTuple):
    """Two ways of answering the same photos. Those that both get right, or wrong, say nothing."""

    won: int  # photos that only the first got right
    lost: int  # photos that only the second got right

    @classmethod
    def between(cls, first: Mask, second: Mask) -> Self:
        """From which photos each got right."""
        return cls(int((first & ~second).sum()), int((second & ~first).sum()))

    @property
    def chance(self) -> float:
        """If each were a coin toss, how often would it be this uneven? McNemar's exact test."""
        disputed = self.won + self.lost
        return float(scipy.stats.binomtest(self.won, disputed).pvalue) if disputed else 1.0

    @property
    def could_be_luck(self) -> bool:
        return self.chance >= RARE


def against_baseline(scores: Scores) -> Duel:
    both = scores.by_class[scores.baseline_class].right
    return Duel(won=scores.accuracy.right - both, lost=scores.baseline.right - both)


def chance_of_so_few(low: Fraction, high: Fraction) -> float:
    """Deal all the right answers out at random: how often does `low` get as few as it did?

    This is Fisher's exact test, for scores on different photos.
    """
    photos, right = low.total + high.total, low.right + high.right
    return float(scipy.stats.hypergeom.cdf(low.right, photos, right, low.total))

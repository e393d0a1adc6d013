"""Could a gap between two scores be luck?"""

from math import exp, lgamma

from app.learn.scores import Fraction


def chance_of_so_few(low: Fraction, high: Fraction) -> float:
    """Deal all the right answers out at random: how often does `low` get as few as it did?

    This is Fisher's exact test, written out because importing SciPy's is slow.
    """
    right = low.right + high.right
    deals = _log_ways(low.total + high.total, right)
    return sum(
        exp(_log_ways(low.total, few) + _log_ways(high.total, right - few) - deals)
        for few in range(max(right - high.total, 0), low.right + 1)
    )


def _log_ways(total: int, chosen: int) -> float:
    return lgamma(total + 1) - lgamma(chosen + 1) - lgamma(total - chosen + 1)

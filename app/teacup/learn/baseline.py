"""The score to beat: what you get without looking at the photo at all.

With 200 dogs and 5 cats, always answering "dog" is right 97.6% of the time and never finds a cat.
A model has learned something only if it does better than that.
"""

from collections.abc import Sequence


def majority(training_counts: Sequence[int]) -> int:
    """The class with the most Training photos; on a tie, the first of them.

    Only Training decides. Picking the commonest class of the scored photos would be peeking.
    """
    return training_counts.index(max(training_counts))

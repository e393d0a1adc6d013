"""A fair split: each class gives up the same share, and photos of one object stay together."""

from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

from teacup.terms import Collection

Counts = Counter[int]
"""Photos, by class."""


class Bundle(NamedTuple):
    """Training photos that move together or not at all."""

    counts: Counts
    barred: frozenset[Collection] = frozenset()


def deal(
    bundles: Sequence[Bundle],
    shares: Mapping[Collection, float],
    already: Mapping[Collection, Counts],
    seed: int,
) -> dict[int, Collection]:
    """Where each bundle that leaves Training goes. `already` counts what those places hold."""
    training = sum((bundle.counts for bundle in bundles), Counts())
    totals = sum(already.values(), training)
    held = {collection: Counts(already[collection]) for collection in shares}
    order = Random(seed).sample(range(len(bundles)), len(bundles))
    moves: dict[int, Collection] = {}

    def gain(counts: Counts, collection: Collection) -> float:
        """How much nearer to its share the collection would come."""
        short = {c: shares[collection] * totals[c] - held[collection][c] for c in counts}
        return sum(short[c] ** 2 - (short[c] - n) ** 2 for c, n in counts.items())

    def move(place: int, collection: Collection) -> None:
        """Unless it is barred there, or Training would lose the last photos of a class."""
        counts, barred = bundles[place]
        if collection not in barred and all(training[c] > n for c, n in counts.items()):
            moves[place] = collection
            training.subtract(counts)
            held[collection].update(counts)

    # Each class first gets something in each collection, even if its bundles are all too big.
    for collection in (one for one in shares if shares[one]):
        too_big_last = sorted(order, key=lambda one: gain(bundles[one].counts, collection) <= 0)
        for place in too_big_last:
            if place not in moves and not all(held[collection][c] for c in bundles[place].counts):
                move(place, collection)

    # Each of the others goes where it helps most, if it helps anywhere.
    for place in (one for one in order if one not in moves):
        counts, barred = bundles[place]
        gains = {one: gain(counts, one) for one in shares if one not in barred}
        if gains and max(gains.values()) > 0:
            move(place, max(gains, key=lambda one: gains[one]))
    return moves

"""Would more photos help? Train on fewer, and see whether the score was still climbing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from teacup.learn import model
from teacup.learn.arrays import Labels, Rows

SHARES = (1 / 8, 1 / 4, 1 / 2, 3 / 4)
DRAWS = 5  # which photos are left out is luck too, so each size is tried several times
BIG = 5000  # photos: from here one draw is steady enough
CLIMB = 0.01  # the least gain in accuracy, from half of the photos to all, that is worth having


class Point(NamedTuple):
    photos: int
    rights: list[int]  # for each draw

    @property
    def right(self) -> float:
        return float(np.mean(self.rights))


@dataclass(frozen=True)
class Growth:
    points: list[Point]  # the last has all of Training
    total: int  # Development photos
    baseline_right: int

    @property
    def half(self) -> Point:
        return min(self.points, key=lambda one: abs(one.photos - self.points[-1].photos / 2))

    @property
    def climbing(self) -> bool:
        """All the photos beat every draw of half of them, and by more than a photo or so."""
        right = self.points[-1].right
        gain = right - self.half.right
        return right > max(self.half.rights) and gain >= max(2, CLIMB * self.total)


def measure(
    training: model.Examples,
    groups: Sequence[str],
    asked: Rows,
    answers: Labels,
    recipe: model.Recipe,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> list[Point]:
    """`asked` and `answers` are Development's rows and labels."""
    classes = int(training.labels.max()) + 1
    order = model.by_picture(training.labels, training.digests)
    labels = training.labels[order]
    group_of = np.unique(np.array(groups)[order], return_inverse=True)[1]
    tries = [
        _part(labels, group_of, share, draw)
        for share in SHARES
        for draw in range(DRAWS if len(labels) < BIG else 1)
    ]
    tries = [part for part in tries if len(part) < len(labels)]
    tries.append(np.arange(len(labels)))  # and all of them, once
    rights: dict[int, list[int]] = {}
    for done, part in enumerate(tries, 1):
        classifier, _ = model.fit(training.rows[order[part]], labels[part], classes, recipe)
        right = int((classifier.scores(asked).argmax(axis=1) == answers).sum())
        rights.setdefault(len(part), []).append(right)
        progress(done, len(tries))
    return [Point(photos, draws) for photos, draws in rights.items()]


def _part(labels: Labels, groups: Labels, share: float, draw: int) -> Labels:
    """This share of each class, object by object: half the photos is half the objects too."""
    turns = np.random.default_rng(draw).permutation(groups.max() + 1)[groups]
    queue = np.argsort(turns, kind="stable")
    own = (queue[labels[queue] == label] for label in np.unique(labels))
    return np.sort(np.concatenate([one[: max(round(share * len(one)), 1)] for one in own]))

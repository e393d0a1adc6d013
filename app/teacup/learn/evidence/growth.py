"""Would more photos help? Train on fewer, and see whether the score was still climbing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Self

import numpy as np

from teacup.learn import model
from teacup.learn.arrays import Labels, Rows
from teacup.learn.checks.balance import ENOUGH_TO_SCORE, MIN_LARGEST, UNEVEN

SHARES = (1 / 8, 1 / 4, 1 / 2, 3 / 4)
DRAWS = 5  # which photos are left out is luck too, so each size is tried several times
BIG = 5000  # photos: from here one draw is steady enough
CLIMB = 0.01  # the least gain in the average class's score, from half to all, that is worth having
CLIMB_PHOTOS = 2  # and in photos, because one could be an accident
STARVED = 0.25  # how far a small class's score may fall behind the largest class's
ENOUGH = 10  # photos of each class: with fewer, a flat line does not show that nothing is gained

Verdict = Literal[
    "leaky", "starved", "climbing", "few-training", "few-development", "no-room", "level"
]


class Point(NamedTuple):
    photos: int
    rights: list[int]  # for each draw
    by_class: Sequence[list[int]] = ()  # the same, for each class

    @property
    def right(self) -> float:
        return float(np.mean(self.rights))

    @property
    def right_by_class(self) -> list[float]:
        return [float(np.mean(own)) for own in zip(*self.by_class, strict=True)]


class Supply(NamedTuple):
    """What a collection has of one class."""

    photos: int
    objects: int

    @classmethod
    def by_class(cls, labels: Labels, objects: Labels, classes: int) -> list[Self]:
        own = (objects[labels == label] for label in range(classes))
        return [cls(len(one), len(np.unique(one))) for one in own]

    @property
    def enough(self) -> bool:
        return self.photos >= ENOUGH and self.objects >= ENOUGH_TO_SCORE


@dataclass(frozen=True)
class Growth:
    points: list[Point]  # the last has all of Training
    total: int  # Development photos
    baseline_right: int
    training: Sequence[Supply] = ()
    development: Sequence[Supply] = ()
    leaky: bool = False  # Development has objects, or copies, that Training has too

    @property
    def half(self) -> Point:
        return min(self.points, key=lambda one: abs(one.photos - self.points[-1].photos / 2))

    @property
    def verdict(self) -> tuple[Verdict, list[int]]:
        """With the classes that it is about, if it is about some."""
        if self.leaky:
            return "leaky", []
        if starved := self._starved():
            return "starved", starved
        if self._climbing():
            return "climbing", []
        if few := _too_few(self.training):
            return "few-training", few
        if few := _too_few(self.development):
            return "few-development", few
        return "no-room" if self.total - self.half.right < CLIMB_PHOTOS else "level", []

    def _starved(self) -> list[int]:
        """Classes with few photos and a poor score. More of every class would not show them."""
        learned = np.array([one.photos for one in self.training])
        asked = np.array([one.photos for one in self.development])
        missed = asked - self.points[-1].right_by_class
        share = missed / np.maximum(asked, 1)
        small = (learned * UNEVEN <= learned.max()) & (learned.max() >= MIN_LARGEST)
        behind = (missed >= CLIMB_PHOTOS) & (share - share[learned.argmax()] >= STARVED)
        return np.flatnonzero(small & behind).tolist()

    def _climbing(self) -> bool:
        """All the photos beat every draw of half of them, with every class counting equally."""
        if min(one.objects for one in self.development) < ENOUGH_TO_SCORE:
            return False
        asked = [one.photos for one in self.development]
        gains = np.subtract(self.points[-1].by_class, self.half.by_class)  # a row for each draw
        balanced = (gains / asked).mean(axis=1).round(9)
        return bool(
            balanced.min() > 0
            and balanced.mean() + 1e-9 >= max(CLIMB, CLIMB_PHOTOS / self.total)
            and gains.mean(axis=0).clip(min=0).sum() >= CLIMB_PHOTOS
        )


def _too_few(supplies: Sequence[Supply]) -> list[int]:
    return [label for label, one in enumerate(supplies) if not one.enough]


def measure(
    training: model.Examples,
    objects: Labels,
    asked: Rows,
    answers: Labels,
    recipe: model.Recipe,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> list[Point]:
    """`objects` numbers Training's. `asked` and `answers` are Development's rows and labels."""
    classes = int(training.labels.max()) + 1
    order = model.by_picture(training.labels, training.digests)
    labels = training.labels[order]
    tries = [
        _part(labels, objects[order], share, draw)
        for share in SHARES
        for draw in range(DRAWS if len(labels) < BIG else 1)
    ]
    tries = [part for part in tries if len(part) < len(labels)]
    tries.append(np.arange(len(labels)))  # and all of them, once
    rights: dict[int, list[list[int]]] = {}
    for done, part in enumerate(tries, 1):
        classifier, _ = model.fit(training.rows[order[part]], labels[part], classes, recipe)
        found = answers[classifier.scores(asked).argmax(axis=1) == answers]
        rights.setdefault(len(part), []).append(np.bincount(found, minlength=classes).tolist())
        progress(done, len(tries))
    return [Point(photos, [*map(sum, draws)], draws) for photos, draws in rights.items()]


def _part(labels: Labels, objects: Labels, share: float, draw: int) -> Labels:
    """This share of each class, object by object: half the photos is half the objects too."""
    turns = np.random.default_rng(draw).permutation(objects.max() + 1)[objects]
    queue = np.argsort(turns, kind="stable")
    own = (queue[labels[queue] == label] for label in np.unique(labels))
    return np.sort(np.concatenate([one[: max(round(share * len(one)), 1)] for one in own]))

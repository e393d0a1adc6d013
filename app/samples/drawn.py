"""Projects of drawn mugs and glasses: a fair one, and three that each hold a trap."""

from collections.abc import Iterator
from functools import partial
from itertools import count

from app.formats.source import Entry, Source
from app.samples.vessels import photo, vessel_numbered
from app.words import Collection

TRAINING, DEVELOPMENT, FINAL_TEST, UNLABELLED = Collection
CLASSES = ("mug", "glass")
KITCHEN, BATHROOM = 0.08, 0.55  # as hues: orange and blue


def fair() -> Source:
    """Each object is seen twice, in different scenes, and in one collection only."""
    plan = {TRAINING: (25, 24), DEVELOPMENT: (5, 5), FINAL_TEST: (5, 5), UNLABELLED: (3, 2)}
    return _source([_shot(*one, scene) for one in _objects(plan) for scene in (0, 1)])


def lopsided() -> Source:
    """With 200 mugs and 5 glasses, always answering mug scores 97.6%."""
    plan = {TRAINING: (200, 5), DEVELOPMENT: (200, 5), FINAL_TEST: (40, 1)}
    return _source([_shot(*one) for one in _objects(plan)])


def leaky() -> Source:
    """Each burst is dealt between Training and Development. Only Final test has new objects."""
    entries = []
    for number, collection, label in _objects({TRAINING: (6, 6), FINAL_TEST: (15, 15)}):
        burst = [TRAINING] * 6 + [DEVELOPMENT] * 2 if collection is TRAINING else [collection]
        entries += [_shot(number, to, label, frame=frame) for frame, to in enumerate(burst, 1)]
    return _source(entries)


def shortcut() -> Source:
    """Mugs are in the kitchen and glasses in the bathroom, until Final test swaps them."""
    plan = {TRAINING: (30, 30), DEVELOPMENT: (10, 10), FINAL_TEST: (10, 10)}
    entries = []
    for number, collection, label in _objects(plan):
        in_kitchen = (label == "mug") != (collection is FINAL_TEST)
        entries.append(_shot(number, collection, label, room=KITCHEN if in_kitchen else BATHROOM))
    return _source(entries)


def _objects(plan: dict[Collection, tuple[int, int]]) -> Iterator[tuple[int, Collection, str]]:
    """`plan` says how many mugs and glasses each collection has."""
    serial = count(1)
    for collection, counts in plan.items():
        for label, how_many in zip(CLASSES, counts, strict=True):
            yield from ((next(serial), collection, label) for _ in range(how_many))


def _shot(
    number: int,
    collection: Collection,
    label: str,
    scene: int = 0,
    frame: int = 0,
    room: float | None = None,
) -> Entry:
    vessel = vessel_numbered(number, is_mug=label == "mug")
    return Entry(
        f"drawn-{number:03d}-{frame or scene + 1}.jpg",
        partial(photo, vessel, number * 100 + scene, frame, room),
        collection,
        None if collection is UNLABELLED else label,
        f"drawing {number}",
    )


def _source(entries: list[Entry]) -> Source:
    return Source("drawn", entries, list(CLASSES))

"""Projects of drawn mugs and glasses: a fair one, and three that each hold a trap."""

from collections.abc import Iterator
from functools import partial
from itertools import count

from teacup.formats.sources.source import Entry, Source
from teacup.samples.vessels import Scene, photo, vessel_numbered
from teacup.terms import Collection

TRAINING, DEVELOPMENT, FINAL_TEST, UNLABELLED = Collection
CLASSES = ("mug", "glass")
KITCHEN, BATHROOM = 0.08, 0.55  # as hues: orange and blue


def fair() -> Source:
    """Each object is in one collection only. A test sees it once, so that every photo counts."""
    plan = {TRAINING: (25, 24), DEVELOPMENT: (10, 10), FINAL_TEST: (10, 10), UNLABELLED: (3, 2)}
    entries = []
    for seed, to, label in _objects(plan):
        if to in (DEVELOPMENT, FINAL_TEST):
            hard = seed % 400 == 0  # every fourth object, so that there are mistakes to look at
            entries.append(_shot(to, label, Scene(seed, careless=hard)))
        else:
            entries += [_shot(to, label, Scene(seed + shot)) for shot in (0, 1)]
    return _source(entries)


def lopsided() -> Source:
    """With 40 mugs to each glass, always answering mug scores 97.6%."""
    plan = {TRAINING: (120, 3), DEVELOPMENT: (200, 5), FINAL_TEST: (40, 1)}
    return _source(
        [_shot(to, label, Scene(seed, careless=True)) for seed, to, label in _objects(plan)]
    )


def leaky() -> Source:
    """Each burst is dealt between Training and Development. Only Final test has new objects."""
    entries = []
    for seed, collection, label in _objects({TRAINING: (6, 6), FINAL_TEST: (15, 15)}):
        burst = [TRAINING] * 6 + [DEVELOPMENT] * 2 if collection is TRAINING else [collection]
        for frame, to in enumerate(burst, 1):
            entries.append(_shot(to, label, Scene(seed, frame, careless=True)))
    return _source(entries)


def shortcut() -> Source:
    """Mugs are in the kitchen and glasses in the bathroom, until Final test swaps them."""
    plan = {TRAINING: (30, 30), DEVELOPMENT: (10, 10), FINAL_TEST: (10, 10)}
    entries = []
    for seed, collection, label in _objects(plan):
        in_kitchen = (label == "mug") != (collection is FINAL_TEST)
        entries.append(
            _shot(collection, label, Scene(seed, room=KITCHEN if in_kitchen else BATHROOM))
        )
    return _source(entries)


def _objects(plan: dict[Collection, tuple[int, int]]) -> Iterator[tuple[int, Collection, str]]:
    """`plan` says how many mugs and glasses each collection has. Gives each its first seed."""
    serial = count(100, 100)
    for collection, counts in plan.items():
        for label, how_many in zip(CLASSES, counts, strict=True):
            yield from ((next(serial), collection, label) for _ in range(how_many))


def _shot(collection: Collection, label: str, scene: Scene) -> Entry:
    """A scene's seed is its object's number, in hundreds."""
    number, shot = divmod(scene.seed, 100)
    return Entry(
        f"drawn-{number:03d}-{scene.frame or shot + 1}.jpg",
        partial(photo, vessel_numbered(number, is_mug=label == "mug"), scene),
        collection,
        None if collection is UNLABELLED else label,
        str(number),
    )


def _source(entries: list[Entry]) -> Source:
    return Source("drawn", entries, list(CLASSES))

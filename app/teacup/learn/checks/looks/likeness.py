"""How alike are two pictures? Sketches find the candidates fast; thumbnails then decide."""

from collections.abc import Iterator

import numpy as np

from teacup.learn.arrays import Floats, Labels, Rows

AT_ONCE = 8_000_000  # numbers held at a time, so that big sets need little memory
PAIRS_AT_ONCE = 256
NOISE = 8  # of 255: added to a picture's contrast, so that a faint picture may have some noise


def sketches(thumbnails: Rows) -> Floats:
    """Where each picture gets lighter or darker, on a coarse grid, as a row of length 1.

    More light or more contrast leaves the sketch as it was. A blank picture's is all zeros.
    """
    grey = thumbnails.sum(axis=3, dtype=np.int16)
    coarse = grey[:, ::2, ::2] + grey[:, ::2, 1::2] + grey[:, 1::2, ::2] + grey[:, 1::2, 1::2]
    down, across = np.diff(coarse, axis=1), np.diff(coarse, axis=2).swapaxes(1, 2)
    steps = np.hstack([down, across]).reshape(-1, 2 * down.shape[1] * down.shape[2])
    return unit_length(steps.astype(np.float32))


def turns(thumbnails: Rows) -> Iterator[Rows]:
    """The pictures as they are, then in the seven other ways that turning and mirroring give."""
    for side in (thumbnails, thumbnails[:, :, ::-1]):
        for quarters in range(4):
            yield np.rot90(side, quarters, axes=(1, 2))


def unit_length(rows: Floats) -> Floats:
    scaled: Floats = rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-6)
    return scaled


def nearest(these: Floats, those: Floats, count: int) -> tuple[Labels, Floats]:
    """For each of these rows, the `count` nearest of those, nearest first, and how far they are.

    Rows have length 1, so 0 is the same row and 1.4 an unrelated one. Where there are too few
    of those, the rest are infinitely far.
    """
    places = np.zeros((len(these), count), np.intp)
    products = np.full((len(these), count), -np.inf, np.float32)
    step = max(AT_ONCE // max(len(those), 1), 1)
    for start in range(0, len(these), step):
        part = slice(start, start + step)
        table = these[part] @ those.T
        for rank in range(min(count, len(those))):
            places[part, rank] = best = table.argmax(axis=1)
            cells = np.arange(len(table)), best
            products[part, rank], table[cells] = table[cells], -np.inf
    return places, distance(products)


def distance(products: Floats) -> Floats:
    """Between rows of length 1, from their dot product."""
    return np.sqrt(np.maximum(2 - 2 * products, 0))


def compare(these: Rows, those: Rows, pairs: Labels) -> tuple[Floats, Floats]:
    """How different two thumbnails are once lit alike, and how much lighter one was.

    Each pair is a place in these and a place in those.
    The difference is a share of the lighter one's contrast; the gain in light, of the darker one's.
    """
    differences, gains = np.zeros((2, len(pairs)), np.float32)
    for start in range(0, len(pairs), PAIRS_AT_ONCE):
        part = slice(start, start + PAIRS_AT_ONCE)
        both = np.stack([these[pairs[part, 0]], those[pairs[part, 1]]], axis=1)
        both = both.reshape(len(both), 2, -1)
        light = both.mean(axis=2, dtype=np.float32)
        each, lightest = np.arange(len(both)), light.argmax(axis=1)
        darker, lighter = both[each, 1 - lightest], both[each, lightest]

        # Brightening, of whatever kind, keeps the order of a picture's values. So give the
        # darker one's lowest value the lighter one's lowest, the next the next, and so on.
        relit = np.empty(darker.shape, np.float32)
        order = np.argsort(darker, axis=1, kind="stable")
        np.put_along_axis(relit, order, np.sort(lighter, axis=1, kind="stable"), axis=1)

        # Fourth powers make one changed spot, such as another object on the same table,
        # count for more than faint noise all over.
        gap = np.square(np.square(relit - lighter)).mean(axis=1) ** 0.25
        channels = lighter.reshape(len(both), -1, 3).swapaxes(1, 2).astype(np.float32, order="C")
        differences[part] = gap / (np.sqrt(channels.var(axis=2).mean(axis=1)) + NOISE)
        gains[part] = np.ptp(light, axis=1) / (light.min(axis=1) + NOISE)
    return differences, gains

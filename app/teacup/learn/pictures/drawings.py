"""Making a drawing look like a project's digits.

A model that learned small white digits, centred on black, makes nothing of a large black one on
white. The habits to copy are measured on the project's own pictures.
"""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from teacup.learn.arrays import Rows

INKED = 0.3  # of the strongest ink: anything fainter is only a stroke's soft edge


def like(examples: Sequence[Image.Image], drawing: Image.Image) -> Image.Image:
    """`drawing` is dark on white. The examples are grey, and all of one size."""
    pictures = np.stack([np.asarray(example, np.float32) for example in examples])
    paper = float(np.median(pictures[:, [0, -1]][:, :, [0, -1]]))
    inks = np.abs(pictures - paper)
    strength = float(np.median(inks.max(axis=(1, 2)))) or 255
    inks /= strength
    reach = float(np.median([_reach(ink, ink.shape) for ink in inks])) or 1
    thinnest = float(np.quantile(inks.sum(axis=(1, 2)), 0.25))

    # Thicken the strokes until, once shrunk, they would hold as much ink as a thin example.
    ink = 1 - np.asarray(drawing.convert("L"), np.float32) / 255
    shape, side = inks.shape[1:], max(ink.shape)
    ink = np.pad(ink, side // 8)
    for _ in range(side // 20):
        if ink.sum() * (reach / (_reach(ink, shape) or 1)) ** 2 >= thinnest:
            break
        neighbours = [np.roll(ink, by, axis) for by in (-1, 1) for axis in (0, 1)]
        ink = np.max([ink, *neighbours], axis=0)

    small = _framed(ink, shape, reach)
    towards = 1 if paper < 128 else -1
    grey = paper + towards * strength * small / (small.max() or 1)
    return Image.fromarray(np.rint(grey).clip(0, 255).astype(np.uint8))


def _extent(ink: Rows, axis: int) -> tuple[int, int]:
    inked = np.flatnonzero(ink.max(axis=1 - axis) > INKED)
    return (inked[0], inked[-1] + 1) if len(inked) else (0, 0)


def _reach(ink: Rows, shape: Sequence[int]) -> float:
    """How much of a frame of this shape the ink would span, where 1 is edge to edge."""
    return max(float(np.ptp(_extent(ink, axis))) / shape[axis] for axis in (0, 1))


def _framed(ink: Rows, shape: Sequence[int], reach: float) -> Rows:
    """Shrunk in one step, with its centre of weight as near the middle as fits."""
    zoom = (_reach(ink, shape) or 1) / reach
    margin = int(max(shape) * zoom) + 1
    edges = []
    for axis in (1, 0):
        weights, length = ink.sum(axis=1 - axis) + 1e-9, shape[axis] * zoom
        centre = np.average(np.arange(len(weights)) + 0.5, weights=weights)
        first, last = _extent(ink, axis)
        start = margin + min(max(centre - length / 2, last - length), first)
        edges.append((start, start + length))
    (left, right), (top, bottom) = edges
    roomy = Image.fromarray(np.pad(ink, margin))
    small = roomy.resize((shape[1], shape[0]), Image.Resampling.BOX, (left, top, right, bottom))
    return np.asarray(small)

"""A picture's colours and outlines, counted: fitter to learn from than a thumbnail's pixels."""

import numpy as np

from teacup.learn.arrays import Floats, Rows, chunks
from teacup.learn.checks.looks.likeness import unit_length
from teacup.learn.checks.looks.measures import SIDE

SHADES = 6  # of each of red, green and blue
DIRECTIONS = 8
CELLS = 4  # along each side


def traits(thumbnails: Rows) -> Floats:
    """One row of length 1 for each picture."""
    rows = (np.hstack([_colours(some), _outlines(some)]) for some in chunks(thumbnails))
    return np.vstack([unit_length(some) for some in rows])


def _colours(thumbnails: Rows) -> Floats:
    """How much of each colour there is, wherever it is."""
    red, green, blue = np.moveaxis(thumbnails.astype(np.int32) * SHADES // 256, 3, 0)
    return _tally((red * SHADES + green) * SHADES + blue, np.ones(red.shape), SHADES**3)


def _outlines(thumbnails: Rows) -> Floats:
    """How much edge there is in each part of the picture, facing each way."""
    down, across = np.gradient(thumbnails.sum(axis=3, dtype=np.float32), axis=(1, 2))
    facing = np.rint(np.arctan2(down, across) / (2 * np.pi) * DIRECTIONS).astype(int) % DIRECTIONS
    band = np.arange(SIDE) * CELLS // SIDE
    cell = band[:, None] * CELLS + band
    return _tally(cell * DIRECTIONS + facing, np.hypot(down, across), CELLS**2 * DIRECTIONS)


def _tally(bins: Rows, amounts: Rows, length: int) -> Floats:
    """Add up each picture's amounts by bin. Square roots let the small bins count too."""
    own_bins = bins + length * np.arange(len(bins))[:, None, None]
    sums = np.bincount(own_bins.ravel(), amounts.ravel(), length * len(bins))
    return unit_length(np.sqrt(sums, dtype=np.float32).reshape(-1, length))

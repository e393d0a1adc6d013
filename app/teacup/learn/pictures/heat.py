"""Which parts of a photo pushed the answer? A weighted sum can be split by where it came from."""

import numpy as np

from teacup.learn.arrays import Floats, Rows
from teacup.learn.model import Model
from teacup.learn.views import Look, Pixels, Pretrained

COARSE = 8  # cells each way; a network's finer grid is speckled, and is smoothed


def heat_map(model: Model, look: Look, toward: int) -> Floats:
    """A grid over the whole photo: above 0 where it speaks for this class, below 0 where against.

    Nothing is estimated. With the biases, the grid adds up to exactly how far the class's
    weighted sum lies above the average of the other classes' sums.
    """
    view, classifier = model.recipe.view, model.classifier
    others = np.delete(classifier.weights, toward, axis=0).mean(axis=0)
    weights = (classifier.weights[toward] - others) / classifier.scale
    if isinstance(view, Pixels):
        pushes = (look.cells.ravel() - classifier.centre) * weights
        by_cell: Floats = pushes.reshape(view.height, view.width, -1).sum(axis=2)
        return by_cell
    by_cell = _centred(view, look.cells, classifier.centre) @ weights
    return _shared(_shared(by_cell).T).T if len(by_cell) > COARSE else by_cell


def _centred(view: Pretrained, cells: Rows, centre: Floats) -> Rows:
    """Each cell gives up as large a share of the average row as it made of this photo's row."""
    ends = np.cumsum([part.length for part in view.parts])[:-1]
    parts = []
    for own, average in zip(np.split(cells, ends, axis=2), np.split(centre, ends), strict=True):
        made = own @ own.sum(axis=(0, 1))
        parts.append(own - (made / made.sum())[..., None] * average)
    return np.concatenate(parts, axis=2)


def _shared(grid: Floats) -> Floats:
    """Each cell gives a quarter to the one above and to the one below. The total stays the same."""
    padded = np.pad(grid, ((1, 1), (0, 0)), mode="edge")
    return np.divide(padded[:-2] + 2 * grid + padded[2:], 4, dtype=np.float32)

"""Names for the arrays that pass between the steps."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[Any]
"""One row of numbers for each photo."""

Labels = NDArray[np.integer[Any]]
"""One class for each photo, as its place in the list of classes: 0, 1, 2..."""

Floats = NDArray[np.float32]

Mask = NDArray[np.bool]
"""A yes or a no for each photo."""

CHUNK = 2048  # rows turned into decimals at a time, so that big sets need little memory


def chunks(rows: Rows) -> Iterator[Rows]:
    """At least one, so that no rows give no answers instead of an error."""
    return (rows[start : start + CHUNK] for start in range(0, len(rows) or 1, CHUNK))

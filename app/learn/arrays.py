"""Names for the arrays that pass between the steps."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[Any]
"""One row of numbers for each photo."""

Labels = NDArray[np.integer[Any]]
"""One class for each photo, as its place in the list of classes: 0, 1, 2..."""

Floats = NDArray[np.float32]

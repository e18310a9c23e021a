"""Short names for the array types used throughout."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.integer[Any]]
Bools: TypeAlias = NDArray[np.bool_]
Objects: TypeAlias = NDArray[np.object_]


def extent(low: Floats, high: Floats) -> tuple[float, float]:
    """The least of `low` and the greatest of `high`, past any NaN; NaN where there is none."""
    return float(np.fmin.reduce(low, initial=np.nan)), float(np.fmax.reduce(high, initial=np.nan))


def ratio(top: Floats, bottom: Floats) -> Floats:
    """`top / bottom`, and 0 where the bottom is 0."""
    result = np.zeros(np.broadcast_shapes(np.shape(top), np.shape(bottom)))
    return np.divide(top, bottom, out=result, where=bottom != 0)

"""Clamps an array to a range, even when it holds a nan."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray


def bounded(values: NDArray[Any], low: ArrayLike, high: ArrayLike) -> NDArray[Any]:
    """Like `numpy.clip`, except that a nan becomes `high`. `fmin` and `fmax` do not do that on every platform."""
    return np.where(values < high, np.maximum(values, low), high)

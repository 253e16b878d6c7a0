"""Holding an array within bounds, whatever was typed."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray


def bounded(values: NDArray[Any], low: ArrayLike, high: ArrayLike) -> NDArray[Any]:
    """As `clip`, but a nan becomes `high`. `fmin` and `fmax` do not do that on every platform."""
    return np.where(values < high, np.maximum(values, low), high)

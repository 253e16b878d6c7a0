"""HVA files, which place each layer of a voxel model."""

import struct

import numpy as np
from numpy.typing import NDArray

from editor.errors import Refusal

HEADER = struct.Struct("<16sII")
NAME_BYTES = 16
MATRIX_BYTES = 48
MAX_MATRIX_VALUE = 1e5


def read_hva(data: bytes, name: str) -> NDArray[np.float64]:
    """Matrices indexed [frame, layer], each of three rows: a rotation and then a shift."""
    if len(data) < HEADER.size:
        raise Refusal(f"{name} is cut off: it is too short to be an HVA file.")
    _, frames, layers = HEADER.unpack_from(data)
    start = HEADER.size + layers * NAME_BYTES
    if not (frames and layers) or start + frames * layers * MATRIX_BYTES > len(data):
        raise Refusal(f"{name} is cut off or damaged: it claims {frames:,} frames of {layers:,} layers.")
    values = np.frombuffer(data, "<f4", frames * layers * 12, start)
    if not (np.isfinite(values).all() and np.abs(values).max() <= MAX_MATRIX_VALUE):
        raise Refusal(f"{name} is damaged: it places a layer at an impossible position.")
    return values.astype(np.float64).reshape(frames, layers, 3, 4)

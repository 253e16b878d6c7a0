"""PCX pictures of 256 colours."""

import re
import struct

import numpy as np

from editor.assets.pal import PAL_BYTES
from editor.assets.picture import Picture
from editor.errors import Refusal

HEADER = struct.Struct("<BxxB4H53xBH60x")
SIGNATURE = 10
RUN = re.compile(rb"([\xc0-\xff])(.)", re.DOTALL)


def read_pcx(data: bytes, name: str, size: tuple[int, int]) -> Picture:
    """The game needs each PCX in one width and height, so any other `size` is refused."""
    if len(data) < HEADER.size + PAL_BYTES or data[0] != SIGNATURE:
        raise Refusal(f"{name} is cut off, or is not a PCX file.")
    _, bits, left, top, right, bottom, planes, stride = HEADER.unpack_from(data)
    width, height = right - left + 1, bottom - top + 1
    if (bits, planes) != (8, 1):
        raise Refusal(f"{name} must be saved with 256 colours.")
    if (width, height) != size:
        raise Refusal(f"{name} is {width} × {height} pixels, and must be {size[0]} × {size[1]}.")
    code = data[HEADER.size : -PAL_BYTES - 1][: 2 * stride * height]  # A pixel takes two bytes at most.
    indices = RUN.sub(lambda run: run[2] * (run[1][0] & 0x3F), code)
    if stride < width or len(indices) < stride * height:
        raise Refusal(f"{name} is cut off or damaged.")
    palette = np.full((256, 4), 255, np.uint8)
    palette[:, :3] = np.frombuffer(data[-PAL_BYTES:], np.uint8).reshape(256, 3)
    return Picture(palette[np.frombuffer(indices, np.uint8, stride * height).reshape(height, stride)[:, :width]])

"""The header of an SHP file, apart from its pixels so that a frame count does not cost the import of numpy."""

import struct

from editor.errors import Refusal

HEADER = struct.Struct("<4H")
FRAME = struct.Struct("<4hH10xI")


def read_header(data: bytes, name: str) -> tuple[int, int, int]:
    """Canvas width, canvas height and frame count, from the first bytes alone."""
    if len(data) < HEADER.size:
        raise Refusal(f"{name} is cut off: it is too short to be an SHP file.")
    zero, width, height, frame_count = HEADER.unpack_from(data)
    if zero:
        raise Refusal(f"{name} is not an SHP file, or is one of an earlier game.")
    return width, height, frame_count


def largest_frame(table: bytes) -> int:
    """The first frame with the greatest area, from the frame headers that follow the header."""
    whole = table[: len(table) - len(table) % FRAME.size]
    areas = [width * height for _, _, width, height, _, _ in FRAME.iter_unpack(whole)]
    return areas.index(max(areas)) if areas else 0

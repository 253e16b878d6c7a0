"""SHP sprites. The header is read at once, and each frame when it is asked for."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from editor.assets.pal import Palette
from editor.assets.picture import MAX_PICTURE_SIDE, Picture
from editor.assets.shp_header import FRAME, HEADER, read_header
from editor.errors import Refusal

RUN_LENGTH_FLAG = 2


@dataclass(frozen=True, eq=False)
class Shp:
    name: str
    width: int
    height: int
    frame_count: int
    data: bytes

    def picture(self, frame: int, palette: Palette) -> Picture:
        """One frame in colour. The canvas is centred on the object."""
        left, top, *_ = self._frame_header(frame)
        return Picture(palette[self.indices(frame)], left - self.width // 2, top - self.height // 2)

    def indices(self, frame: int) -> NDArray[np.uint8]:
        """The palette indices of the part of the canvas that a frame fills."""
        _, _, width, height, flags, offset = self._frame_header(frame)
        if not (width and height and offset):
            return np.zeros((0, 0), np.uint8)
        if not (0 < width <= MAX_PICTURE_SIDE and 0 < height <= MAX_PICTURE_SIDE):
            raise Refusal(f"{self.name} is damaged: frame {frame} claims {width} × {height} pixels.")
        if flags & RUN_LENGTH_FLAG:
            return _expand(self._coded_rows(frame, offset, width, height), width)
        if offset + width * height > len(self.data):
            raise self._cut_off(frame)
        return np.frombuffer(self.data, np.uint8, width * height, offset).reshape(height, width)

    def bounds(self) -> tuple[int, int, int, int]:
        """The left, top, width and height of the area that the frames fill, relative to the object."""
        table = np.frombuffer(self.data, "<i2", self.frame_count * FRAME.size // 2, HEADER.size)
        boxes = table.reshape(-1, FRAME.size // 2)[:, :4].astype(int)
        boxes = boxes[(boxes[:, 2:] > 0).all(axis=1)]
        if not len(boxes):
            return 0, 0, 1, 1
        (left, top), (right, bottom) = boxes[:, :2].min(axis=0), (boxes[:, :2] + boxes[:, 2:]).max(axis=0)
        return int(left - self.width // 2), int(top - self.height // 2), int(right - left), int(bottom - top)

    def _frame_header(self, frame: int) -> tuple[int, ...]:
        """Like the game, draw nothing for a frame that the file does not have."""
        if not 0 <= frame < self.frame_count:
            return (0,) * 6
        return FRAME.unpack_from(self.data, HEADER.size + frame * FRAME.size)

    def _coded_rows(self, frame: int, offset: int, width: int, height: int) -> list[bytes]:
        rows = []
        for _ in range(height):
            length = int.from_bytes(self.data[offset : offset + 2], "little")
            if length < 2 or offset + length > len(self.data):
                raise self._cut_off(frame)
            # A pixel takes two bytes at most, and rows often run past the frame's width.
            rows.append(self.data[offset + 2 : offset + min(length, 2 * width + 4)])
            offset += length
        return rows

    def _cut_off(self, frame: int) -> Refusal:
        return Refusal(f"{self.name} is cut off or damaged in frame {frame}.")


def read_shp(data: bytes, name: str) -> Shp:
    width, height, frame_count = read_header(data, name)
    if HEADER.size + frame_count * FRAME.size > len(data):
        raise Refusal(f"{name} is cut off or damaged: it claims {frame_count:,} frames.")
    return Shp(name, width, height, frame_count, data)


def _expand(rows: list[bytes], width: int) -> NDArray[np.uint8]:
    """Decode run-length rows: a zero and a count stand for clear pixels, and any other byte is one pixel."""
    # Two zeros end each row, so that its last run cannot reach into the next.
    code = np.frombuffer(b"\0\0".join(rows) + b"\0\0", np.uint8)
    lengths = np.array([len(row) + 2 for row in rows])
    starts = np.cumsum(lengths) - lengths
    place = np.arange(len(code))
    row = np.repeat(np.arange(len(rows)), lengths)

    # A count may itself be zero, so among neighbouring zeros every second one opens a run.
    first_zero = np.maximum(np.maximum.accumulate(np.where(code != 0, place + 1, 0)), starts[row])
    opens = (code == 0) & ((place - first_zero) % 2 == 0)
    counts = np.roll(opens, 1)
    counts[starts] = False
    coloured = (code != 0) & ~counts

    advance = np.where(counts, code, coloured).astype(np.int64)
    before = np.cumsum(advance) - advance
    column = before - before[starts][row]
    shown = coloured & (column < width)
    pixels = np.zeros((len(rows), width), np.uint8)
    pixels[row[shown], column[shown]] = code[shown]
    return pixels

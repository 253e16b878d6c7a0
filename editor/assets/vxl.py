"""VXL voxel models."""

import struct
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from editor.assets.pal import PAL_BYTES, Palette, from_rgb, grey_palette
from editor.errors import Refusal

SIGNATURE = b"Voxel Animation"
HEADER = struct.Struct("<16s4I")
LAYER = struct.Struct("<16sI8x")
INFO = struct.Struct("<3If48x6f4B")
PALETTE_BYTES = 2 + PAL_BYTES
MAX_LAYERS = 64
MAX_VOXELS = 500_000
MAX_COORDINATE = 1e4


@dataclass(frozen=True, eq=False)
class VoxelLayer:
    """One rigid part. A voxel at `cells[i]` has its corner at `corner + cells[i] * step`."""

    cells: NDArray[np.intp]
    colours: NDArray[np.uint8]
    corner: NDArray[np.float64]
    step: NDArray[np.float64]
    scale: float  # It multiplies the translations in an HVA file.


@dataclass(frozen=True, eq=False)
class Vxl:
    name: str
    layers: tuple[VoxelLayer, ...]
    palette: Palette  # The game ignores it; it serves when the game's palette is missing.


class _Damaged(Exception):
    pass


def read_vxl(data: bytes, name: str) -> Vxl:
    if len(data) < HEADER.size or not data.startswith(SIGNATURE):
        raise Refusal(f"{name} is not a VXL file.")
    _, palettes, layer_count, info_count, body_size = HEADER.unpack_from(data)
    table = HEADER.size + palettes * PALETTE_BYTES
    body = table + layer_count * LAYER.size
    infos = body + body_size
    if infos + info_count * INFO.size > len(data):
        raise Refusal(f"{name} is cut off or damaged: it claims more bytes than there are.")
    if layer_count > MAX_LAYERS:
        raise Refusal(f"{name} has {layer_count:,} layers; the limit is {MAX_LAYERS}.")
    layers: list[VoxelLayer] = []
    try:
        for _, info in LAYER.iter_unpack(data[table:body]):
            if info >= info_count:
                raise _Damaged("has no description")
            room = MAX_VOXELS - sum(len(layer.colours) for layer in layers)
            layers.append(
                _read_layer(np.frombuffer(data, np.uint8, body_size, body), data, infos + info * INFO.size, room)
            )
    except _Damaged as fault:
        raise Refusal(f"{name} cannot be shown: layer {len(layers) + 1} {fault}.") from None
    if not palettes:
        return Vxl(name, tuple(layers), grey_palette())
    return Vxl(name, tuple(layers), from_rgb(np.frombuffer(data, np.uint8, PAL_BYTES, HEADER.size + 2).reshape(256, 3)))


def _read_layer(body: NDArray[np.uint8], data: bytes, info: int, room: int) -> VoxelLayer:
    start_table, _, runs, scale, *box, length, width, height, _ = INFO.unpack_from(data, info)
    if not all(abs(number) <= MAX_COORDINATE for number in (scale, *box)):
        raise _Damaged("has an impossible size")
    if start_table + 4 * length * width > len(body):
        raise _Damaged("is cut off")
    starts = np.frombuffer(body[start_table : start_table + 4 * length * width].tobytes(), "<i4").astype(np.intp)
    columns = np.flatnonzero(starts >= 0)
    column, z, places = _read_runs(body, columns, runs + starts[columns], height, room)
    y, x = np.divmod(column, max(length, 1))
    corner = np.array(box[:3])
    step = (np.array(box[3:]) - corner) / np.maximum([length, width, height], 1)
    return VoxelLayer(np.stack([x, y, z], axis=1), body[places], corner, step, scale)


def _read_runs(
    body: NDArray[np.uint8], column: NDArray[np.intp], place: NDArray[np.intp], height: int, room: int
) -> NDArray[np.intp]:
    """Rows of each voxel's column, height and place in the body. All columns advance together, a run at a time."""
    found = [np.zeros((3, 0), np.intp)]
    z = np.zeros_like(column)
    while (unfinished := z < height).any():
        column, place, z = column[unfinished], place[unfinished], z[unfinished]
        if place.max() + 2 > len(body):
            raise _Damaged("is cut off")
        skip, count = body[place].astype(np.intp), body[place + 1].astype(np.intp)
        if (place + 2 + 2 * count).max() > len(body):
            raise _Damaged("is cut off")
        room -= int(count.sum())
        if room < 0:
            raise _Damaged(f"takes the model past the limit of {MAX_VOXELS:,} voxels")
        run = np.repeat(np.arange(len(count)), count)
        within = np.arange(len(run)) - (np.cumsum(count) - count)[run]
        found.append(np.stack([column[run], (z + skip)[run] + within, place[run] + 2 + 2 * within]))
        # An empty run would loop for ever, so it ends its column.
        z = np.where(skip + count == 0, height, z + skip + count)
        room -= int((count == 0).sum()) // 8  # Empty runs cost time too.
        place = place + 3 + 2 * count
    voxels = np.concatenate(found, axis=1)
    return voxels[:, voxels[1] < height]

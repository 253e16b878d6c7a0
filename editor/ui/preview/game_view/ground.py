"""The terrain of the Game view, in the game's isometric projection. A cell is CELL_PIXELS of the painter's units."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import TypeVar

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QTransform

from editor.assets.picture import Picture
from editor.previews.picture import Points
from editor.simulation.ramps import RAMPS, ramp_height
from editor.simulation.terrain import (
    BRIDGE_HEIGHT,
    CELL_PIXELS,
    CLIFF_LEVELS,
    LEPTONS_PER_LEVEL,
    MAP_CELLS,
    OBSTACLE_HEIGHT,
    PIXELS_PER_LEPTON_UP,
    Terrain,
)
from editor.ui.art.drawing import GROUND, to_image
from editor.units import LEPTONS_PER_CELL

ACROSS, DOWN = (pixels / 2 / LEPTONS_PER_CELL for pixels in CELL_PIXELS)
WATER = QColor("#2f6488")
ROCK = QColor("#8b7558")
STONE = QColor("#9a9ea3")
ROOF = QColor("#a9907a")
DECK_THICKNESS = 40
RIM = 48
TEXTURE_CELLS = 6
SIGHT_STEP = 48
FARTHEST = 200_000

Corner = tuple[float, float, float]
_Values = TypeVar("_Values", float, Points)


def screen_place(x: _Values, y: _Values, z: _Values) -> tuple[_Values, _Values]:
    """`terrain.to_screen` without the rounding that would make enlarged movement jerky."""
    return (x - y) * ACROSS, (x + y) * DOWN - z * PIXELS_PER_LEPTON_UP


def screen_point(x: float, y: float, z: float) -> QPointF:
    return QPointF(*screen_place(x, y, z))


def within_sight(points: Points) -> Points:
    """A typed value can throw a piece anywhere, and Qt is slow or wrong with huge coordinates."""
    return np.where(np.isnan(points), 0, points).clip(-FARTHEST, FARTHEST)


def is_hidden(terrain: Terrain, points: Points) -> list[bool]:
    """Whether a hill or a bridge deck lies between each point and the viewer."""
    steps = np.arange(1, 30) * SIGHT_STEP
    x, y, z = (
        points[axis][:, None] + steps * rate for axis, rate in enumerate((1, 1, 2 * DOWN / PIXELS_PER_LEPTON_UP))
    )
    height = z - terrain.ground(x, y)
    column, row = (np.clip(axis // LEPTONS_PER_CELL, 0, MAP_CELLS - 1).astype(int) for axis in (x, y))
    in_deck = terrain.bridge[row, column] & (height < BRIDGE_HEIGHT) & (height > BRIDGE_HEIGHT - SIGHT_STEP)
    return [bool(hidden) for hidden in ((height < 0) | in_deck).any(axis=1)]


def draw_block(painter: QPainter, top: Sequence[Corner], floor: float, colour: QColor, lid: QBrush | QColor) -> None:
    """A solid under four corners that run north-west, north-east, south-east, south-west."""
    _, north_east, south_east, south_west = top
    for first, second, light in ((north_east, south_east, 150), (south_east, south_west, 120)):
        if max(first[2], second[2]) > floor:
            _fill(painter, [first, second, (*second[:2], floor), (*first[:2], floor)], colour.darker(light))
    _fill(painter, top, lid)


def draw_box(painter: QPainter, area: QRectF, floor: float, height: float, colour: QColor) -> None:
    corners = (area.topLeft(), area.topRight(), area.bottomRight(), area.bottomLeft())
    draw_block(painter, [(corner.x(), corner.y(), floor + height) for corner in corners], floor, colour, colour)


def draw_terrain(painter: QPainter, terrain: Terrain, visible: QRectF) -> None:
    """Draw the cells from north to south and west to east, which is from far to near."""
    painter.setPen(Qt.PenStyle.NoPen)
    for row in range(MAP_CELLS):
        for west, east in _runs(terrain, row, visible):
            _draw_run(painter, terrain, row, west, east)


def _runs(terrain: Terrain, row: int, visible: QRectF) -> Iterator[tuple[int, int]]:
    """Stretches of a row whose cells are alike, so that a plain costs one shape a row."""
    first = max(int(row + visible.left() / CELL_PIXELS[0] * 2) - 2, 0)
    last = min(int(row + visible.right() / CELL_PIXELS[0] * 2) + 2, MAP_CELLS)
    if first >= last:
        return
    layers = (terrain.level, terrain.ramp, terrain.water, terrain.bridge, terrain.building, terrain.wall)
    cells = np.array([layer[row, first:last] for layer in layers])
    breaks = first + 1 + np.flatnonzero((cells[:, 1:] != cells[:, :-1]).any(axis=0) | (cells[1, 1:] != 0))
    for west, east in pairwise([first, *breaks.tolist(), last]):
        highest = (int(terrain.level[row, west]) + 2) * LEPTONS_PER_LEVEL + BRIDGE_HEIGHT
        top = screen_point(west * LEPTONS_PER_CELL, row * LEPTONS_PER_CELL, highest).y()
        if top < visible.bottom() and (east + row + 1) * CELL_PIXELS[1] / 2 > visible.top():
            yield west, east


def _draw_run(painter: QPainter, terrain: Terrain, row: int, west: int, east: int) -> None:
    ramp, base = int(terrain.ramp[row, west]), int(terrain.level[row, west]) * LEPTONS_PER_LEVEL
    area = QRectF(west * LEPTONS_PER_CELL, row * LEPTONS_PER_CELL, (east - west) * LEPTONS_PER_CELL, LEPTONS_PER_CELL)
    corners = (area.topLeft(), area.topRight(), area.bottomRight(), area.bottomLeft())
    heights = [base + ramp_height(ramp, x, y) for x, y in ((0, 0), (255, 0), (255, 255), (0, 255))]
    heights = [round(height / 52) * 52 for height in heights]  # The last lepton of a ramp is one short of its top.
    top = [(corner.x(), corner.y(), height) for corner, height in zip(corners, heights, strict=True)]
    draw_block(painter, top, 0, ROCK, _surface(WATER if terrain.water[row, west] else GROUND, base, grid=not ramp))

    # Higher ground is lighter, as in the game, and a slope is lit or shaded by the way that it faces.
    light = min(base / LEPTONS_PER_LEVEL, 8) * 9 + RAMPS[ramp].east * 26 - RAMPS[ramp].south * 20
    light -= 45 * bool(terrain.bridge[row, west])
    if light:
        _fill(painter, top, QColor(255, 250, 215, int(light)) if light > 0 else QColor(0, 0, 0, int(-light)))
    _draw_cliff_edges(painter, terrain, row, west, east)
    if terrain.obstacle[row, west]:
        colour, roof = ROOF if terrain.building[row, west] else STONE, base + OBSTACLE_HEIGHT
        draw_block(painter, [(x, y, roof) for x, y, _ in top], base, colour, _surface(colour, roof))
    if terrain.bridge[row, west]:
        deck, height = [(x, y, z + BRIDGE_HEIGHT) for x, y, z in top], base + BRIDGE_HEIGHT
        draw_block(painter, deck, height - DECK_THICKNESS, STONE, _surface(STONE, height))


def _draw_cliff_edges(painter: QPainter, terrain: Terrain, row: int, west: int, east: int) -> None:
    """A cliff that faces north or west is turned away from the viewer, so a rim of rock has to show where it is."""
    level = int(terrain.level[row, west])
    top, north, drop = level * LEPTONS_PER_LEVEL, row * LEPTONS_PER_CELL, level - CLIFF_LEVELS
    rims = [(west, RIM, LEPTONS_PER_CELL)] if west and terrain.level[row, west - 1] <= drop else []
    if row and drop >= 0:
        columns = west + np.flatnonzero(terrain.level[row - 1, west:east] <= drop)
        rims += [(column, LEPTONS_PER_CELL, RIM) for column in columns.tolist()]
    for column, length, depth in rims:
        draw_box(painter, QRectF(column * LEPTONS_PER_CELL, north, length, depth), top, RIM / 3, ROCK)


def _surface(colour: QColor, height: float, grid: bool = True) -> QBrush:
    brush = QBrush(_texture((colour.red(), colour.green(), colour.blue()), grid))
    brush.setTransform(QTransform.fromTranslate(0, -round(height * PIXELS_PER_LEPTON_UP)))
    return brush


def _fill(painter: QPainter, corners: Sequence[Corner], brush: QBrush | QColor) -> None:
    painter.setBrush(brush)
    painter.drawPolygon([screen_point(*corner) for corner in corners])


@cache
def _texture(colour: tuple[int, int, int], grid: bool) -> QBrush:
    """Mottled ground that repeats without a seam, with the edges of the cells scored into it."""
    width, height = (pixels * TEXTURE_CELLS for pixels in CELL_PIXELS)
    random = np.random.default_rng(0)
    blur = np.exp(-((np.fft.fftfreq(height)[:, None] * 14) ** 2) - (np.fft.rfftfreq(width) * 36) ** 2)
    patches = np.fft.irfft2(np.fft.rfft2(random.normal(size=(height, width))) * blur)
    light = 1 + 0.025 * patches / patches.std() + random.normal(0, 0.015, (height, width))
    if grid:
        y, x = np.mgrid[:height, :width]
        light[((x + 2 * y) % CELL_PIXELS[0] < 2) | ((x - 2 * y) % CELL_PIXELS[0] < 2)] *= 0.92
    pixels = np.full((height, width, 4), 255, np.uint8)
    pixels[..., :3] = light[..., None] * colour
    return QBrush(to_image(Picture(pixels)))

"""Paints the terrain, as a cross-section or as a map, and the heat map over it."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QImage, QLinearGradient

from editor.simulation.terrain import BRIDGE_HEIGHT, CLIFF_LEVELS, MAP_CELLS, MAP_LEPTONS, OBSTACLE_HEIGHT, Terrain
from editor.ui.preview.plot.canvas import Canvas, Floats, Viewport
from editor.ui.preview.plot.projection import Projection
from editor.ui.preview.plot.theme import blend
from editor.units import LEPTONS_PER_CELL

DETAILED_CELL = 18  # Pixels from which a cell has room for a figure or an arrow.
LABELLED_CELL = 24
LABELLED_SHARE = 0.025  # A thin, even spread would be a wall of figures. Hovering gives those.
_PATTERNS = {
    "building": Qt.BrushStyle.DiagCrossPattern,
    "wall": Qt.BrushStyle.CrossPattern,
    "bridge": Qt.BrushStyle.VerPattern,
    "cliff": Qt.BrushStyle.BDiagPattern,
}


def paint_sky(canvas: Canvas) -> None:
    sky = QLinearGradient(canvas.rect.topLeft(), canvas.rect.bottomLeft())
    sky.setColorAt(0, canvas.theme.colour("paper"))
    sky.setColorAt(1, canvas.theme.colour("sky"))
    canvas.painter.fillRect(canvas.rect, sky)


def paint_cross_section(canvas: Canvas, terrain: Terrain, projection: Projection) -> None:
    extent, colour = canvas.extent, canvas.theme.colour
    across = np.linspace(extent.left, extent.right, max(2, int(canvas.rect.width())))
    x, y = projection.on_ground(across, 0)
    inside = (x >= 0) & (x < MAP_LEPTONS) & (y >= 0) & (y < MAP_LEPTONS)
    if not inside.any():
        return
    across, x, y = across[inside], x[inside], y[inside]
    ground = terrain.ground(x, y).astype(np.float64)
    cells = (y // LEPTONS_PER_CELL).astype(int), (x // LEPTONS_PER_CELL).astype(int)
    floor, pixel = np.minimum(ground, extent.bottom), 1 / canvas.scale[1]
    corners = np.diff(ground, 2, prepend=np.inf, append=np.inf).nonzero()  # A wide stroke is slow for each point.
    _band(canvas, across[corners], floor[corners], ground[corners], QBrush(colour("earth")))
    canvas.line(across[corners], ground[corners], canvas.pen("turf", 1.5))
    features = (
        ("water", terrain.water, ground - 14 * pixel, ground + pixel, "water"),
        ("cliff", terrain.cliff, floor, ground, "highland"),
        ("building", terrain.building, ground, ground + OBSTACLE_HEIGHT, "stone"),
        ("wall", terrain.wall, ground, ground + OBSTACLE_HEIGHT, "stone"),
        ("bridge", terrain.bridge, ground + BRIDGE_HEIGHT - 6 * pixel, ground + BRIDGE_HEIGHT, "stone"),
    )
    for name, flags, low, high, ink in features:
        for run in _runs(flags[cells]):
            _band(canvas, across[run], low[run], high[run], QBrush(colour(ink, 0.9 if name == "water" else 0.5)))
            if name in _PATTERNS:
                _band(canvas, across[run], low[run], high[run], QBrush(colour(ink, 0.8), _PATTERNS[name]))
            if run.stop - run.start > canvas.text_width(name):
                middle = (run.start + run.stop) // 2
                place = canvas.pixel(across[middle], max(low[middle], extent.bottom + 14 * pixel))
                canvas.text(place, name, "text" if name == "water" else "muted", (0.5, 1 if name == "water" else 0))


def _runs(flags: NDArray[np.bool_]) -> Iterator[slice]:
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False))
    return (slice(start, stop) for start, stop in edges.reshape(-1, 2).tolist())


def _band(canvas: Canvas, across: Floats, low: Floats, high: Floats, brush: QBrush) -> None:
    canvas.area(np.concatenate([across, across[::-1]]), np.concatenate([high, low[::-1]]), brush)


def cell_box(canvas: Viewport, projection: Projection, column: int, row: int, size: tuple[int, int] = (1, 1)) -> QRectF:
    left = column - projection.anchor[0] / LEPTONS_PER_CELL
    top = projection.anchor[1] / LEPTONS_PER_CELL - row
    return canvas.box(left, left + size[0], top - size[1], top)


def _visible_cells(canvas: Canvas, projection: Projection) -> tuple[slice, slice]:
    extent = canvas.extent
    x, y = projection.on_ground([extent.left, extent.right], [extent.top, extent.bottom])
    (west, east), (north, south) = np.clip(np.array([x, y]) // LEPTONS_PER_CELL, 0, MAP_CELLS - 1).astype(int).tolist()
    return slice(north, south + 1), slice(west, east + 1)


def _paint_cells(canvas: Canvas, projection: Projection, colours: NDArray[np.uint32]) -> None:
    """One ARGB colour for each cell of the map."""
    rows, columns = _visible_cells(canvas, projection)
    part = np.ascontiguousarray(colours[rows, columns])
    depth, width = part.shape
    image = QImage(part.data, width, depth, QImage.Format.Format_ARGB32)
    canvas.painter.drawImage(cell_box(canvas, projection, columns.start, rows.start, (width, depth)), image)


def paint_map(canvas: Canvas, terrain: Terrain, projection: Projection) -> None:
    colour = canvas.theme.colour
    lowland = blend(colour("paper"), colour("earth"), 0.6)
    shades = np.array([blend(lowland, colour("highland"), step / 16).rgba() for step in range(17)], np.uint32)
    colours = shades[np.minimum(2 * terrain.level + (terrain.ramp > 0), 16)]
    colours[terrain.water] = blend(lowland, colour("water"), 0.75).rgba()
    _paint_cells(canvas, projection, colours)
    built = np.where(terrain.obstacle | terrain.bridge, colour("stone", 0.5).rgba(), 0)
    _paint_cells(canvas, projection, built.astype(np.uint32))
    rows, columns = _visible_cells(canvas, projection)
    if canvas.scale[0] >= DETAILED_CELL / 3:
        across = np.arange(columns.start, columns.stop + 1) - projection.anchor[0] / LEPTONS_PER_CELL
        up = projection.anchor[1] / LEPTONS_PER_CELL - np.arange(rows.start, rows.stop + 1)
        canvas.rules(canvas.pen("text", opacity=0.1), across.tolist(), up.tolist())
    if canvas.scale[0] >= DETAILED_CELL:
        marked = (terrain.level > 0) | (terrain.ramp > 0) | terrain.obstacle | terrain.bridge | terrain.water
        corner = np.array([rows.start, columns.start])
        for row, column in (np.argwhere((marked | terrain.cliff)[rows, columns]) + corner).tolist():
            _paint_cell(canvas, terrain, column, row, cell_box(canvas, projection, column, row))


def _paint_cell(canvas: Canvas, terrain: Terrain, column: int, row: int, box: QRectF) -> None:
    """Each feature has a pattern or a sign as well as a colour."""
    painter, level = canvas.painter, int(terrain.level[row, column])
    for name, pattern in _PATTERNS.items():
        if getattr(terrain, name)[row, column]:
            painter.fillRect(box, QBrush(canvas.theme.colour("text", 0.25), pattern))
    if terrain.ramp[row, column]:
        _paint_uphill_arrow(canvas, terrain, column, row, box)
    elif terrain.water[row, column] and not terrain.bridge[row, column]:
        canvas.text(box.bottomRight(), "≈", "muted", (1, 1))
    if level and (terrain.level[max(row - 1, 0) : row + 2, max(column - 1, 0) : column + 2] != level).any():
        canvas.text(box.topLeft(), f"L{level}", "muted", (0, 0))
    corners = box.topLeft(), box.topRight(), box.bottomRight(), box.bottomLeft()
    for side, (east, south) in enumerate(((0, -1), (1, 0), (0, 1), (-1, 0))):
        beside = min(max(row + south, 0), MAP_CELLS - 1), min(max(column + east, 0), MAP_CELLS - 1)
        if level - terrain.level[beside] >= CLIFF_LEVELS:
            painter.setPen(canvas.pen("turf", 3))
            painter.drawLine(corners[side], corners[(side + 1) % 4])


def _paint_uphill_arrow(canvas: Canvas, terrain: Terrain, column: int, row: int, box: QRectF) -> None:
    x, y, far = column * LEPTONS_PER_CELL, row * LEPTONS_PER_CELL, LEPTONS_PER_CELL - 1
    north_west, north_east, south_west, south_east = (
        terrain.ground_at(x + east, y + south) for south in (0, far) for east in (0, far)
    )
    rise = QPointF(north_east + south_east - north_west - south_west, south_west + south_east - north_west - north_east)
    canvas.painter.setPen(canvas.pen("muted"))
    if rise.isNull():
        canvas.text(box.center(), "½", "muted", (0.5, 0.5))
        return
    ahead = rise * (0.2 * box.width() / math.hypot(rise.x(), rise.y()))
    tip, aside = box.center() + ahead, QPointF(-ahead.y(), ahead.x()) * 0.5
    tails = box.center() - ahead, tip - ahead * 0.7 + aside, tip - ahead * 0.7 - aside
    canvas.painter.drawLines([QLineF(tip, tail) for tail in tails])


def paint_heat(canvas: Canvas, shares: Floats, projection: Projection) -> None:
    opacity = np.where(shares > 0, 25 + 150 * shares / max(shares.max(), 1e-9), 0).astype(np.uint32)
    _paint_cells(canvas, projection, (opacity << 24 | canvas.theme.colour("heat", 0).rgba()).astype(np.uint32))
    if canvas.scale[0] >= LABELLED_CELL:
        for row, column in np.argwhere(shares >= LABELLED_SHARE).tolist():
            corner = cell_box(canvas, projection, column, row).bottomLeft()
            canvas.text(corner, f"{shares[row, column]:.0%}", "text", (0, 1))

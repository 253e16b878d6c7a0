"""The health of both sides of a duel against seconds, over the same for the saved values."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, Qt

from editor.previews.picture import Ink
from editor.simulation.combat.duel import Duel
from editor.ui.preview.plot.base import Plot
from editor.ui.preview.plot.canvas import Canvas, Extent, Floats

INKS: tuple[Ink, Ink] = "main", "warning"
SYMBOLS = "o", "s"
MOST_POINTS = 600
LEGEND_ROOM = 1.25


class DuelChart(Plot):
    def __init__(self) -> None:
        super().__init__("Health in the duel")
        self.curves: list[Floats] = []
        self.ghosts: list[Floats] = []
        self._names: Sequence[str] = ()
        self._layer = self.add_layer(self._paint, kept=True)
        self.across.set_ticks(None, "s")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def show_duel(
        self, now: Duel, saved: Duel | str | None, names: Sequence[str], frames_per_second: float, at_once: bool
    ) -> None:
        self._names = names
        self.curves, ghosts = _curves(now, frames_per_second), _curves(saved, frames_per_second)
        is_same = all(np.array_equal(*pair) for pair in zip(self.curves, ghosts, strict=False))
        self.ghosts = [] if is_same else ghosts
        seconds, health = np.vstack([(1, 1), *self.curves, *self.ghosts]).max(axis=0).tolist()
        self.frame(Extent(-0.02 * seconds, 1.06 * seconds, -0.04 * health, LEGEND_ROOM * health), at_once)
        self._layer.update()

    def describe(self, pointer: QPointF) -> str:
        seconds = max(self.shown.place(pointer)[0], 0)
        healths = [
            f"{name}: {np.interp(seconds, *curve.T):,.0f} health"
            for name, curve in zip(self._names, self.curves, strict=False)
        ]
        return "\n".join([f"After {seconds:,.1f} s", *healths]) if healths else ""

    def _paint(self, canvas: Canvas) -> None:
        self.paint_grid(canvas)
        for curve, ink in zip(self.ghosts, INKS, strict=False):
            canvas.line(curve[:, 0], curve[:, 1], canvas.pen(ink, dashed=True))
        for curve, ink, symbol in zip(self.curves, INKS, SYMBOLS, strict=False):
            canvas.bold_line(curve[:, 0], curve[:, 1], ink)
            canvas.symbol(canvas.pixel(*curve[-1]), symbol, ink)
        canvas.text(canvas.rect.topRight() + QPointF(0, 2), "health", "muted", (1, 0))
        saved = [("as saved", "dashes", "muted")] if self.ghosts else []
        canvas.legend([*zip(self._names, SYMBOLS, INKS, strict=False), *saved])


def _curves(duel: Duel | str | None, frames_per_second: float) -> list[Floats]:
    """For each side, rows of seconds and health."""
    if not isinstance(duel, Duel):
        return []
    curves = [duel.curve(side) for side in (0, 1)]
    thinned = [[*points[:: 1 + len(points) // MOST_POINTS], points[-1]] for points in curves]
    return [np.array(points, np.float64) / (frames_per_second, 1) for points in thinned]

"""The sweep as a curve. A click on it gives the key that value."""

import math

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QComboBox

from editor.schema.formatting import spell_number
from editor.ui.combo_boxes import set_choices
from editor.ui.preview.plot.base import Plot
from editor.ui.preview.plot.canvas import MARGIN, Canvas, Extent
from editor.ui.preview.sweep import Sweep

REACH_PIXELS = 14


class SweepChart(Plot):
    def __init__(self, sweep: Sweep, outcomes: QComboBox) -> None:
        super().__init__("Sweep")
        self._sweep, self._outcomes = sweep, outcomes
        self._framed: object = None
        self._chosen_for: object = None
        self._curve = self.add_layer(self._paint)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # A click here leaves the caret in the swept field.
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        sweep.changed.connect(self._refresh)
        outcomes.activated.connect(self._choose)

    @property
    def curve(self) -> dict[float, float]:
        """The chosen outcome for each value. It is nan where the game would crash, or there is no such outcome."""
        sweep, outcome = self._sweep, self._outcomes.currentText()
        return {value: sweep.points[value].get(outcome, math.nan) for value in sweep.values if value in sweep.points}

    def _choose(self) -> None:
        self._chosen_for = self._sweep.key
        self._refresh()

    def _varies(self, outcome: str) -> bool:
        heights = (point.get(outcome, math.nan) for point in self._sweep.points.values())
        return len({round(height, 9) for height in heights if math.isfinite(height)}) > 1

    def _refresh(self) -> None:
        sweep, outcomes = self._sweep, self._outcomes
        labels = list(dict.fromkeys(label for point in sweep.points.values() for label in point))
        if labels:
            set_choices(outcomes, labels)
        is_whole = len(self.curve) == len(sweep.values)
        if is_whole and self._chosen_for != sweep.key and not self._varies(outcomes.currentText()):
            outcomes.setCurrentText(next(filter(self._varies, labels), outcomes.currentText()))
        heights = [height for height in self.curve.values() if math.isfinite(height)]
        if sweep.values:
            low, high = min([0, *heights]), max([0, *heights])
            height, margin = (high - low) or 1, 0.03 * ((sweep.values[-1] - sweep.values[0]) or 1)
            extent = Extent(sweep.values[0] - margin, sweep.values[-1] + margin, low - 0.1 * height, low + 1.3 * height)
            framed = sweep.owner, sweep.key, outcomes.currentText()
            self.frame(extent, at_once=framed != self._framed)
            self._framed = framed if is_whole or framed == self._framed else None
        self._curve.update()

    def _paint(self, canvas: Canvas) -> None:
        sweep, curve = self._sweep, self.curve
        if not sweep.values or sweep.key is None or sweep.owner is None:
            canvas.text(canvas.rect.center(), sweep.note or "", "muted", (0.5, 0.5))
            return
        self.paint_grid(canvas)
        values, heights = np.array(list(curve)), np.array(list(curve.values()))
        known = np.isfinite(heights)
        canvas.line(values[known], heights[known], canvas.pen("main", 2), np.roll(known, -1)[known])
        canvas.dots(values[known], heights[known], "main", 4)
        crashes = [value for value in curve if not sweep.points[value]]
        for value in crashes:
            canvas.symbol(canvas.pixel(value, 0), "x", "bad", 8)
        now, saved = sweep.number(), sweep.number(saved=True)
        if saved is not None and saved != now:
            canvas.rules(canvas.pen("muted", dashed=True), across=[saved])
        if now is not None:
            canvas.rules(canvas.pen("warning", 1.5), across=[now])
            x = canvas.pixel(now, 0).x()
            label, on_left = f"{sweep.key.name}={spell_number(now)}", x > canvas.rect.center().x()
            canvas.text(QPointF(x + (-2 if on_left else 2), canvas.rect.top()), label, "warning", (on_left, 0), True)
        remark = "× crashes the game" if crashes else ""
        if len(curve) < len(sweep.values):
            remark = f"working… {len(curve)} of {len(sweep.values)}"
        elif known.any() and not crashes and not self._varies(self._outcomes.currentText()):
            remark = f"{sweep.key.name} does not change this here"
        corner = canvas.rect.bottomRight() - QPointF(MARGIN, 12)
        canvas.text(corner, remark, "muted", (1, 1))

    def _value_at(self, pointer: QPointF) -> float | None:
        """The value whose point is under the pointer, or else the nearest along the axis."""
        points = {
            value: self.shown.pixel(value, height) for value, height in self.curve.items() if math.isfinite(height)
        }
        near = {value: (point - pointer).manhattanLength() for value, point in points.items()}
        if near and min(near.values()) <= REACH_PIXELS:
            return min(near, key=near.__getitem__)
        across = self.shown.place(pointer)[0]
        return min(self._sweep.values, key=lambda value: abs(value - across), default=None)

    def describe(self, pointer: QPointF) -> str:
        sweep, value = self._sweep, self._value_at(pointer)
        if value is None or sweep.key is None or value not in sweep.points:
            return ""
        height = self.curve[value]
        outcome = f"{self._outcomes.currentText()}: {height:,.4g}" if math.isfinite(height) else "No figure"
        return f"{sweep.key.name}={spell_number(value)}\n{outcome}\nClick to take this value."

    def mousePressEvent(self, event: QMouseEvent) -> None:
        value = self._value_at(event.position())
        if event.button() == Qt.MouseButton.LeftButton and value is not None:
            self._sweep.apply(value)

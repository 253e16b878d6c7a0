"""The chart under the picture: the highlighted flight against frames, or a timeline."""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QBrush, QMouseEvent

from editor.previews.picture import Bar, Chart, Series
from editor.ui.preview.clock import Clock
from editor.ui.preview.controller import PreviewController
from editor.ui.preview.plot import flights
from editor.ui.preview.plot.base import Plot
from editor.ui.preview.plot.canvas import MARGIN, Canvas, Extent, Floats
from editor.ui.preview.plot.readouts import describe_point

LEAST_TOP, GREATEST_TOP = 100, 5000  # Beyond that a curve leaves the chart, so that the thresholds stay readable.
LEAST_FRAMES = 10
MOST_POINTS = 600
LABEL_PLACES = 5
_LARGEST = np.finfo(np.float64).max


def log_scaled(values: ArrayLike) -> Floats:
    """Nearly logarithmic, yet with a place for zero: 2.5 and 300 are both readable."""
    plain = np.asarray(values, np.float64)
    scaled: Floats = np.copysign(np.log10(1 + np.fmin(np.fmax(np.abs(plain), 0), _LARGEST)), plain)
    return scaled


LOG_TICKS = {float(log_scaled(value)): str(value) for value in (0, 10, 100, 1000, 3, 30, 300, 3000)}


class FlightChart(Plot):
    def __init__(self, controller: PreviewController, clock: Clock) -> None:
        super().__init__("Preview chart")
        self._controller, self._clock = controller, clock
        self._backdrop = self.add_layer(self._paint_backdrop, kept=True)
        self._curves = self.add_layer(self._paint_curves, kept=True)
        self._playhead = self.add_layer(self._paint_playhead)
        self._playhead_at = 0
        self.across.set_ticks(None, "frames")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        controller.subject_replaced.connect(lambda: self._refresh(at_once=True))
        controller.redrawn.connect(self._refresh)
        clock.moved.connect(self._move_playhead)

    @property
    def charts(self) -> list[Chart]:
        """The current chart, and then that of the saved values if they differ."""
        controller = self._controller
        return [
            controller.flight.chart,
            *([controller.ghost.flight(controller.chosen).chart] if controller.ghost else []),
        ]

    def _refresh(self, at_once: bool = False) -> None:
        charts = self.charts
        chart = charts[0]
        if chart.bars or chart.series or at_once:
            self.up.set_ticks({} if chart.bars else LOG_TICKS)
            self.frame(partial(_extent_of, charts), at_once)
        self._backdrop.update_for(bool(chart.bars), *chart.thresholds, self._controller.ghost_shown)
        self._curves.update()

    def _move_playhead(self) -> None:
        if self._clock.frame != self._playhead_at:
            self._playhead_at = self._clock.frame
            self._playhead.update()

    def _paint_backdrop(self, canvas: Canvas) -> None:
        chart, *ghosts = self.charts
        self.paint_grid(canvas)
        if chart.bars:
            return
        for value in dict.fromkeys(threshold.value for threshold in chart.thresholds):
            level = float(log_scaled(value))
            ink = next(threshold.ink for threshold in chart.thresholds if threshold.value == value)
            below = canvas.box(canvas.extent.left, canvas.extent.right, canvas.extent.bottom, level)
            canvas.painter.fillRect(below, canvas.theme.colour(ink, 0.09))
            canvas.rules(canvas.pen(ink, dashed=True), up=[level])
        for series in (series for ghost in ghosts for series in ghost.series):
            canvas.line(*_curve(series), canvas.pen("muted", dashed=True))

    def _paint_curves(self, canvas: Canvas) -> None:
        chart, *ghosts = self.charts
        if chart.bars:
            _paint_timeline(canvas, chart, [bar for ghost in ghosts for bar in ghost.bars])
            return
        curves = [_curve(series) for series in chart.series]
        for series, curve in zip(chart.series, curves, strict=True):
            canvas.bold_line(*curve, series.ink)
        self._paint_marks(canvas, chart)
        _label_thresholds(canvas, chart, curves)
        canvas.text(canvas.rect.topRight() + QPointF(0, 2), chart.unit, "muted", (1, 0))
        if len(chart.series) > 1:
            canvas.legend((series.label, "line", series.ink) for series in chart.series)

    def _paint_marks(self, canvas: Canvas, chart: Chart) -> None:
        """The first mark of each frame, on the first curve."""
        events = {event.frame: event for event in reversed(flights.marks(self._controller.flight.events))}
        for series in chart.series[:1]:
            levels = log_scaled(series.values)
            for frame, event in events.items():
                if event.symbol and 0 <= frame - series.first_frame < len(series.values):
                    level = levels.item(frame - series.first_frame)
                    canvas.symbol(canvas.pixel(frame, level), event.symbol, event.ink, 9)

    def _paint_playhead(self, canvas: Canvas) -> None:
        if self._clock.frame:
            canvas.rules(canvas.pen("text", opacity=0.6), across=[self._clock.frame])

    def _frame_at(self, pointer: QPointF) -> int:
        return max(0, round(self.shown.place(pointer)[0]))

    def describe(self, pointer: QPointF) -> str:
        controller = self._controller
        return describe_point(
            controller.flight, self._frame_at(pointer), controller.scene.terrain, self._clock.frames_per_second
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if event.buttons() & Qt.MouseButton.LeftButton:
            self._clock.go_to(self._frame_at(event.position()))


def _extent_of(charts: list[Chart]) -> Extent:
    series, bars = [one for chart in charts for one in chart.series], [bar for one in charts for bar in one.bars]
    frames = max([LEAST_FRAMES, *(one.first_frame + len(one.values) for one in series), *(bar.end for bar in bars)])
    if charts[0].bars:
        return Extent(-0.01 * frames, 1.04 * frames, 0, 1)
    highest = max([float(log_scaled(LEAST_TOP)), *(log_scaled(one.values).max(initial=0) for one in series)])
    return Extent(0, 1.04 * frames, -0.2, 1.2 * min(highest, float(log_scaled(GREATEST_TOP))))


def _curve(series: Series) -> tuple[Floats, Floats]:
    stride = 1 + len(series.values) // MOST_POINTS
    frames = np.arange(len(series.values), dtype=np.float64) + series.first_frame
    return frames[::stride], log_scaled(series.values[::stride])


def _label_thresholds(canvas: Canvas, chart: Chart, curves: list[tuple[Floats, Floats]]) -> None:
    """Write each threshold's label beside its line, at the place that the curves cross least."""
    rect, height = canvas.rect, canvas.metrics.height()
    drawn = [canvas.pixels(*curve) for curve in curves if len(curve[0]) and chart.thresholds]
    for threshold in chart.thresholds:
        width, line = canvas.text_width(threshold.label) + 4, canvas.pixel(0, float(log_scaled(threshold.value))).y()
        gap = max(rect.width() - MARGIN - width, 0) / (LABEL_PLACES - 1)
        lefts = rect.left() + MARGIN + gap * np.arange(LABEL_PLACES)
        tops = np.array([min(line + 1, rect.bottom() - height), line - height - 1])
        crossings = _crossings(drawn, lefts, tops, width, height)
        row, column = divmod(int(crossings.argmin()), LABEL_PLACES)
        place = QPointF(lefts[column], tops[row])
        canvas.text(place, threshold.label, threshold.ink, (0, 0), backed=bool(crossings[row, column]))


def _crossings(curves: list[tuple[Floats, Floats]], lefts: Floats, tops: Floats, width: int, height: int) -> Floats:
    """How much of the curves lies in a box of this size, for each top and each left edge."""
    across, upper = lefts[:, None] + np.arange(0, width + 4, 4), tops[:, None, None]
    crossings = np.zeros((len(tops), len(lefts)))
    for x, y in curves:
        levels = np.interp(across, x, y, left=np.nan, right=np.nan)
        ends = levels[:, :-1], levels[:, 1:]
        crossings += ((np.minimum(*ends) <= upper + height) & (np.maximum(*ends) >= upper)).sum(axis=2)
    return crossings


def _paint_timeline(canvas: Canvas, chart: Chart, saved: list[Bar]) -> None:
    rows = list(dict.fromkeys(bar.row for bar in chart.bars))
    pitch = canvas.rect.height() / len(rows)
    text_height = canvas.metrics.height()
    thickness = min(text_height + 2, max(4, pitch - text_height - 1))
    for number, row in enumerate(rows):
        top = canvas.rect.top() + number * pitch + max(0, pitch - text_height - thickness) / 2
        canvas.text(QPointF(canvas.rect.left() + MARGIN - 2, top), row, "text", (0, 0))
        for bar in (bar for bar in saved if bar.row == row and bar not in chart.bars):
            _paint_bar(canvas, bar, top + text_height, thickness, as_ghost=True)
        for bar in (bar for bar in chart.bars if bar.row == row):
            _paint_bar(canvas, bar, top + text_height, thickness)


def _paint_bar(canvas: Canvas, bar: Bar, top: float, thickness: float, as_ghost: bool = False) -> None:
    box = canvas.box(bar.start, bar.end, 0, 1)
    box.setTop(top)
    box.setHeight(thickness)
    if bar.start == bar.end:
        canvas.painter.fillRect(box.adjusted(-1, -2, 1, 2), canvas.theme.colour("muted" if as_ghost else bar.ink))
        return
    canvas.painter.setPen(canvas.pen("muted" if as_ghost else bar.ink, dashed=as_ghost))
    canvas.painter.setBrush(QBrush() if as_ghost else QBrush(canvas.theme.colour(bar.ink, 0.25)))
    canvas.painter.drawRect(box)
    if not as_ghost and canvas.text_width(bar.label) + 6 < box.width() and thickness >= 10:
        canvas.text(box.center(), bar.label, "text", (0.5, 0.5))

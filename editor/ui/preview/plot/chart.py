"""The chart under the picture: the highlighted flight against frames, or a timeline."""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF, Qt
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


def log_scaled(values: ArrayLike) -> Floats:
    """Nearly logarithmic, yet with a place for zero: 2.5 and 300 are both readable."""
    plain = np.nan_to_num(np.asarray(values, np.float64))
    scaled: Floats = np.sign(plain) * np.log10(1 + np.abs(plain))
    return scaled


LOG_TICKS = {float(log_scaled(value)): str(value) for value in (0, 10, 100, 1000, 3, 30, 300, 3000)}


class FlightChart(Plot):
    def __init__(self, controller: PreviewController, clock: Clock) -> None:
        super().__init__("Preview chart")
        self._controller, self._clock = controller, clock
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
        """The current one, then the ghost's."""
        controller = self._controller
        return [
            controller.flight.chart,
            *([controller.ghost.flight(controller.chosen).chart] if controller.ghost else []),
        ]

    def _refresh(self, at_once: bool = False) -> None:
        charts = self.charts
        series, bars = [one for chart in charts for one in chart.series], [bar for one in charts for bar in one.bars]
        frames = max([LEAST_FRAMES, *(one.first_frame + len(one.values) for one in series), *(bar.end for bar in bars)])
        if charts[0].bars:
            self.up.set_ticks({})
            self.frame(Extent(-0.01 * frames, 1.04 * frames, 0, 1), at_once)
        elif charts[0].series or at_once:
            highest = max([float(log_scaled(LEAST_TOP)), *(log_scaled(one.values).max(initial=0) for one in series)])
            self.up.set_ticks(LOG_TICKS)
            self.frame(Extent(0, 1.04 * frames, -0.2, 1.2 * min(highest, float(log_scaled(GREATEST_TOP)))), at_once)
        self._curves.update()

    def _move_playhead(self) -> None:
        if self._clock.frame != self._playhead_at:
            self._playhead_at = self._clock.frame
            self._playhead.update()

    def _paint_curves(self, canvas: Canvas) -> None:
        chart, *ghosts = self.charts
        self.paint_grid(canvas)
        if chart.bars:
            _paint_timeline(canvas, chart, [bar for ghost in ghosts for bar in ghost.bars])
            return
        for value in dict.fromkeys(threshold.value for threshold in chart.thresholds):
            level = float(log_scaled(value))
            ink = next(threshold.ink for threshold in chart.thresholds if threshold.value == value)
            below = canvas.box(canvas.extent.left, canvas.extent.right, canvas.extent.bottom, level)
            canvas.painter.fillRect(below, canvas.theme.colour(ink, 0.09))
            canvas.rules(canvas.pen(ink, dashed=True), up=[level])
        for series in (series for ghost in ghosts for series in ghost.series):
            canvas.line(*_curve(series), canvas.pen("muted", dashed=True))
        for series in chart.series:
            canvas.bold_line(*_curve(series), series.ink)
        self._paint_marks(canvas, chart)
        _label_thresholds(canvas, chart)
        canvas.text(canvas.rect.topRight() + QPointF(0, 2), chart.unit, "muted", (1, 0))
        if len(chart.series) > 1:
            canvas.legend((series.label, "line", series.ink) for series in chart.series)

    def _paint_marks(self, canvas: Canvas, chart: Chart) -> None:
        """The first mark of each frame, on the first curve."""
        events = {event.frame: event for event in reversed(flights.marks(self._controller.flight.events))}
        for series in chart.series[:1]:
            for frame, event in events.items():
                if event.symbol and 0 <= frame - series.first_frame < len(series.values):
                    level = float(log_scaled(series.values[frame - series.first_frame]))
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


def _curve(series: Series) -> tuple[Floats, Floats]:
    stride = 1 + len(series.values) // MOST_POINTS
    frames = np.arange(len(series.values), dtype=np.float64) + series.first_frame
    return frames[::stride], log_scaled(series.values[::stride])


def _label_thresholds(canvas: Canvas, chart: Chart) -> None:
    """Each beside its line, at the first place that the curves leave free, or else the one that they cross least."""
    rect, height = canvas.rect, canvas.painter.fontMetrics().height()
    curves = [canvas.pixels(*_curve(series)) for series in chart.series if len(series.values)]
    for threshold in chart.thresholds:
        width, line = canvas.text_width(threshold.label) + 4, canvas.pixel(0, float(log_scaled(threshold.value))).y()
        lefts = np.linspace(rect.left() + MARGIN, max(rect.left() + MARGIN, rect.right() - width), 5).tolist()
        tops = min(line + 1, rect.bottom() - height), line - height - 1
        places = [QRectF(left, top, width, height) for top in tops for left in lefts]
        free = next((box for box in places if not _crossings(curves, box)), None)
        box = free or min(places, key=partial(_crossings, curves))
        canvas.text(box.topLeft(), threshold.label, threshold.ink, (0, 0), backed=not free)


def _crossings(curves: list[tuple[Floats, Floats]], box: QRectF) -> int:
    across = np.arange(box.left(), box.right() + 4, 4)
    levels = [np.interp(across, x, y, left=np.nan, right=np.nan) for x, y in curves]
    spans = [(np.minimum(y[:-1], y[1:]), np.maximum(y[:-1], y[1:])) for y in levels]
    return sum(int(np.count_nonzero((top <= box.bottom()) & (bottom >= box.top()))) for top, bottom in spans)


def _paint_timeline(canvas: Canvas, chart: Chart, saved: list[Bar]) -> None:
    rows = list(dict.fromkeys(bar.row for bar in chart.bars))
    pitch = canvas.rect.height() / len(rows)
    text_height = canvas.painter.fontMetrics().height()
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

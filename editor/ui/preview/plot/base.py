"""What the picture and the charts share: pyqtgraph's view and axes, a few painted layers, and axes that keep still."""

from collections.abc import Callable

import pyqtgraph as pg
from PySide6.QtCore import QEasingCurve, QEvent, QPointF, QRectF, QSignalBlocker, Qt, QVariantAnimation
from PySide6.QtGui import QFont, QMouseEvent, QPainter
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from editor.ui.preview.plot.axis import Axis
from editor.ui.preview.plot.canvas import Canvas, Extent, Viewport
from editor.ui.preview.plot.theme import Theme
from editor.ui.timers import single_shot

PAUSE_MS = 450  # How long typing must rest before the axes may move.
GLIDE_MS = 220
LOOSEST_FIT = 0.45  # The axes close in only once the content fills less than this share of them.


class PlotLayer(QGraphicsItem):
    """Painted by one function. A `kept` layer is reused as a bitmap until its `update` is called."""

    def __init__(self, plot: "Plot", draw: Callable[[Canvas], None], kept: bool) -> None:
        super().__init__()
        self._plot, self._draw, self._rect = plot, draw, QRectF()
        self._shows: object = None
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        if kept:
            self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def cover(self, rect: QRectF) -> None:
        self.prepareGeometryChange()
        self._rect = rect
        self.update()

    def update_for(self, *shows: object) -> None:
        """Paint again, unless the last call gave the same things."""
        if shows != self._shows:
            self._shows = shows
            self.update()

    def boundingRect(self) -> QRectF:
        return self._rect

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        plot = self._plot
        painter.setClipRect(self._rect.toRect(), Qt.ClipOperation.IntersectClip)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(plot.small_font)
        self._draw(Canvas(self._rect, plot.shown.extent, painter, plot.theme))


class Plot(pg.GraphicsView):  # type: ignore[misc]
    def __init__(self, name: str) -> None:
        self._layers: list[PlotLayer] = []
        super().__init__()
        self.setAccessibleName(name)
        self.box = pg.ViewBox(enableMenu=False, enableMouse=False, defaultPadding=0)
        self.box.disableAutoRange()
        self.box.setLimits(minXRange=1e-4, minYRange=1e-4, maxXRange=1e12, maxYRange=1e12)
        self.across, self.up = Axis("bottom", self.box), Axis("left", self.box)
        self.across.setHeight(self.fontMetrics().height() + 5)
        self.up.setWidth(self.fontMetrics().horizontalAdvance("−0000"))
        self.setCentralItem(self._arrange())
        self.readout = ""
        self._pointer = QPointF()
        self._wanted: Callable[[], Extent] | None = None
        self.steered = False
        """The user has zoomed or panned, so the axes do not move by themselves."""
        self._pause = single_shot(self, self._glide_if_needed)
        self._glide = QVariantAnimation(self)
        self._glide.setDuration(GLIDE_MS)
        self._glide.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._glide.valueChanged.connect(self._set_range)
        self.box.sigRangeChanged.connect(self.redraw)
        self.box.sigResized.connect(self.redraw)
        self.box.sigRangeChangedManually.connect(self._note_user_move)
        self._follow_palette()
        self._tip = self.add_layer(self._paint_readout)
        self._tip.setZValue(10)
        self._tip.hide()

    def _arrange(self) -> pg.GraphicsLayout:
        grid = pg.GraphicsLayout()
        grid.setContentsMargins(0, 2, 4, 0)
        grid.setSpacing(0)
        for item, row, column in ((self.up, 0, 0), (self.box, 0, 1), (self.across, 1, 1)):
            grid.addItem(item, row, column)
        return grid

    def add_layer(self, draw: Callable[[Canvas], None], kept: bool = False) -> PlotLayer:
        layer = PlotLayer(self, draw, kept)
        self.scene().addItem(layer)
        self._layers.append(layer)
        return layer

    @property
    def shown(self) -> Viewport:
        (left, right), (bottom, top) = self.box.viewRange()
        return Viewport(self.box.geometry(), Extent(left, right, bottom, top))

    def redraw(self) -> None:
        for layer in self._layers:
            layer.cover(self.box.geometry())

    def paint_grid(self, canvas: Canvas) -> None:
        canvas.rules(canvas.pen("text", opacity=0.07), self.across.ticks(), self.up.ticks())

    def frame(self, wanted: Extent | Callable[[], Extent], at_once: bool = False) -> None:
        """Bring `wanted` into view: at once, or else only after typing rests, and only if it no longer fits well.

        A function is not called until then.
        """
        self._wanted = wanted if callable(wanted) else lambda: wanted
        self.hold_still()
        if at_once:
            self.steered = False
            self._set_range(_as_rect(self._wanted()))
        elif not self.steered:
            self._pause.start(PAUSE_MS)

    def fit(self) -> None:
        """Undo the user's zooming and panning."""
        if self._wanted:
            self.frame(self._wanted, at_once=True)

    def zoom(self, factor: float) -> None:
        self.box.scaleBy((factor, factor))
        self._note_user_move()

    def hold_still(self) -> None:
        self._pause.stop()
        self._glide.stop()

    def _note_user_move(self) -> None:
        self.steered = True
        self.hold_still()

    def _glide_if_needed(self) -> None:
        shown, wanted = self.shown.extent, self._wanted() if self._wanted else None
        if wanted and not _fits(wanted, shown, both_ways=not self.box.state["aspectLocked"]):
            with QSignalBlocker(self._glide):
                self._glide.setStartValue(_as_rect(shown))
                self._glide.setEndValue(_as_rect(wanted))
            self._glide.start()

    def _set_range(self, rect: QRectF) -> None:
        self.box.setRange(rect, padding=0)

    def read_out(self, text: str, pointer: QPointF | None = None) -> None:
        """A note beside the pointer. It is painted, so that text from a mod is never taken for rich text."""
        if text or self.readout:
            self.readout, self._pointer = text, pointer or self._pointer
            self._tip.setVisible(bool(text))
            self._tip.update()

    def _paint_readout(self, canvas: Canvas) -> None:
        flags, rect, painter = Qt.TextFlag.TextWordWrap, canvas.rect, canvas.painter
        box = painter.boundingRect(QRectF(0, 0, min(280, rect.width() - 12), 0), flags, self.readout)
        x, y = self._pointer.x() + 16, self._pointer.y() - box.height() - 10
        if x + box.width() > rect.right() - 6:
            x = max(rect.left() + 6, self._pointer.x() - 16 - box.width())
        box.moveTo(x, max(y, rect.top() + 4))
        painter.setPen(canvas.pen("muted"))
        painter.setBrush(canvas.theme.colour("paper", 0.95))
        painter.drawRoundedRect(box.adjusted(-5, -3, 5, 3), 3, 3)
        painter.setPen(canvas.theme.colour("text"))
        painter.drawText(box.adjusted(0, 0, 1, 0), flags, self.readout)

    def describe(self, pointer: QPointF) -> str:
        """What to read out for this pixel."""
        return ""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        hovering = not event.buttons() and self.shown.rect.contains(event.position())
        self.read_out(self.describe(event.position()) if hovering else "", event.position())

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self.read_out("")

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if self._layers and event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange):
            self._follow_palette()

    def _follow_palette(self) -> None:
        self.theme = Theme(self.palette())
        self.small_font = QFont(self.font())
        self.small_font.setPointSizeF(max(8, self.font().pointSizeF() * 0.88))
        self.setBackground(self.theme.colour("paper"))
        for axis in (self.across, self.up):
            axis.setPen(self.theme.colour("muted", 0.5))
            axis.setTextPen(self.theme.colour("muted"))
            axis.setTickFont(self.small_font)
        self.redraw()


def _as_rect(extent: Extent) -> QRectF:
    return QRectF(extent.left, extent.bottom, extent.width, extent.height)


def _fits(wanted: Extent, shown: Extent, both_ways: bool) -> bool:
    """What is wanted comes with a margin, so it may stick out a little."""
    left, right, bottom, top = shown
    wide, tall = 0.05 * wanted.width, 0.05 * wanted.height
    inside = left - wide <= wanted.left and wanted.right <= right + wide
    inside = inside and bottom - tall <= wanted.bottom and wanted.top <= top + tall
    shares = wanted.width / shown.width, wanted.height / shown.height
    return inside and (min(shares) if both_ways else max(shares)) >= LOOSEST_FIT

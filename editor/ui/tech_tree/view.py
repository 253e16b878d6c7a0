"""The canvas of the tech tree, which scrolls, zooms and takes clicks and keys."""

from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QTransform, QWheelEvent
from PySide6.QtWidgets import QGraphicsScene, QGraphicsView, QToolTip

from editor.tech.words import title_of
from editor.ui.style import plain_tip
from editor.ui.tech_tree.drawing import Drawing

ZOOM_STEP = 1.2
_LEAST_ZOOM, _MOST_ZOOM = 0.2, 3.0
_KEY = Qt.Key
_ENTER = (_KEY.Key_Return, _KEY.Key_Enter)
_DIRECTIONS: dict[int, tuple[int, int]] = {
    _KEY.Key_Left: (-1, 0),
    _KEY.Key_Right: (1, 0),
    _KEY.Key_Up: (0, -1),
    _KEY.Key_Down: (0, 1),
}
_ZOOMS: dict[int, float] = {_KEY.Key_Plus: ZOOM_STEP, _KEY.Key_Equal: ZOOM_STEP, _KEY.Key_Minus: 1 / ZOOM_STEP}


class TreeView(QGraphicsView):
    """The scene has no items. The drawing is its background."""

    folded = Signal(object)  # The head of a branch that is to collapse or expand.
    ticked = Signal(object)  # A type that is to be owned, or not.

    def __init__(self, drawing: Drawing) -> None:
        super().__init__()
        self.drawing = drawing
        self._pressed_at = QPoint()
        self.setScene(QGraphicsScene(self))
        self.setAccessibleName("Tech tree")
        self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        self.setDragMode(QGraphicsView.DragMode.ScrollHandDrag)
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.AnchorUnderMouse)
        drawing.cameos.loaded.connect(self.redraw)

    def redraw(self) -> None:
        self.setSceneRect(self.drawing.layout.bounds)
        self.viewport().update()

    def show_selection(self) -> None:
        if (one := self.drawing.marks.selection) in self.drawing.layout.cards:
            self.ensureVisible(self.drawing.layout.cards[one], 30, 30)

    @property
    def zoom(self) -> float:
        return self.transform().m11()

    def zoom_to(self, zoom: float) -> None:
        zoom = min(max(zoom, _LEAST_ZOOM), _MOST_ZOOM)
        self.setTransform(QTransform.fromScale(zoom, zoom))

    def fit(self) -> None:
        room, bounds = self.maximumViewportSize(), self.drawing.layout.bounds
        self.zoom_to(min(1, (room.width() - 4) / bounds.width(), (room.height() - 4) / bounds.height()))

    def drawBackground(self, painter: QPainter, area: QRectF | QRect) -> None:
        self.drawing.paint(painter, QRectF(area))

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_to(self.zoom * ZOOM_STEP ** (event.angleDelta().y() / 120))
        else:
            super().wheelEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.position().toPoint()
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if (event.position().toPoint() - self._pressed_at).manhattanLength() > 4:
            return
        layout, point = self.drawing.layout, self.mapToScene(self._pressed_at)
        if one := layout.card_at(point):
            self.drawing.workspace.select(one)
            self.ticked.emit(one)
        elif heads := [head for head, box in layout.boxes.items() if box.fold and box.fold.contains(point)]:
            self.folded.emit(heads[0])

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Open a card's object. While buildings are being ticked, it is just another click."""
        one = self.drawing.layout.card_at(self.mapToScene(event.position().toPoint()))
        if one and self.drawing.marks.offered is None:
            self.drawing.workspace.go_to(one)
        else:
            self.mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        layout, current, key = self.drawing.layout, self.drawing.marks.selection, event.key()
        if key in _DIRECTIONS and layout.cards:
            first = layout.head_of(current) or next(iter(layout.cards))
            following = layout.neighbour(current, *_DIRECTIONS[key]) if current in layout.cards else first
            self.drawing.workspace.select(following)
        elif key in _ZOOMS:
            self.zoom_to(self.zoom * _ZOOMS[key])
        elif key == _KEY.Key_0:
            self.fit()
        elif key in _ENTER and current and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.drawing.workspace.go_to(current)
        elif key in _ENTER and (head := layout.head_of(current)):
            self.folded.emit(head)
        elif key == _KEY.Key_Space and current:
            self.ticked.emit(current)
        else:
            super().keyPressEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().viewportEvent(event)
        one = self.drawing.layout.card_at(self.mapToScene(event.pos()))
        text = f"{title_of(self.drawing.workspace.mod, one)}\n{one.name} · {one.kind.label}" if one else ""
        QToolTip.showText(event.globalPos(), plain_tip(text), self)
        return True

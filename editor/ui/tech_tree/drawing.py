"""Paints a laid-out tech tree, on the screen or into an image."""

from collections.abc import Collection
from dataclasses import dataclass, field

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QPainterPath, QPalette, QPen
from PySide6.QtWidgets import QApplication

from editor.checks.problem import Severity
from editor.mod.records import ObjectId
from editor.schema.kinds import Kind
from editor.tech.figures import price
from editor.tech.words import title_of
from editor.ui.art.cameos import Cameos
from editor.ui.style import is_dark, muted, severity_colour, success_colour
from editor.ui.tech_tree.layout import MARGIN, Box, Layout
from editor.ui.workspace import Workspace

_ALIGN = Qt.AlignmentFlag
_KIND_HUES = {Kind.BUILDING: 215, Kind.INFANTRY: 130, Kind.VEHICLE: 35, Kind.AIRCRAFT: 280}
_FADED = 0.45
_TITLE_HEIGHT = 40
_MOST_PIXELS = 40_000_000


@dataclass
class Marks:
    selection: ObjectId | None = None
    way: list[ObjectId] = field(default_factory=list)  # To the selection, in the order of building.
    unlocked: Collection[ObjectId] = ()
    cut_off: Collection[ObjectId] = ()
    owned: Collection[ObjectId] = ()
    offered: Collection[ObjectId] | None = None  # While buildings are being ticked, all else is faded.


class Drawing:
    """Names and prices are read as cards are painted, so an edit to them needs only a repaint."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.cameos = workspace.findChild(Cameos) or Cameos(workspace)
        self.layout, self.marks, self.house = Layout(), Marks(), ""

    def paint(self, painter: QPainter, area: QRectF) -> None:
        layout = self.layout
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        painter.fillRect(area, QColor("#1c1e22" if is_dark() else "#eef0f4"))
        for text, rect in layout.captions:
            _write(painter, rect.adjusted(2, 0, 0, -6), text, 12, muted(), bold=True)
        self._paint_lines(painter)
        for box in layout.boxes.values():
            if box.frame.intersects(area):
                self._paint_box(painter, box)
        for one, rect in layout.cards.items():
            if rect.adjusted(-9, -9, 9, 9).intersects(area):
                self._paint_card(painter, one, rect)

    def image(self, title: str) -> QImage:
        """The whole tree under a title, at twice its size unless that would be too large."""
        area = self.layout.bounds.adjusted(0, -_TITLE_HEIGHT, 0, 0)
        scale = min(2, (_MOST_PIXELS / (area.width() * area.height())) ** 0.5)
        image = QImage((area.size() * scale).toSize(), QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            painter.scale(scale, scale)
            painter.translate(0, _TITLE_HEIGHT)
            self.paint(painter, area.adjusted(0, 0, 1, 1))
            heading = QRectF(MARGIN, 8 - _TITLE_HEIGHT, area.width() - MARGIN, _TITLE_HEIGHT)
            _write(painter, heading, title, 22, _text_colour(), bold=True)
        return image

    def _paint_lines(self, painter: QPainter) -> None:
        cards, way = self.layout.cards, {*self.marks.way, self.marks.selection}
        links = [(parent, head) for head, box in self.layout.boxes.items() for parent in box.branch.parents]
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for link in sorted(links, key=way.issuperset):
            source, target = cards[link[0]], cards[link[1]]
            start, end = QPointF(source.right(), source.center().y()), QPointF(target.left(), target.center().y())
            path = QPainterPath(start)
            for entrance, way_out in self.layout.passages(*link):
                _curve(path, entrance)
                path.lineTo(way_out)
            _curve(path, end)
            painter.setPen(QPen(_accent(), 3) if way.issuperset(link) else QPen(muted(), 1.2))
            painter.drawPath(path)

    def _paint_box(self, painter: QPainter, box: Box) -> None:
        painter.setPen(QColor("#474c55" if is_dark() else "#c5cad3"))
        painter.setBrush(QColor("#2b2e34" if is_dark() else "#ffffff"))
        painter.drawRoundedRect(box.frame, 6, 6)
        if box.fold:
            painter.drawLine(box.fold.topLeft(), box.fold.topRight())
            arrow = "▸" if box.branch.head in self.layout.collapsed else "▾"
            text = f"{arrow} unlocks {len(box.branch.leaves)}"
            if new := sum(leaf in self.marks.unlocked for leaf in box.branch.leaves):
                text += f", {new} new"
            _write(painter, box.fold.adjusted(7, 0, 0, 0), text, 10, muted())

    def _paint_card(self, painter: QPainter, one: ObjectId, rect: QRectF) -> None:
        mod, marks = self.workspace.mod, self.marks
        is_out = marks.offered is not None and one not in marks.offered and one not in marks.owned
        if one == marks.selection or one in marks.way:
            fill = _accent()
            fill.setAlpha(60 if one == marks.selection else 18)
            painter.setBrush(fill)
            painter.setPen(QPen(_accent(), 2.5 if one == marks.selection else 1.5))
            painter.drawRoundedRect(rect, 6, 6)
        painter.setOpacity(_FADED if is_out else 1)
        if one in self.layout.boxes:
            picture = QRectF(rect.left() + 5, rect.top() + 6, 50, 38)
            words = rect.adjusted(60, 2, -3, -17)
            _write(painter, words, title_of(mod, one), 11, _text_colour(), bold=True, wrap=True)
            obj = mod.get(one)
            is_priced = obj and self.layout.boxes[one].branch.tier
            detail = f"${price(obj, self.house):,} · {one.name}" if obj and is_priced else one.name
            _write(painter, QRectF(words.left(), words.bottom(), words.width(), 14), detail, 9, muted())
        else:
            picture = QRectF(rect.left() + 6, rect.top() + 4, 60, 45)
            _write(
                painter, rect.adjusted(1, 50, -1, -1), title_of(mod, one), 10, _text_colour(), wrap=True, centre=True
            )
        self._paint_cameo(painter, one, picture)
        painter.setOpacity(1)
        if one in marks.owned:
            _badge(painter, picture.topLeft(), "✓", _accent())
        elif one in marks.way:
            _badge(painter, picture.topLeft(), str(marks.way.index(one) + 1), _accent())
        if one in marks.unlocked:
            _badge(painter, picture.topRight() - QPointF(22, 0), "new", success_colour())
        elif one in marks.cut_off:
            _badge(painter, picture.topRight() - QPointF(22, 0), "lost", severity_colour(Severity.ERROR))

    def _paint_cameo(self, painter: QPainter, one: ObjectId, rect: QRectF) -> None:
        if icon := self.cameos.icon(one):
            pixmap = icon.pixmap(icon.availableSizes()[0])
            painter.drawPixmap(rect, pixmap, QRectF(pixmap.rect()))
            return
        hue, dark = _KIND_HUES[one.kind], is_dark()
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor.fromHsl(hue, 70 if dark else 120, 70 if dark else 222))
        painter.drawRoundedRect(rect, 3, 3)
        ink = QColor.fromHsl(hue, 130, 205 if dark else 65)
        _write(painter, rect.adjusted(1, 0, -1, 0), one.name, 9, ink, bold=True, centre=True)


def _curve(path: QPainterPath, end: QPointF) -> None:
    start = path.currentPosition()
    middle = (start.x() + end.x()) / 2
    path.cubicTo(QPointF(middle, start.y()), QPointF(middle, end.y()), end)


def _badge(painter: QPainter, corner: QPointF, text: str, colour: QColor) -> None:
    rect = QRectF(corner.x() - 3, corner.y() - 3, max(16, 7 * len(text) + 8), 16)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawRoundedRect(rect, 8, 8)
    _write(painter, rect, text, 10, QColor("black" if is_dark() else "white"), bold=True, centre=True)


def _write(
    painter: QPainter,
    rect: QRectF,
    text: str,
    pixels: int,
    colour: QColor,
    *,
    bold: bool = False,
    wrap: bool = False,
    centre: bool = False,
) -> None:
    """With `wrap`, on two lines if it needs them. What still does not fit is cut short."""
    font = QFont(QApplication.font())
    font.setPixelSize(pixels)
    font.setBold(bold)
    painter.setFont(font)
    painter.setPen(colour)
    metrics, width, lines = painter.fontMetrics(), int(rect.width()), [text]
    if wrap and metrics.horizontalAdvance(text) >= width and (words := text.split())[1:]:
        fitting = (n for n in range(1, len(words)) if metrics.horizontalAdvance(" ".join(words[:n])) < width)
        count = max(fitting, default=1)
        lines = [" ".join(words[:count]), " ".join(words[count:])]
    shown = "\n".join(metrics.elidedText(line, Qt.TextElideMode.ElideRight, width) for line in lines)
    across = _ALIGN.AlignHCenter if centre else _ALIGN.AlignLeft
    painter.drawText(rect, across | (_ALIGN.AlignTop if wrap and centre else _ALIGN.AlignVCenter), shown)


def _accent() -> QColor:
    return severity_colour(Severity.NOTE)


def _text_colour() -> QColor:
    return QApplication.palette().color(QPalette.ColorRole.Text)

"""The flat tabs that the whole window uses: words on the bare window, with a line under the current one."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QCursor, QIcon, QPainter, QPaintEvent
from PySide6.QtWidgets import QStyle, QStyleOptionToolButton, QTabBar, QToolButton, QWidget

from editor.ui.icons import ICON_BESIDE_WORDS, ICON_SIZE
from editor.ui.style import faint, muted

PADDING, ICON_ROOM = 10, ICON_SIZE + 5
_CAPTION = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextShowMnemonic


class TabBar(QTabBar):
    def __init__(self, name: str, *titles: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setDocumentMode(True)
        self.setExpanding(False)
        self.setDrawBase(False)
        self.setElideMode(Qt.TextElideMode.ElideNone)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        for title in titles:
            self.addTab(title)

    def tabSizeHint(self, index: int) -> QSize:
        size = self.fontMetrics().size(Qt.TextFlag.TextShowMnemonic, self.tabText(index))
        return size + QSize(2 * PADDING + ICON_ROOM * (not self.tabIcon(index).isNull()), 12)

    def paintEvent(self, event: QPaintEvent) -> None:
        hovered = self.tabAt(self.mapFromGlobal(QCursor.pos())) if self.underMouse() else -1
        with QPainter(self) as painter:
            for index in filter(self.isTabVisible, range(self.count())):
                box, is_current = self.tabRect(index), index == self.currentIndex()
                painter.setOpacity(1 if self.isTabEnabled(index) else 0.5)
                if is_current or index == hovered:
                    painter.fillRect(box, faint(24))
                if is_current:
                    _underline(painter, self, box)
                painter.setPen(self.palette().windowText().color() if is_current else muted())
                if is_current and self.hasFocus():
                    painter.drawRect(box.adjusted(1, 1, -2, -4))
                self.paint_label(painter, index, box.adjusted(PADDING, 0, 0, -1))

    def paint_label(self, painter: QPainter, index: int, box: QRect) -> None:
        self.draw_label(painter, box, self.tabIcon(index), self.tabText(index))

    @staticmethod
    def draw_label(painter: QPainter, box: QRect, icon: QIcon, caption: str) -> None:
        if not icon.isNull():
            icon.paint(painter, box.left(), box.top(), ICON_SIZE, box.height())
            box = box.adjusted(ICON_ROOM, 0, 0, 0)
        painter.drawText(box, _CAPTION, caption)


class TabButton(QToolButton):
    """A button that brings up a view or a panel. While that is shown, it is underlined as the current tab is."""

    def __init__(self) -> None:
        super().__init__()
        self.setCheckable(True)
        self.setIconSize(ICON_BESIDE_WORDS)
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint the label in the middle, since the style would set it against the left edge."""
        option = QStyleOptionToolButton()
        self.initStyleOption(option)
        option.text, option.icon = "", QIcon()  # type: ignore[attr-defined]  # The stubs lack these fields.
        width = ICON_ROOM + self.fontMetrics().size(Qt.TextFlag.TextShowMnemonic, self.text()).width()
        with QPainter(self) as painter:
            self.style().drawComplexControl(QStyle.ComplexControl.CC_ToolButton, option, painter, self)
            painter.setPen(self.palette().buttonText().color())
            box = self.rect().adjusted((self.width() - width) // 2, 0, 0, 0)
            TabBar.draw_label(painter, box, self.icon(), self.text())
            if self.isChecked():
                _underline(painter, self, self.rect().adjusted(2, 0, -2, -1))


def _underline(painter: QPainter, widget: QWidget, box: QRect) -> None:
    painter.fillRect(box.adjusted(0, box.height() - 2, 0, 0), widget.palette().link())

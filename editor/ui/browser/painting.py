"""How a row of the browser looks: cameo or kind, ID and title, with marks for unsaved edits and problems."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QIcon, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from editor.checks.problem import Severity
from editor.mod.model import GameObject
from editor.mod.strings import shown_title
from editor.ui.art.cameos import Cameos
from editor.ui.browser.tree import ObjectTree
from editor.ui.icons import ICON_SIZE, draw_icon, icon_name
from editor.ui.list_model import Index
from editor.ui.style import muted, selected_text_colour, severity_icon
from editor.ui.workspace import Workspace

_CAMEO = QSize(28, 21)
_MARK, _GAP = 13, 6
_MARKED = QStyle.StateFlag.State_Selected | QStyle.StateFlag.State_MouseOver | QStyle.StateFlag.State_HasFocus
_LEFT_CENTRE = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


class RowPainter(QStyledItemDelegate):
    def __init__(self, workspace: Workspace, tree: ObjectTree, view: QWidget) -> None:
        super().__init__(view)
        self._workspace, self._tree, self._view = workspace, tree, view
        self.cameos = Cameos(workspace)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, max(_CAMEO.height() + 2, self._view.fontMetrics().height() + 6))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        style, state, box = self._view.style(), option.state, QRect(option.rect)  # type: ignore[attr-defined]
        if state & _MARKED:
            style.drawPrimitive(QStyle.PrimitiveElement.PE_PanelItemViewItem, option, painter, self._view)
        box.adjust(3, 0, -4, 0)
        group, object_id = self._tree.group_at(index), self._tree.object_at(index)
        obj = self._workspace.mod.get(object_id) if object_id else None
        if QStyle.StateFlag.State_Selected in state:
            text = quiet = selected_text_colour()
        else:
            text, quiet = self._view.palette().text().color(), muted()
        font, wide_letter = self._view.font(), self._view.fontMetrics().horizontalAdvance("N")
        painter.save()
        if object_id is None:
            font.setWeight(QFont.Weight.DemiBold)
            name, beside = group.title, str(len(group.objects))
            icon = icon_name(*group.kinds) if len(group.kinds) == 1 else "objects"
            _draw_icon(painter, icon, box, ICON_SIZE, quiet)
        elif obj is None:  # An edit has just removed it, and its row is about to go.
            name = beside = ""
        else:
            font.setItalic(obj.stray)
            name, beside = obj.name, shown_title(obj) or ("not used" if obj.stray else "")
            if len(group.kinds) > 1:
                beside = " · ".join(filter(None, (beside, obj.kind.label)))
            problems = self._workspace.problems_of(obj.id)
            if problems and problems[0].severity is not Severity.NOTE:
                _draw_mark(painter, severity_icon(problems[0].severity), box)
            if is_unsaved(self._workspace, obj):
                painter.setPen(text)
                painter.drawText(box, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, "●")
                box.setRight(box.right() - _MARK)
            room = _CAMEO.width() if any(map(self.cameos.has_column, group.kinds)) else ICON_SIZE
            if cameo := self.cameos.icon(obj.id):
                cameo.paint(painter, box.left(), box.top() + 1, room, box.height() - 2)
                box.setLeft(box.left() + room + _GAP)
            else:
                _draw_icon(painter, icon_name(obj.kind), box, room, quiet)
        for words, colour in ((name, quiet if obj and obj.stray else text), (beside, quiet)):
            if words:
                painter.setFont(font)
                painter.setPen(colour)
                if len(words) * wide_letter > box.width() or not words.isascii():  # Measuring is as slow as drawing.
                    words = painter.fontMetrics().elidedText(words[:200], Qt.TextElideMode.ElideRight, box.width())
                box.setLeft(painter.drawText(box, _LEFT_CENTRE, words).right() + 8)
            font.setWeight(QFont.Weight.Normal)
        painter.restore()


def is_unsaved(workspace: Workspace, obj: GameObject) -> bool:
    """Whether the object's section, or the art section that its Image names, has unsaved edits."""
    unsaved, image = workspace.unsaved_sections, obj.record.image
    return obj.record.section in unsaved or (
        image in unsaved and obj.mod.art.section(image) != workspace.saved.art.section(image)
    )


def _draw_icon(painter: QPainter, name: str, box: QRect, room: int, colour: QColor) -> None:
    left, top = box.left() + (room - ICON_SIZE) // 2, box.top() + (box.height() - ICON_SIZE) // 2
    draw_icon(painter, name, left, top, colour)
    box.setLeft(box.left() + room + _GAP)


def _draw_mark(painter: QPainter, icon: QIcon, box: QRect) -> None:
    icon.paint(painter, box.right() - _MARK, box.top(), _MARK, box.height())
    box.setRight(box.right() - _MARK - 3)

"""One row of the form: a key's name, its field, its unit, and a line of remarks."""

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QFontMetrics, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolButton, QWidget

from editor.checks.problem import Severity
from editor.errors import Refusal
from editor.mod.model import GameObject
from editor.schema.keys import Key
from editor.ui.form.field import Field
from editor.ui.form.number_field import NumberField, SliderField
from editor.ui.form.remarks import origin_of, remarks_on
from editor.ui.form.units import unit_words
from editor.ui.icons import stroke_icon
from editor.ui.style import muted, plain_tip, severity_colour, severity_icon, small_font
from editor.ui.workspace import Workspace

MARGIN = 10
_BUTTON = 22
_SLIDER_ROOM = 70
_LEFT_CENTRE = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


class Row(QWidget):
    """A reusable row. The sheet gives it whichever key has scrolled into view."""

    menu_requested = Signal(object)  # The place on the screen.
    resized = Signal()

    def __init__(self, workspace: Workspace, field: Field, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace, self.field = workspace, field
        field.setParent(self)
        self.setFocusProxy(field)
        for widget in field.inputs:
            widget.setFocusPolicy(Qt.FocusPolicy.ClickFocus)  # The sheet does the tabbing.
        self._buttons: dict[str, QToolButton] = {}
        self._complaint = self._unit = self._note = ""
        self._severity: Severity | None = None
        self._idle = self._follows = False
        self._line_height = self.fontMetrics().height() + 10
        self._note_height = QFontMetrics(small_font()).height() + 1
        field.typed.connect(self._write)
        field.finished.connect(workspace.end_run)
        field.complained.connect(self._complain)

    @property
    def key(self) -> Key:
        return self.field.key

    def present(self, obj: GameObject, key: Key) -> None:
        self.field.present(obj, key)
        remarks = remarks_on(self._workspace, obj, key)
        note, severity = (self._complaint, Severity.ERROR) if self._complaint else (remarks.note, remarks.severity)
        unit = unit_words(obj, key, self._workspace.frames_per_second)
        follows = bool(key.targets and obj.follow(key))
        self.setToolTip(plain_tip("\n".join(filter(None, (key.help, note, origin_of(obj, remarks.setting))))))
        self._note, self._severity, self._unit, self._follows = note, severity, unit, follows
        self._idle = remarks.idle is not None

    def release(self) -> None:
        self._complaint = ""
        self.hide()

    @property
    def wanted_height(self) -> int:
        return self._field_height + self._note_height * bool(self._note) + 2

    @property
    def _field_height(self) -> int:
        return self.field.input_rows * (self._line_height + self._note_height * (self.field.lines - 1))

    def place(self, top: int, width: int, label_width: int) -> None:
        self.setGeometry(0, top, width, self.wanted_height)
        left, right = MARGIN + label_width, width - MARGIN - 2 * _BUTTON + 4
        room = right - left + (0 if self._follows else _BUTTON - 4)
        if isinstance(self.field, NumberField):
            spare = room - self.field.line.width() - QFontMetrics(small_font()).horizontalAdvance(self._unit) - 12
            sliding = isinstance(self.field, SliderField) and spare >= _SLIDER_ROOM
            room = self.field.line.width() + (min(spare, 140) if sliding else 0)
            if isinstance(self.field, SliderField) and not self.field.slider.isSliderDown():
                self.field.slider.setVisible(sliding)
            elif isinstance(self.field, SliderField):
                room = self.field.width()
        self.field.setGeometry(left, 2, room, self._field_height - 2)
        self._place_button("follow", self._follows, right)
        self._place_button("reset", bool(self.field.written), right + _BUTTON)
        self.show()
        self.update()

    def reset(self) -> None:
        self.field.choose("")

    def follow(self) -> None:
        if target := self.field.obj.follow(self.key):
            self._workspace.select(target.id)

    def paintEvent(self, event: QPaintEvent) -> None:
        field = self.field.geometry()
        line = QRect(MARGIN, 1, field.left() - MARGIN - 6, self._line_height)
        with QPainter(self) as painter:
            painter.setPen(muted() if self._idle else self.palette().windowText().color())
            name = self.fontMetrics().elidedText(self.key.name, Qt.TextElideMode.ElideMiddle, line.width())
            painter.drawText(line, _LEFT_CENTRE, name)
            painter.setFont(small_font())
            painter.setPen(muted())
            line.setCoords(field.right() + 7, line.top(), self.width() - MARGIN - _BUTTON + 4, line.bottom())
            self._draw_elided(painter, line, self._unit)
            line = QRect(MARGIN + 10, field.bottom() + 1, self.width() - 2 * MARGIN - 10, self._note_height)
            if self._severity:
                size = self._note_height - 2
                severity_icon(self._severity).paint(painter, line.left(), line.top() + 1, size, size)
                painter.setPen(severity_colour(self._severity))
                line.setLeft(line.left() + size + 4)
            self._draw_elided(painter, line, self._note)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.field.setFocus(Qt.FocusReason.TabFocusReason)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.field.setFocus()
        self.menu_requested.emit(event.globalPos())

    def _draw_elided(self, painter: QPainter, box: QRect, text: str) -> None:
        text = painter.fontMetrics().elidedText(text[:400], Qt.TextElideMode.ElideRight, box.width())
        painter.drawText(box, _LEFT_CENTRE, text)

    def _place_button(self, name: str, wanted: bool, left: int) -> None:
        if wanted and name not in self._buttons:
            button = self._buttons[name] = QToolButton(self)
            button.setAutoRaise(True)
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.setIcon(stroke_icon(name))
            button.setToolTip("Go to it (F12)" if name == "follow" else "Reset: remove this line (Ctrl+R)")
            button.clicked.connect(self.follow if name == "follow" else self.reset)
        if name in self._buttons:
            self._buttons[name].setAccessibleName(f"{name.capitalize()} {self.key.name}")
            self._buttons[name].setGeometry(left, (self._line_height - _BUTTON) // 2 + 1, _BUTTON, _BUTTON)
            self._buttons[name].setVisible(wanted)

    def _write(self, text: str) -> None:
        object_id = self.field.obj.id
        try:
            self._workspace.set_value(object_id, self.key, text, run=(object_id, self.key))
        except Refusal as refusal:
            self._complain(str(refusal))

    def _complain(self, complaint: str) -> None:
        if complaint != self._complaint:
            self._complaint = complaint
            self.present(self.field.obj, self.key)
            self.resized.emit()

"""One row of the form: a key's name, its field, its unit and origin, and a line of remarks."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QFontMetrics, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from editor.checks.problem import Severity
from editor.errors import Refusal
from editor.mod.model import GameObject
from editor.schema.keys import Key
from editor.ui.form.chip_fields import ChipField
from editor.ui.form.choice_fields import SwitchField
from editor.ui.form.field import Field
from editor.ui.form.fields import field_type
from editor.ui.form.group_edits import reorder_with_numbers
from editor.ui.form.number_field import NumberField, SliderField
from editor.ui.form.remarks import origin_of, remarks_on
from editor.ui.form.units import unit_words
from editor.ui.icons import icon_button
from editor.ui.shared_art import sharing_note
from editor.ui.style import muted, plain_tip, severity_colour, severity_icon, small_font
from editor.ui.workspace import Workspace

MARGIN = 10
BUTTON = 22
_SLIDER_ROOM = 70
_ORIGIN_ROOM = 90  # It does not depend on the words, so that a slider keeps its length as the value changes.
_NOTE_LETTERS = 400
_BUTTON_TIPS = {"follow": "Go to it (F12)", "reset": "Reset: remove this line (Ctrl+R)"}
_WRAPPED = Qt.TextFlag.TextWordWrap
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
        self._complaint = self._unit = self._note = self._origin = ""
        self._severity: Severity | None = None
        self._idle = self._follows = self._resets = self._overrides = False
        self.differs = False  # Whether another object in the form has another value.
        self.is_typing = False  # Whether it has written a value, and the user has not yet finished with it.
        self._label_width = 0
        self._shown: object = None  # All that its remarks depend on.
        self._placed: object = None  # All that the geometry of its parts depends on.
        self._line_height = self.fontMetrics().height() + 10
        self._note_height = QFontMetrics(small_font()).height() + 1
        field.typed.connect(self._write)
        field.finished.connect(self._finish)
        field.follow_requested.connect(self.follow)
        field.complained.connect(self._complain)
        if isinstance(field, ChipField):
            field.reordered.connect(partial(reorder_with_numbers, workspace, field))

    @property
    def key(self) -> Key:
        return self.field.key

    def present(self, obj: GameObject, key: Key) -> None:
        self.field.present(obj, key)
        workspace = self._workspace
        setting = workspace.write_to, workspace.frames_per_second, obj.mod.archives.changes
        if (shown := (obj.mod, obj.id, key, workspace.problems_of(obj.id), self._complaint, setting)) != self._shown:
            self._shown = shown
            self._remark_on(obj, key)

    def _remark_on(self, obj: GameObject, key: Key) -> None:
        remarks = remarks_on(self._workspace, obj, key)
        note, severity = (self._complaint, Severity.ERROR) if self._complaint else (remarks.note, remarks.severity)
        unit = unit_words(obj, key, self._workspace.frames_per_second)
        follows = bool(key.targets and obj.follow(key))
        shared = remarks.origin and sharing_note(obj, key)
        self.setToolTip(plain_tip("\n".join(filter(None, (key.help, note, shared, origin_of(obj, remarks.setting))))))
        self._note, self._severity, self._unit, self._follows = note[:_NOTE_LETTERS], severity, unit, follows
        self._idle, self._resets = remarks.idle is not None, bool(self.field.written)
        self._origin, self._overrides = remarks.origin, len(remarks.setting.lines) > 1

    def release(self) -> None:
        self._complaint, self.is_typing = "", False

    @property
    def wanted_height(self) -> int:
        return self._height_at(self.width())

    def _height_at(self, width: int) -> int:
        return self._field_height + (self._note_box(width).height() + 2 if self._note else 0) + 1

    def _note_box(self, width: int) -> QRect:
        """A problem is wrapped, so that it can be read whole. Any other remark has one line."""
        left = MARGIN + 10 if self._label_width else 5
        box = QRect(left, self._field_height, width - MARGIN - left, self._note_height)
        if self._severity:
            box.setLeft(left + self._note_height + 2)
            box.setHeight(QFontMetrics(small_font()).boundingRect(box, _WRAPPED, self._note).height() + 1)
        return box

    @property
    def _field_height(self) -> int:
        return self.field.input_rows * (self._line_height + self._note_height * (self.field.lines - 1))

    def place(self, left: int, top: int, width: int, label_width: int) -> None:
        """With no `label_width`, the key's name is left to the row that this one stands beside."""
        start, end = MARGIN + label_width if label_width else 5, width - MARGIN - 2 * BUTTON + 4
        room = end - start + (0 if self._follows else BUTTON - 4)
        if isinstance(self.field, NumberField):
            beside = QFontMetrics(small_font()).horizontalAdvance(self._unit) + _ORIGIN_ROOM * bool(self._origin)
            spare = room - self.field.line.width() - beside - 12
            sliding = isinstance(self.field, SliderField) and spare >= _SLIDER_ROOM
            room = self.field.line.width() + (min(spare, 140) if sliding else 0)
            if isinstance(self.field, SliderField) and not self.field.slider.isSliderDown():
                self.field.slider.setVisible(sliding)
            elif isinstance(self.field, SliderField):
                room = self.field.width()
        elif isinstance(self.field, SwitchField):
            room = min(room, 9 * self.fontMetrics().averageCharWidth() + 35)
        self.field.fit(room)
        self._label_width = label_width
        self.setGeometry(left, top, width, self._height_at(width))
        if (placed := (start, end, room, self._field_height, self._follows, self._resets, self.key)) != self._placed:
            self._placed = placed
            self.field.setGeometry(start, 2, room, self._field_height - 2)
            self._place_button("follow", self._follows, end)
            self._place_button("reset", self._resets, end + BUTTON)
        self.show()

    def reset(self) -> None:
        self.field.choose("")

    def follow(self) -> None:
        if target := self.field.followed:
            self._workspace.select(target.id)

    def menu(self) -> QMenu | None:
        """A context menu to take the place of the usual one."""
        return None

    def paintEvent(self, event: QPaintEvent) -> None:
        field = self.field.geometry()
        line = QRect(MARGIN + 5 * self.differs, 1, self._label_width - 8, self._line_height)
        with QPainter(self) as painter:
            painter.setPen(muted() if self._idle else self.palette().windowText().color())
            if self._label_width:
                name = self.fontMetrics().elidedText(self.key.name, Qt.TextElideMode.ElideMiddle, line.width())
                painter.drawText(line, _LEFT_CENTRE, name)
                if self.differs:
                    painter.drawText(QRect(0, 1, line.left(), line.height()), Qt.AlignmentFlag.AlignCenter, "≠")
            if self._origin:  # The mark is there even when the field leaves no room for the words.
                top, height = (3, line.height() - 4) if self._overrides else (line.center().y(), 2)
                painter.fillRect(
                    field.left() - 4, top, 2, height, self.palette().link() if self._overrides else muted()
                )
            if not (self._unit or self._origin or self._note):
                return
            painter.setFont(small_font())
            painter.setPen(muted())
            line.setCoords(field.right() + 7, line.top(), self.width() - MARGIN - BUTTON + 4, line.bottom())
            words = "  ·  ".join(filter(None, (self._unit, self._origin)))
            fits = painter.fontMetrics().horizontalAdvance(words) <= line.width()
            self._draw_elided(painter, line, words if fits else self._unit or self._origin)
            if self._severity:
                box, size = self._note_box(self.width()), self._note_height - 2
                severity_icon(self._severity).paint(painter, box.left() - size - 4, box.top() + 1, size, size)
                painter.setPen(severity_colour(self._severity))
                painter.drawText(box, _WRAPPED, self._note)
            elif self._note:
                self._draw_elided(painter, self._note_box(self.width()), self._note)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.field.setFocus(Qt.FocusReason.TabFocusReason)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.field.setFocus()
        self.menu_requested.emit(event.globalPos())

    def _draw_elided(self, painter: QPainter, box: QRect, text: str) -> None:
        if text and box.width() > BUTTON:
            text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, box.width())
            painter.drawText(box, _LEFT_CENTRE, text)

    def _place_button(self, name: str, wanted: bool, left: int) -> None:
        if wanted and name not in self._buttons:
            button = self._buttons[name] = icon_button(name, _BUTTON_TIPS[name])
            button.setParent(self)
            button.setIconSize(QSize(14, 14))
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.clicked.connect(self.follow if name == "follow" else self.reset)
        if name in self._buttons:
            self._buttons[name].setAccessibleName(f"{name.capitalize()} {self.key.name}")
            self._buttons[name].setGeometry(left, (self._line_height - BUTTON) // 2 + 1, BUTTON, BUTTON)
            self._buttons[name].setVisible(wanted)

    def _write(self, text: str) -> None:
        self.is_typing = True
        self._commit(text)

    def _finish(self) -> None:
        self.is_typing = False
        self._workspace.end_run()

    def _commit(self, text: str) -> None:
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


class RowSource:
    """What one column of the sheet shows. This one shows a single object."""

    empty_text = "Nothing is set here."

    def __init__(self, obj: GameObject) -> None:
        self.obj = obj

    @property
    def identity(self) -> object:
        """It stays the same across edits, and changes when other objects are shown."""
        return self.obj.id

    def keys_of_others(self) -> Sequence[Key]:
        """The keys that the other objects in the form have a line for."""
        return ()

    def lists(self, entry: Key) -> bool:
        """Whether the outline may have this entry."""
        return True

    def key_for(self, entry: Key) -> Key | None:
        """The key to show at this entry of the outline, if there is one."""
        return entry

    def types(self, key: Key) -> tuple[type[Row], type[Field]]:
        return Row, field_type(key)

    def present(self, row: Row, key: Key) -> None:
        row.present(self.obj, key)
        row.differs = False

"""What every field has in common, and the plainest one: a line of text. The table uses the same fields."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QPalette
from PySide6.QtWidgets import QLineEdit, QWidget

from editor.errors import Refusal
from editor.mod.adjustments import is_derived
from editor.mod.model import GameObject
from editor.schema.formatting import as_written, require_readable, spell_value
from editor.schema.homes import Home
from editor.schema.keys import Key
from editor.ui.keyboard import LineEdit
from editor.ui.layouts import hbox
from editor.ui.style import muted

UNKNOWN_DEFAULT = "unknown"
_HISTORY_KEYS = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)


class LineInput(LineEdit):
    """A line edit that leaves undo to the window's one history. Its placeholder shows the default."""

    left = Signal()
    paused = Signal()  # Another window is in front. The user will come back to the same caret.
    stepped = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setMaxLength(1 << 20)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)

    def show_text(self, written: str, default: str) -> None:
        if written != self.text():
            self.setText(written)
            if not self.hasFocus():
                self.setCursorPosition(0)
        self.setPlaceholderText(default)
        show_as_default(self, not written)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and any(map(event.matches, _HISTORY_KEYS)):
            event.ignore()
            return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            size = 10 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
            self.stepped.emit(size if event.key() == Qt.Key.Key_Up else -size)
            return
        if event.text():
            show_as_default(self, False)
        super().keyPressEvent(event)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.left.emit()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() == Qt.FocusReason.ActiveWindowFocusReason:
            self.paused.emit()
        elif event.reason() != Qt.FocusReason.PopupFocusReason:
            self.left.emit()


def show_as_default(widget: QWidget, default: bool) -> None:
    """A default is grey and italic."""
    font = widget.font()
    if font.italic() != default:
        font.setItalic(default)
        widget.setFont(font)
        _tint(widget)


def _tint(widget: QWidget) -> None:
    palette, role = QPalette(), QPalette.ColorRole
    for text in (role.PlaceholderText,) if isinstance(widget, QLineEdit) else (role.WindowText, role.ButtonText):
        if widget.font().italic():
            palette.setColor(text, muted())
    widget.setPalette(palette)


def has_unknown_default(obj: GameObject, key: Key) -> bool:
    if key.home is Home.SOUND and key.default.startswith("="):
        return obj.default(key) is None  # [Defaults] lacks the key too.
    return key.default == "?" and not is_derived(obj.kind, key)


class Field(QWidget):
    """Shows one key of one object, and reports what the user makes of it. It writes nothing itself."""

    typed = Signal(str)  # Text that is ready to be written. Empty text asks for a reset.
    finished = Signal()  # What is typed next is another undo step.
    complained = Signal(str)  # Why the text is not being written. It is empty once the text is valid.
    follow_requested = Signal()  # The user wants to go to `followed`.
    lines = 1  # It is 2 if each input has a caption under it.
    input_rows = columns = 1
    waits = False  # Whether typed text is held back until the user has finished.

    obj: GameObject
    key: Key

    def __init__(self) -> None:
        super().__init__()
        self.written = ""
        self.inputs: list[QWidget] = []
        self.row = hbox(parent=self, margins=(0, 0, 0, 0), spacing=4)
        self._shown: object = None
        self._emitting = False

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            for widget in self.inputs:
                _tint(widget)

    def add_input(self, widget: QWidget, stretch: int = 1) -> None:
        self.inputs.append(widget)
        self.row.addWidget(widget, stretch)
        self.setFocusProxy(self.inputs[0])

    def present(self, obj: GameObject, key: Key) -> None:
        """Show a key of an object. Half-typed text stays, unless the value has changed elsewhere."""
        self.obj, self.key = obj, key
        self.written = obj.text(key) or ""
        default = spell_value(key, obj[key]) if not self.written else ""
        shown = (obj.id, key, self.written, default)
        if shown != self._shown:
            self._shown = shown
            self.name_inputs()
            if not self._emitting:
                self.fill()
            self.follow_value()

    @property
    def default(self) -> str:
        """What the game uses when nothing is written."""
        if has_unknown_default(self.obj, self.key):
            return UNKNOWN_DEFAULT
        return spell_value(self.key, self.obj.default(self.key) if self.written else self.obj[self.key])

    @property
    def followed(self) -> GameObject | None:
        """The object that following the reference goes to."""
        return self.obj.follow(self.key)

    def fit(self, width: int) -> None:
        """Set `input_rows`, if that depends on the field's width."""

    def name_inputs(self) -> None:
        self.inputs[0].setAccessibleName(self.key.name)
        self.inputs[0].setAccessibleDescription(self.key.help)

    def fill(self) -> None:
        """Show the value in the inputs."""
        raise NotImplementedError

    def follow_value(self) -> None:
        """Update whatever mirrors the value, even while the user is typing it."""

    def submit(self) -> None:
        """Submit any half-typed text. The text and the caret stay, since the user may go on typing."""

    def settle(self) -> None:
        """Finish editing: submit any half-typed text, and show the value that the mod holds."""
        self.submit()
        self.finished.emit()
        self.fill()

    def offer(self, typed: str) -> None:
        """Emit `typed` if the game would read the text as it is written, and otherwise emit `complained`."""
        text = as_written(self.key, typed)
        try:
            if text:
                require_readable(self.key, text)
        except Refusal as refusal:
            self.complained.emit(str(refusal))
            return
        self.complained.emit("")
        self._emitting = True
        try:
            self.typed.emit(text)
        finally:
            self._emitting = False

    def choose(self, text: str) -> None:
        """Submit a value that was chosen with a click, as an undo step of its own."""
        self.finished.emit()
        self.offer(text)
        self.finished.emit()
        self.fill()


class TextField(Field):
    def __init__(self) -> None:
        super().__init__()
        self.line = LineInput()
        self.add_input(self.line)
        self._held_back = False
        self.line.textEdited.connect(self._edited)
        self.line.left.connect(self.settle)
        self.line.paused.connect(self.submit)

    def fill(self) -> None:
        self._held_back = False
        self.line.show_text(self.written, self.default)

    def is_ready(self, text: str) -> bool:
        """Is this worth writing before the user has finished?"""
        return bool(text.strip())

    def completed(self, text: str) -> str:
        return text

    def submit(self) -> None:
        if self._held_back:
            self._held_back = False
            self.offer(self.completed(self.line.text()))

    def _edited(self, text: str) -> None:
        self._held_back = self.waits or not self.is_ready(text)
        if self._held_back:
            self.complained.emit("")
        else:
            self.offer(self.completed(text))

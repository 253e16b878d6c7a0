"""Two objects side by side: the bar that names them, and the buttons that copy a value from one to the other."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QToolButton, QWidget

from editor.compare.copying import copy_value
from editor.mod.counterparts import counterpart, differ
from editor.mod.model import GameObject
from editor.mod.strings import shown_title
from editor.schema.keys import Key
from editor.table.group import Group
from editor.ui.form.row import BUTTON, MARGIN, Row, RowSource
from editor.ui.form.sheet import Sheet
from editor.ui.icons import icon_button
from editor.ui.style import plain_label
from editor.ui.workspace import Workspace

_COPY_KEYS = {False: "Alt+Shift+Left", True: "Alt+Shift+Right"}


class SideSource(RowSource):
    """One of the two columns. The objects may be of different kinds."""

    empty_text = "The two have the same values."

    def __init__(self, obj: GameObject, other: GameObject, only_differences: bool) -> None:
        super().__init__(obj)
        self._other, self._only_differences = other, only_differences

    @property
    def identity(self) -> object:
        return self.obj.id, self._other.id

    def keys_of_others(self) -> Sequence[Key]:
        return Group([self.obj, self._other]).written_keys()

    def lists(self, entry: Key) -> bool:
        return not self._only_differences or differ(self.obj, self._other, entry)

    def key_for(self, entry: Key) -> Key | None:
        return counterpart(self.obj, entry)

    def present(self, row: Row, key: Key) -> None:
        row.present(self.obj, key)
        row.differs = differ(self.obj, self._other, key)


class PairBar(QWidget):
    """The bar above the sheet, with each name over its column. It also places the copy buttons in the sheet."""

    def __init__(self, workspace: Workspace, sheet: Sheet) -> None:
        super().__init__()
        self._workspace, self._sheet = workspace, sheet
        self.only_differences = QCheckBox("Only differences", self)
        self._names = (plain_label(), plain_label())
        for label in self._names:
            font = label.font()
            font.setBold(True)
            label.setFont(font)
            label.setParent(self)
        self._swap = _button("swap", "Swap the two objects", self)
        self._close = _button("close", "Stop comparing", self)
        self.setFixedHeight(BUTTON + 2)
        self._buttons: list[tuple[QToolButton, QToolButton]] = []
        self._keys: list[Key] = []  # Those that the buttons stand beside.

        self._swap.clicked.connect(self._swap_sides)
        self._close.clicked.connect(lambda: workspace.show_beside(None))
        sheet.arranged.connect(self._follow_sheet)
        for rightwards, keys in _COPY_KEYS.items():
            shortcut = QShortcut(QKeySequence(keys), sheet, context=Qt.ShortcutContext.WidgetWithChildrenShortcut)
            shortcut.activated.connect(partial(self._copy_focused, rightwards))

    def present(self, left: GameObject | None, right: GameObject) -> None:
        is_pair = left is not None and left.id != right.id
        self._names[0].setText(f"{left.name}  {shown_title(left)}" if left and is_pair else "Select another")
        self._names[1].setText(f"{right.name}  {shown_title(right)}")
        for widget in (self.only_differences, self._swap):
            widget.setEnabled(is_pair)

    def _copy(self, key: Key, rightwards: bool) -> None:
        workspace = self._workspace
        workspace.input_requested.emit()
        workspace.end_run()
        left, right = workspace.selected_object, workspace.beside and workspace.mod.get(workspace.beside)
        if left and right:
            source, target = (left, right) if rightwards else (right, left)
            label = f"{target.name}: copy {key.name} from {source.name}"
            workspace.apply(label, lambda _: copy_value(source, target, key, workspace.write_to))

    def _swap_sides(self) -> None:
        workspace, selection = self._workspace, self._workspace.selection
        workspace.select(workspace.beside)
        workspace.show_beside(selection)

    def _follow_sheet(self) -> None:
        sheet, edges = self._sheet, self._sheet.edges()
        edges = edges if sheet.beside_rows else edges._replace(gutter=self.width() // 2, beside=self.width() * 3 // 5)
        start = max(edges.fields, MARGIN + self.only_differences.sizeHint().width())
        lefts = (MARGIN, start, edges.gutter + BUTTON // 2, edges.beside + 5, self.width() - BUTTON, self.width())
        widgets = (self.only_differences, self._names[0], self._swap, self._names[1], self._close)
        for widget, (left, right) in zip(widgets, pairwise(lefts), strict=True):
            widget.setGeometry(left, 2, right - left, BUTTON)
        self._keys = [key for key in sheet.rows if key in sheet.beside_rows and sheet.rows[key].differs]
        while len(self._buttons) < len(self._keys):
            self._buttons.append((self._copy_button(rightwards=False), self._copy_button(rightwards=True)))
        for place, pair in enumerate(self._buttons):
            for rightwards, button in enumerate(pair):
                if place < len(self._keys):
                    key = self._keys[place]
                    target = (sheet.beside_rows if rightwards else sheet.rows)[key].field.obj.name
                    button.setAccessibleName(f"Copy {key.name} to {target}")
                    button.move(edges.gutter + rightwards * BUTTON, sheet.rows[key].y() + 3)
                    button.raise_()
                button.setVisible(place < len(self._keys))

    def _copy_button(self, *, rightwards: bool) -> QToolButton:
        tip = f"Copy the value to the {'right' if rightwards else 'left'} ({_COPY_KEYS[rightwards]})"
        button = _button("follow" if rightwards else "back", tip, self._sheet.viewport())
        button.setAutoRaise(False)
        button.setFixedSize(BUTTON - 2, BUTTON - 2)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.clicked.connect(partial(self._copy_at, len(self._buttons), rightwards))
        return button

    def _copy_at(self, place: int, rightwards: bool) -> None:
        self._copy(self._keys[place], rightwards)

    def _copy_focused(self, rightwards: bool) -> None:
        if (row := self._sheet.focused_row) and self._sheet.beside_rows:
            self._copy(row.key, rightwards)


def _button(icon: str, name: str, parent: QWidget) -> QToolButton:
    button = icon_button(icon, name)
    button.setParent(parent)
    button.setFixedSize(BUTTON, BUTTON)
    return button

"""The form of the selected object: a filter, the sheet of rows, and the details of the focused key."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QApplication, QInputDialog, QSplitter, QToolButton, QWidget

from editor.mod.model import GameObject
from editor.schema.keys import Key
from editor.schema.kinds import Kind
from editor.ui.form.details import Details
from editor.ui.form.inheritance import ParentLine
from editor.ui.form.outline import is_registry, outline
from editor.ui.form.row_menu import row_menu
from editor.ui.form.sheet import Sheet
from editor.ui.keyboard import LineEdit
from editor.ui.layouts import hbox, vbox
from editor.ui.timers import single_shot
from editor.ui.workspace import Workspace

_DETAILS_DELAY_MS = 120


class FormPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._kept: dict[Key, None] = {}  # A key that is reset keeps its row until another object is selected.
        self.key: Key | None = None
        self._kind: Kind | None = None
        self.filter = LineEdit()
        self.filter.setPlaceholderText("Filter keys…  (Ctrl+F)")
        self.filter.setAccessibleName("Filter keys")
        self.filter.setClearButtonEnabled(True)
        self._everything = QToolButton()
        self._everything.setCheckable(True)
        self._everything.setAccessibleName("Show all keys")
        self._everything.setToolTip("Show every key that the game reads for this object, set or not")
        self._add = QToolButton()
        self._add.setText("Add key…")
        self._add.setAccessibleName("Add key")
        self.parents = ParentLine(workspace)
        self.sheet, self.details = Sheet(workspace), Details(workspace)
        self._details_timer = single_shot(self, self._describe, _DETAILS_DELAY_MS)
        self._lay_out()

        self.filter.textChanged.connect(lambda: self._refresh(from_top=True))
        self.filter.returnPressed.connect(self.sheet.focus_first)
        self._everything.toggled.connect(lambda: self._refresh(from_top=True))
        self._add.clicked.connect(self._add_key)
        self.sheet.menu_requested.connect(self._show_menu)
        workspace.selected.connect(self._selected)
        workspace.input_requested.connect(self._submit)
        for signal in (workspace.changed, workspace.problems_changed, workspace.game_speed_changed):
            signal.connect(self._changed)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._focus_moved)

    def show_key(self, key: Key) -> None:
        self._kept[key] = None
        if key not in self.sheet.entries:
            self.filter.clear()
            self._refresh()
        if key in self.sheet.entries:
            self.sheet.focus_key(key)
            self._focus_moved()

    def settle(self) -> None:
        if row := self.sheet.focused_row:
            row.field.settle()

    def reset_key(self) -> None:
        if row := self.sheet.focused_row:
            row.reset()

    def follow_key(self) -> None:
        if row := self.sheet.focused_row:
            row.follow()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()
        self._describe()

    def _lay_out(self) -> None:
        top = hbox(self.filter, self._everything, self._add, margins=(8, 6, 8, 2), spacing=4)
        self.splitter = QSplitter(Qt.Orientation.Vertical)
        self.splitter.addWidget(self.sheet)
        self.splitter.addWidget(self.details)
        self.splitter.setStretchFactor(0, 1)
        self.splitter.setSizes([1000, self.fontMetrics().height() * 6 + 14])
        vbox(top, self.parents, self.splitter, parent=self, margins=(0, 0, 0, 0), spacing=0)

    def _selected(self) -> None:
        """The filter stays from one object to the next of its kind, so that a key can be compared down the list."""
        selection = self._workspace.selection
        kind = selection.kind if selection else None
        self._kept, self.key = {}, None
        if kind != self._kind or kind is Kind.SETTINGS:
            self._kind = kind
            self.filter.clear()
        self._refresh(from_top=True)
        self._describe()

    def _changed(self) -> None:
        """Refresh the rows at once, and the details after the keystroke has been painted."""
        self._refresh()
        self._details_timer.start()

    def _refresh(self, *, from_top: bool = False) -> None:
        if not self.isVisible():
            self.sheet.show_entries(None, [])
            return
        obj, text = self._workspace.selected_object, self.filter.text()
        if obj:
            self._kept = {_current(obj, key): None for key in self._kept}
            self.key = self.key and _current(obj, self.key)
        entries, more = outline(obj, text, everything=self._everything.isChecked(), kept=self._kept) if obj else ([], 0)
        row = self.sheet.focused_row
        if (
            obj
            and row
            and row.field.obj.id == obj.id
            and not from_top
            and row.key in self._kept
            and row.key not in entries
        ):
            entries = self.sheet.entries  # The filter matched the value before this edit.
        if obj is None:
            self.sheet.empty_text = "Choose an object from the list."
        elif is_registry(obj):
            self.sheet.empty_text = "New, Rename and Delete keep this list in order. The Text tab shows it as it is."
        else:
            self.sheet.empty_text = "No key matches the filter." if text else "Nothing is set here."
        self._everything.setText(f"{more} more" if more and not text else "All keys")
        self._add.setEnabled(obj is not None and not is_registry(obj))
        self.parents.present(obj)
        self.sheet.show_entries(obj, entries, from_top=from_top)

    def _describe(self) -> None:
        if self.isVisible():
            self.details.describe(self._workspace.selected_object, self.key)

    def _focus_moved(self) -> None:
        row = self.sheet.focused_row
        if row and row.key != self.key:
            self.key = row.key
            self._kept[row.key] = None
            self._describe()
            self._workspace.key_focused.emit(self._workspace.selection, row.key)

    def _submit(self) -> None:
        if row := self.sheet.focused_row:
            row.field.submit()

    def _add_key(self) -> None:
        obj = self._workspace.selected_object
        name, accepted = QInputDialog.getText(self, "Add key", "Name of the key:", text=self.filter.text().strip())
        if obj and accepted and (name := name.strip()):
            self.show_key(next((key for key in obj.keys if key.name.lower() == name.lower()), obj.key(name)))

    def _show_menu(self, place: QPoint) -> None:
        if row := self.sheet.focused_row:
            row_menu(self._workspace, row).popup(place)


def _current(obj: GameObject, key: Key) -> Key:
    """The key as the object has it at present. Keys change with the engine, and with the words that the mod adds."""
    return obj.keys.get(key.name, key.home) or obj.key(key.name)

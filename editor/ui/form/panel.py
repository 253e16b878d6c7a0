"""The form of the selected objects: a heading and a filter, the sheet of rows, and the details of the focused key."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QApplication, QInputDialog, QSplitter, QToolButton, QWidget

from editor.mod.model import GameObject
from editor.mod.records import ObjectId
from editor.schema.keys import Key
from editor.schema.kinds import Kind
from editor.ui.form.details import Details
from editor.ui.form.heading import Heading
from editor.ui.form.inheritance import ParentLine
from editor.ui.form.outline import Entry, is_registry, outline
from editor.ui.form.row import RowSource
from editor.ui.form.sheet import Sheet
from editor.ui.keyboard import FilterEdit
from editor.ui.layouts import hbox, vbox
from editor.ui.sound.buttons import PlayButton
from editor.ui.timers import single_shot
from editor.ui.workspace import Change, Workspace

if TYPE_CHECKING:
    from editor.ui.form.side_by_side import PairBar

_AFTER_TYPING_MS = 120


class FormPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._kept: dict[Key, None] = {}  # A key that is reset keeps its row until another object is selected.
        self.key: Key | None = None
        self._kind: Kind | None = None
        self.filter = FilterEdit("Filter keys", "Filter keys…")
        self.filter.setToolTip("Filter keys by name, value or help (Ctrl+F)")
        self.filter.setMinimumWidth(80)
        self._everything = QToolButton()
        self._everything.setCheckable(True)
        self._everything.setAccessibleName("Show all keys")
        self._everything.setToolTip("Show every key that the game reads for this object, set or not")
        self._add = QToolButton()
        self._add.setText("Add key…")
        self._add.setAccessibleName("Add key")
        self.heading = Heading(workspace)
        self.pair: PairBar | None = None
        self.parents = ParentLine(workspace)
        self.sheet, self.details = Sheet(workspace), Details(workspace)
        self._details_timer = single_shot(self, self._describe, _AFTER_TYPING_MS)
        self._weapon_timer = single_shot(self, self._announce_key, 0)
        self._rows_timer = single_shot(self, self._refresh, _AFTER_TYPING_MS)
        self._described: ObjectId | None = None  # The object that `key` belongs to.
        self._lay_out()

        self.filter.textChanged.connect(lambda: self._refresh(from_top=True))
        self.filter.returnPressed.connect(self.sheet.focus_first)
        self._everything.toggled.connect(lambda: self._refresh(from_top=True))
        self._add.clicked.connect(self._add_key)
        self.sheet.menu_requested.connect(self._show_menu)
        workspace.selected.connect(self._selected)
        workspace.input_requested.connect(self._submit)
        workspace.group_changed.connect(self._regrouped)
        workspace.run_ended.connect(self._catch_up)
        workspace.changed.connect(self._changed)
        workspace.problems_changed.connect(self._problems_changed)
        workspace.game_speed_changed.connect(self._refresh)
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
        top = hbox(
            (self.heading, 2),
            PlayButton(self._workspace),
            (self.filter, 1),
            self._everything,
            self._add,
            margins=(10, 3, 6, 0),
            spacing=4,
        )
        self.splitter = QSplitter(Qt.Orientation.Vertical)
        self.splitter.addWidget(self.sheet)
        self.splitter.addWidget(self.details)
        self.splitter.setSizes([8600, 1400])  # These are shares, so the details give way when a panel opens below.
        self._column = vbox(top, self.parents, self.splitter, parent=self, margins=(0, 0, 0, 0), spacing=0)

    def _selected(self) -> None:
        """The filter stays from one object to the next of its kind, so that a key can be compared down the list."""
        selection = self._workspace.selection
        kind = selection.kind if selection else None
        self._kept, self.key, self._described = {}, None, None
        if kind != self._kind or kind is Kind.SETTINGS:
            self._kind = kind
            self.filter.clear()
        self._refresh(from_top=True)
        self._describe()

    def _regrouped(self) -> None:
        self._described = None
        self._refresh()
        self._details_timer.start()

    def _changed(self, change: Change) -> None:
        """A keystroke refreshes its own row. The other rows and the details follow when the typing pauses."""
        row, selection = self.sheet.focused_row, self._workspace.selection
        if row and row.is_typing and change.sections and selection and self._workspace.mod.get(row.field.obj.id):
            self.sheet.show_typed(self._sources(), row)
            self._rows_timer.start()
            if Kind.WEAPON in row.key.targets:  # The preview turns to the new weapon, once it has seen the change.
                self._weapon_timer.start()
        else:
            self._refresh()
        self._details_timer.start()

    def _problems_changed(self) -> None:
        if not self._rows_timer.isActive() and not self._workspace.group:  # The rows of a group show no problems.
            self._refresh()
        self._details_timer.start()

    def _catch_up(self) -> None:
        if self._rows_timer.isActive():
            self._refresh()

    def _sources(self) -> list[RowSource]:
        """One for each column of the sheet."""
        workspace, obj = self._workspace, self._workspace.selected_object
        if obj is None:
            return []
        if others := [other for one in workspace.group if one != obj.id and (other := workspace.mod.get(one))]:
            from editor.ui.form.group_row import GroupSource

            return [GroupSource([obj, *others])]
        if (beside := self._beside) and beside.id != obj.id:
            from editor.ui.form.side_by_side import SideSource

            only_differences = self._pair_bar().only_differences.isChecked()
            return [SideSource(obj, beside, only_differences), SideSource(beside, obj, only_differences)]
        return [RowSource(obj)]

    @property
    def _beside(self) -> GameObject | None:
        """The object in the second column, or None while the form shows a group."""
        workspace = self._workspace
        return workspace.mod.get(workspace.beside) if workspace.beside and not workspace.group else None

    def _pair_bar(self) -> "PairBar":
        if self.pair is None:
            from editor.ui.form.side_by_side import PairBar

            self.pair = PairBar(self._workspace, self.sheet)
            self.pair.only_differences.toggled.connect(lambda: self._refresh(from_top=True))
            self._column.insertWidget(2, self.pair)
        return self.pair

    def _refresh(self, *, from_top: bool = False) -> None:
        self._rows_timer.stop()
        if not self.isVisible():
            self.sheet.show_entries((), [])
            return
        sources, obj, text = self._sources(), self._workspace.selected_object, self.filter.text()
        entries: list[Entry] = []
        more = 0
        if obj:
            self._kept = {_current(key, *(source.obj for source in sources)): None for key in self._kept}
            kept = [*sources[0].keys_of_others(), *self._kept]
            entries, more = outline(obj, text, kept, sources[0].lists, everything=self._everything.isChecked())
        row = self.sheet.focused_row
        entry = self.sheet.entry_of(row) if row and not from_top and self.sheet.is_showing(sources) else None
        if entry in self._kept and entry not in entries:
            entries = self.sheet.entries  # It matched the filter, or differed, before this edit.
        self.sheet.empty_text = self._empty_text(sources)
        self._everything.setText(f"{more} more" if more and not text else "All keys")
        self._add.setEnabled(obj is not None and not is_registry(obj))
        self.heading.present(obj)
        self.parents.present(None if self._workspace.group or len(sources) > 1 else obj)
        if beside := self._beside:
            self._pair_bar().present(obj, beside)
        if self.pair:
            self.pair.setVisible(beside is not None)
        self.sheet.show_entries(sources, entries, from_top=from_top)

    def _empty_text(self, sources: list[RowSource]) -> str:
        if not sources:
            return "Choose an object from the list."
        if is_registry(sources[0].obj):
            return "New, Rename and Delete keep this list in order. The Text tab shows it as it is."
        return "No key matches the filter." if self.filter.text() else sources[0].empty_text

    def _describe(self) -> None:
        if self.isVisible():
            workspace = self._workspace
            obj = (self._described and workspace.mod.get(self._described)) or workspace.selected_object
            self.key = _current(self.key, obj) if self.key and obj else None
            self.details.describe(obj, self.key)

    def _focus_moved(self) -> None:
        row = self.sheet.focused_row
        if row and (row.key, row.field.obj.id) != (self.key, self._described):
            self.key, self._described = row.key, row.field.obj.id
            self._kept[self.sheet.entry_of(row)] = None
            self._describe()
            self._announce_key()

    def _announce_key(self) -> None:
        if self.key and self._described == self._workspace.selection:
            self._workspace.key_focused.emit(self._described, self.key)

    def _submit(self) -> None:
        if row := self.sheet.focused_row:
            row.field.submit()

    def _add_key(self) -> None:
        obj = self._workspace.selected_object
        name, accepted = QInputDialog.getText(self, "Add key", "Name of the key:", text=self.filter.text().strip())
        if obj and accepted and (name := name.strip()):
            self.show_key(next((key for key in obj.keys if key.name.lower() == name.lower()), obj.key(name)))

    def _show_menu(self, place: QPoint) -> None:
        from editor.ui.form.row_menu import row_menu

        if row := self.sheet.focused_row:
            (row.menu() or row_menu(self._workspace, row)).popup(place)


def _current(key: Key, *objects: GameObject) -> Key:
    """The key as the objects have it at present. Keys change with the engine, and with the words that the mod adds."""
    return next(filter(None, (obj.keys.get(key.name, key.home) for obj in objects)), None) or objects[0].key(key.name)

"""The browser: the list of objects, under its filter and the choices of how to group and narrow it."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QItemSelectionModel, QObject, QSize, Qt
from PySide6.QtGui import QHideEvent, QShortcut, QShowEvent
from PySide6.QtWidgets import QComboBox, QWidget

from editor.checks.problem import Severity
from editor.mod.records import ObjectId
from editor.schema.kinds import Kind
from editor.ui import preferences
from editor.ui.browser.grouping import Group, Grouping, KindListing, Subset, by_file, by_kind, by_side, listings_of
from editor.ui.browser.painting import RowPainter, is_unsaved
from editor.ui.browser.search_texts import SearchTexts
from editor.ui.browser.view import ObjectView
from editor.ui.keyboard import FilterEdit
from editor.ui.layouts import hbox, vbox
from editor.ui.style import plain_label
from editor.ui.tasks import Background
from editor.ui.timers import single_shot
from editor.ui.workspace import Change, Workspace

if TYPE_CHECKING:
    from editor.ui.browser.sides import Sides

_PAUSE_IN_TYPING_MS = 100
_NOTHING = {
    Subset.ALL: "This mod has no objects.",
    Subset.BUILDABLE: "No house can build anything.",
    Subset.CHANGED: "No object has unsaved edits.",
    Subset.PROBLEMS: "No object has an error or a warning.",
}


class BrowserPanel(QWidget):
    """An edit repaints its own rows at once. Which rows there are is worked out when the typing pauses."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._listings: dict[Kind, KindListing] = {}
        self._groups: list[Group] = []  # Before the filter's text narrows them.
        self._sides: Sides | None = None
        self._marks: Mapping[ObjectId | None, Severity] = {}
        self._is_stale = True
        self._texts, self._background = SearchTexts(workspace), Background(self)
        self._pause = single_shot(self, self._refresh, _PAUSE_IN_TYPING_MS)
        self.filter = FilterEdit("Filter objects", "Filter objects…")
        self.grouping = _choice(Grouping, "Group the objects")
        self.grouping.setCurrentText(preferences.recall("list_grouping", ""))
        self.subset = _choice(Subset, "Which objects to list")
        self.nothing = plain_label(wrap=True)
        self.nothing.setMargin(6)
        self.nothing.hide()
        self.view = ObjectView(workspace)
        painter = RowPainter(workspace, self.view.tree, self.view)
        self.view.setItemDelegate(painter)
        choices = hbox(self.grouping, self.subset, spacing=4)
        vbox(self.filter, choices, self.nothing, self.view, parent=self, margins=(4, 4, 0, 0), spacing=4)

        self.grouping.currentTextChanged.connect(partial(preferences.remember, "list_grouping"))
        for box in (self.grouping, self.subset):
            box.currentTextChanged.connect(self._rearrange)
        self.filter.installEventFilter(self)
        self.filter.textChanged.connect(self._filter)
        self.filter.returnPressed.connect(self._enter_tree)
        down = QShortcut(Qt.Key.Key_Down, self.filter, context=Qt.ShortcutContext.WidgetShortcut)
        down.activated.connect(self._enter_tree)
        painter.cameos.loaded.connect(self.view.viewport().update)
        workspace.opened.connect(self._opened)
        workspace.changed.connect(self._changed)
        workspace.was_saved.connect(self._saved)
        workspace.selected.connect(self._follow_selection)
        workspace.group_changed.connect(self._follow_selection)
        workspace.problems_changed.connect(self._follow_problems)
        workspace.closed.connect(self._background.stop)

    @property
    def busy(self) -> bool:
        """Are the rows still to catch up with an edit?"""
        return self._pause.isActive() or self._background.busy

    def sizeHint(self) -> QSize:
        return QSize(250, 400)

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self._refresh()
            self.view.follow_selection()
            self.view.reveal()
            self.view.setFocus()

    def hideEvent(self, event: QHideEvent) -> None:
        if self._background.busy and not event.spontaneous():
            self._background.cancel()
            self._is_stale = True

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() is QEvent.Type.FocusIn:
            self._texts.read_ahead()
        return False

    def _rearrange(self) -> None:
        self._is_stale = True
        self._refresh()
        self.view.scrollToTop()
        self.view.reveal()

    @property
    def _needs_sides(self) -> bool:
        return self.grouping.currentText() == Grouping.SIDE or self.subset.currentText() == Subset.BUILDABLE

    def _opened(self) -> None:
        self._sides, self._groups, self._is_stale = None, [], True
        self.view.forget_rows()
        self.filter.clear()
        self.subset.setCurrentText(Subset.ALL)
        self._refresh()
        if self.isVisible():
            self.view.setFocus()

    def _changed(self, change: Change) -> None:
        is_plain = (self.grouping.currentText(), self.subset.currentText()) == (Grouping.KIND, Subset.ALL)
        if change.structure or self._wanted or not is_plain:
            self._refresh_soon()
        if change.sections is None:
            self._refresh()
            self.view.viewport().update()
        elif self.isVisible():
            self._repaint_rows(change.sections)

    def _saved(self) -> None:
        self.view.viewport().update()
        if self.subset.currentText() == Subset.CHANGED:
            self._refresh_soon()

    def _follow_problems(self) -> None:
        by_rank = sorted(self._workspace.problems, key=lambda problem: -problem.severity.rank)
        marks = {problem.object: problem.severity for problem in by_rank if problem.severity is not Severity.NOTE}
        if marks != self._marks:
            self._marks = marks
            self.view.viewport().update()
            if self.subset.currentText() == Subset.PROBLEMS:
                self._refresh_soon()

    def _follow_selection(self) -> None:
        if self.isVisible():
            selection = self._workspace.selection
            if self._is_stale and selection and selection.name not in self._listings[selection.kind].names:
                self._refresh()
            self.view.follow_selection()

    def _repaint_rows(self, sections: frozenset[str]) -> None:
        """Repaint the rows whose title, cameo or mark may come from these sections."""
        mod = self._workspace.mod
        for index, object_id in self.view.rows_in_view():
            obj = mod.get(object_id)
            if not obj or not sections.isdisjoint(
                (obj.record.section, obj.record.image, *mod.layers[0].ancestors(obj.name))
            ):
                self.view.update(index)

    def _refresh_soon(self) -> None:
        self._is_stale = True
        self._background.cancel()
        if self.isVisible():
            self._pause.start()

    def _refresh(self) -> None:
        self._pause.stop()
        if self._is_stale and self.isVisible():
            self._is_stale = False
            self._listings = listings_of(self._workspace.mod, self._listings)
            self._background.cancel()
            if self._needs_sides:
                from editor.ui.browser.sides import sides_of

                self._background.run(partial(sides_of, self._workspace.mod), self._take_sides)
            self._regroup()

    def _take_sides(self, sides: "Sides") -> None:
        is_first, self._sides = self._sides is None, sides
        self._regroup()
        if is_first:
            self.view.reveal()

    def _regroup(self) -> None:
        objects = {kind: self._in_subset(listing.objects) for kind, listing in self._listings.items()}
        if self.grouping.currentText() == Grouping.FILE:
            self._groups = by_file(objects, self._workspace.mod)
        elif self.grouping.currentText() == Grouping.SIDE and self._sides:
            self._groups = by_side(objects, self._sides.objects)
        else:
            self._groups = by_kind(objects)
        self._show_matches()

    def _in_subset(self, objects: Sequence[ObjectId]) -> Sequence[ObjectId]:
        workspace = self._workspace
        match self.subset.currentText():
            case Subset.BUILDABLE:
                return [one for one in objects if self._sides and one in self._sides.buildable]
            case Subset.CHANGED:
                found = map(workspace.mod.get, objects if workspace.unsaved_sections else ())
                return [obj.id for obj in found if obj and is_unsaved(workspace, obj)]
            case Subset.PROBLEMS:
                return [one for one in objects if one in self._marks]
        return objects

    def _filter(self) -> None:
        self._refresh()
        self._show_matches()
        if self._wanted:
            self.view.scrollToTop()
        else:
            self.view.reveal()

    @property
    def _wanted(self) -> str:
        return self.filter.text().strip().lower()

    def _show_matches(self) -> None:
        wanted, subset, groups = self._wanted, Subset(self.subset.currentText()), []
        for group in self._groups:
            if wanted in group.title.lower():
                groups.append(group)
            elif matches := [one for one in group.objects if wanted in self._texts.of(one)]:
                groups.append(group._replace(objects=matches))
        self.view.show_groups(groups, all_open=bool(wanted) or subset in (Subset.CHANGED, Subset.PROBLEMS))
        among = "" if subset is Subset.ALL else f' among "{subset}"'
        self.nothing.setText(f"Nothing{among} matches the filter." if self._groups else _NOTHING[subset])
        self.nothing.setVisible(not groups and not (self._needs_sides and self._sides is None))

    def _enter_tree(self) -> None:
        """Select the object whose ID was typed, or else the first match."""
        wanted, tree = self._wanted, self.view.tree
        matches = [one for group in tree.groups for one in group.objects] if wanted else []
        for best in [one for one in matches if one.name.lower() == wanted][:1] or matches[:1]:
            index = tree.indexes_of([best])[best]
            self.view.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self.view.setFocus()


def _choice(choices: type[StrEnum], name: str) -> QComboBox:
    box = QComboBox()
    box.setAccessibleName(name)
    box.setToolTip(name)
    box.setMinimumWidth(60)
    box.addItems(list(choices))
    return box

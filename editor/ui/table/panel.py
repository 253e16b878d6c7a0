"""The Table view: which objects and columns to show, and three pages that show them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QHideEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import (
    QComboBox,
    QFileDialog,
    QHBoxLayout,
    QPushButton,
    QSizePolicy,
    QStackedWidget,
    QWidget,
)

from editor.errors import Refusal
from editor.mod.model import GameObject, Mod
from editor.mod.records import ObjectId
from editor.schema.kinds import TECHNOS, Kind
from editor.table.columns import ARMED, ROW_SETS, Column
from editor.table.figures import ITS_OWN_PICK, Basis
from editor.table.filters import filtered
from editor.table.sheet import Sheet, has_owners
from editor.table.spreadsheet import as_csv, grid_of
from editor.ui import preferences
from editor.ui.combo_boxes import set_choices
from editor.ui.keyboard import FilterEdit
from editor.ui.layouts import vbox
from editor.ui.messages import tell
from editor.ui.style import plain_label, plain_tip
from editor.ui.tab_bar import TabBar
from editor.ui.table.column_chooser import ColumnChooser
from editor.ui.table.controls import OwnerBox, add_labelled
from editor.ui.table.grid import decimal_mark
from editor.ui.table.matchups import MatchupPage
from editor.ui.table.page import Page
from editor.ui.table.values import ValuesPage
from editor.ui.tasks import wait_for
from editor.ui.unit_box import UnitBox, stored_unit
from editor.ui.workspace import Workspace

_VALUES, _MATCHUPS, _PLOT = range(3)


def _scatter_page(workspace: Workspace) -> Page:
    from editor.ui.table.scatter import ScatterPage  # It imports pyqtgraph, which is slow.

    return ScatterPage(workspace)


def _target_in(mod: Mod, wanted: ObjectId | None) -> GameObject | None:
    """The wanted target, or else the first tank, or else any unit."""
    if target := wanted and mod.get(wanted):
        return target
    tanks = (unit for unit in mod.objects(Kind.VEHICLE) if unit["Armor"] == "heavy" and unit["Turret"])
    return next(tanks, None) or next((unit for kind in TECHNOS for unit in mod.objects(kind) if unit.has_section), None)


class TablePanel(QWidget):
    sheet: Sheet
    page: Page  # The one in view.

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._pages: dict[int, Page] = {}
        self._is_stale = True
        self.rows: list[ObjectId] = []
        self.columns: list[Column] = []
        self.tabs, self._stack = TabBar("Page", "Va&lues", "&Matchups", "&Plot"), QStackedWidget()
        self.row_set, self.owner = QComboBox(), OwnerBox()
        self.filter = FilterEdit("Filter", "Filter, such as: tank Cost > 800 Armor = heavy")
        self.slot, self.target = QComboBox(), UnitBox(28)
        self.choose_columns, self.export = QPushButton("&Columns…"), QPushButton("Export C&SV…")
        self.count, self.status = plain_label(), plain_label()
        self.row_set.setMaxVisibleItems(len(ROW_SETS))
        self.row_set.addItems(list(ROW_SETS))
        self.row_set.setCurrentText(preferences.recall("table_rows", ""))
        self._arrange()
        self._connect()

    def showEvent(self, event: QShowEvent) -> None:
        if self._is_stale:
            self._follow_mod()
        if self.page.grid:
            self.page.grid.go_to_selection()

    def hideEvent(self, event: QHideEvent) -> None:
        self._finish_editing()

    def _arrange(self) -> None:
        top, middle = QHBoxLayout(), QHBoxLayout()
        add_labelled(top, "&Rows:", self.row_set)
        for widget in (self.owner, self.filter, self.choose_columns, self.export):
            top.addWidget(widget, widget is self.filter)
        middle.addWidget(self.tabs)
        middle.addSpacing(12)
        middle.addWidget(self.count)
        middle.addSpacing(12)
        middle.addWidget(self.status, 1)
        self._slot_label = add_labelled(middle, "&Weapon:", self.slot)
        self._target_label = add_labelled(middle, "To &kill:", self.target)
        self.status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        vbox(top, middle, (self._stack, 1), parent=self, spacing=4)

    def _connect(self) -> None:
        workspace = self._workspace
        workspace.opened.connect(self._opened)
        workspace.changed.connect(self._follow_mod)
        workspace.game_speed_changed.connect(self._follow_mod)
        workspace.noticed.connect(self._say)
        self.row_set.activated.connect(self._choose_rows)
        self.tabs.currentChanged.connect(self._show_rows)
        self.filter.textChanged.connect(self._show_rows)
        self.filter.returnPressed.connect(self._show_rows)
        self.owner.activated.connect(self._show_rows)
        self.slot.activated.connect(self._choose_basis)
        self.target.activated.connect(self._choose_basis)
        self.choose_columns.clicked.connect(self._choose_columns)
        self.export.clicked.connect(self._export)
        QShortcut(QKeySequence.StandardKey.Find, self, self.filter.setFocus)

    def _opened(self) -> None:
        with QSignalBlocker(self.filter):
            self.filter.clear()
        self._read_mod()  # A hidden panel must release the previous mod too.
        for index in self._pages.keys() - {self.tabs.currentIndex()}:
            self._pages.pop(index).deleteLater()

    def _follow_mod(self) -> None:
        self._is_stale = not self.isVisible()
        if not self._is_stale:
            self._read_mod()

    def _read_mod(self) -> None:
        """Rows stay where they are through edits, unless objects come or go."""
        old, workspace = self.sheet if self._pages else None, self._workspace
        is_same_mod = old is not None and old.mod.archives is workspace.mod.archives
        self.owner.follow(workspace.mod)
        set_choices(self.slot, [ITS_OWN_PICK, *workspace.mod.profile.weapon_slots])
        stored = preferences.recall_for(workspace.mod.folder, "table_target", [])
        self.target.follow(
            workspace.mod, _target_in(workspace.mod, self.target.chosen if is_same_mod else stored_unit(stored))
        )
        basis = Basis(workspace.frames_per_second, self.slot.currentText(), self.target.chosen)
        self.sheet = Sheet(workspace.mod, ROW_SETS[self.row_set.currentText()], basis)
        if old and is_same_mod and old.kinds == self.sheet.kinds and old.objects.keys() == self.sheet.objects.keys():
            self.page.follow(self.sheet)
            self._say("")
        elif old and old.mod.folder == workspace.mod.folder and self.page.grid:
            with self.page.grid.resuming_edit():
                self._show_rows()
        else:
            self._show_rows()

    def _show_rows(self) -> None:
        self._finish_editing()
        sheet = self.sheet
        self._enable_controls()
        titles = preferences.recall("table_columns", {}).get(self.row_set.currentText()) or sheet.starting_titles
        self.columns = [column for title in titles if (column := sheet.column(str(title)))]
        rows = list(sheet.objects)
        rows = sheet.owned_by(rows, self.owner.house) if self.owner.house else rows
        try:
            self.rows = filtered(sheet, rows, self.filter.text(), self.columns)
            self._say("")
        except Refusal as refusal:
            self.rows = []  # A filter that is not understood must not let an edit reach every row.
            self._say(str(refusal))
        self.page = self._chosen_page()
        self.page.show_rows(sheet, self.rows, self.columns)
        self._stack.setCurrentWidget(self.page)
        self.setFocusProxy(self.page.grid or self.filter)
        shown = self.page.grid.cells.rows if self.page.grid else self.rows
        self.count.setText(f"{len(shown):,} of {len(sheet.objects):,} rows")

    def _chosen_page(self) -> Page:
        """The page of the current tab, which is built when it is first shown."""
        index = self.tabs.currentIndex()
        if index not in self._pages:
            makers: tuple[Callable[[Workspace], Page], ...] = (
                ValuesPage,
                partial(MatchupPage, self.filter),
                _scatter_page,
            )
            page = self._pages[index] = makers[index](self._workspace)
            self._stack.addWidget(page)
            if page.grid:
                page.grid.said.connect(self._say)
        return self._pages[index]

    def _enable_controls(self) -> None:
        kinds = self.sheet.kinds
        is_armed = ARMED.issuperset(kinds)
        if not is_armed and self.tabs.currentIndex() == _MATCHUPS:
            self.tabs.setCurrentIndex(_VALUES)
        self.tabs.setTabEnabled(_MATCHUPS, is_armed)
        self.owner.setEnabled(has_owners(kinds))
        self.export.setEnabled(self.tabs.currentIndex() != _PLOT)
        self.choose_columns.setEnabled(self.tabs.currentIndex() == _VALUES)
        for widget in (self.slot, self._slot_label):
            widget.setVisible(is_armed and Kind.WEAPON not in kinds)
        for widget in (self.target, self._target_label):
            widget.setVisible(is_armed and self.tabs.currentIndex() != _MATCHUPS)

    def _finish_editing(self) -> None:
        for page in self._pages.values():
            if page.grid:
                page.grid.finish_editing()

    def _say(self, text: str) -> None:
        self.status.setText(text)
        self.status.setToolTip(plain_tip(text))

    def _choose_rows(self) -> None:
        self._finish_editing()
        preferences.remember("table_rows", self.row_set.currentText())
        self._follow_mod()

    def _choose_basis(self) -> None:
        preferences.remember_for(self._workspace.mod.folder, "table_target", self.target.chosen or [])
        self._follow_mod()
        self._show_rows()

    def _choose_columns(self) -> None:
        shown = [column.title for column in self.columns]
        chooser = ColumnChooser(self.sheet.columns, shown, self.sheet.starting_titles, self)
        if chooser.exec():
            chosen = {self.row_set.currentText(): chooser.titles}
            preferences.remember("table_columns", preferences.recall("table_columns", {}) | chosen)
            self._show_rows()
        chooser.deleteLater()

    def _export(self) -> None:
        grid = self.page.grid
        assert grid
        suggested = Path(preferences.recall("export_folder", str(Path.home()))) / f"{self.row_set.currentText()}.csv"
        name, _ = QFileDialog.getSaveFileName(self, "Export CSV", str(suggested), "CSV files (*.csv)")
        if not name:
            return
        cells, mark = grid.cells, decimal_mark()
        work = partial(grid_of, cells.sheet, cells.rows, cells.columns, mark, headed=True)
        if (texts := wait_for(self, "Working out the cells…", work)) is None:
            return
        try:
            Path(name).write_bytes(as_csv(texts, mark))
        except OSError as error:
            tell(self, f"{name} could not be written: {error.strerror}. Is it open in a spreadsheet?")
            return
        preferences.remember("export_folder", str(Path(name).parent))
        self._say(f"Exported {len(cells.rows):,} rows to {name}.")

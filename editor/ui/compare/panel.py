"""The Compare view. The other mod is read and compared off the UI thread, and again after each edit."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QModelIndex
from PySide6.QtGui import QHideEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import (
    QApplication,
    QHBoxLayout,
    QHeaderView,
    QProgressBar,
    QPushButton,
    QTableView,
    QWidget,
)

from editor.cancellation import Checkpoint
from editor.compare.changes import differences
from editor.compare.difference import Difference, ValueChange
from editor.compare.renames import with_renames
from editor.compare.reports import as_markdown, summary
from editor.compare.revert import take_back
from editor.compare.sources import lacks
from editor.errors import Refusal
from editor.mod.editing import hidden_by
from editor.mod.model import Mod
from editor.schema.homes import Home
from editor.ui.compare.listing import (
    ACTION,
    BRING_OVER,
    HERE,
    NAME,
    TAKE_ALL_BACK,
    THERE,
    DifferenceModel,
    Entry,
    narrowed,
)
from editor.ui.compare.source_button import SAVED, SourceButton
from editor.ui.empty_note import EmptyNote
from editor.ui.item_views import make_list_of_rows, selected_rows
from editor.ui.keyboard import FilterEdit
from editor.ui.layouts import hbox, vbox
from editor.ui.messages import tell
from editor.ui.style import plain_label
from editor.ui.table.controls import add_labelled
from editor.ui.tasks import Background
from editor.ui.timers import single_shot
from editor.ui.workspace import Workspace
from editor.wording import counted

PROGRESS_AFTER_MS = 400
MOST_TAKEN_AT_ONCE = 100  # More would hold up the window, and are worked out in the background.


class _Result(NamedTuple):
    other: Mod | None
    found: list[Difference]
    remark: str = ""


class ComparePanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._result = _Result(None, [])
        self._shown: list[Difference] = []
        self._is_stale = True
        self.background = Background(self)
        self.against = SourceButton(workspace)
        self.filter = FilterEdit("Filter", "Filter: an ID, a kind, a key, or the word added, removed or changed")
        self.copy = _button("Copy as &Markdown", "The list as it is filtered, for release notes")
        self.take = _button("Ta&ke back", "Give the selected keys the other mod's values")
        self.bring = _button("&Bring over…", "Copy the whole object, with the children that this mod lacks")
        self.listing, self.view = DifferenceModel(), QTableView()
        self.status, self.progress = plain_label(wrap=True), QProgressBar(self)
        self._slow = single_shot(self, self.progress.show)
        self.setFocusProxy(self.view)
        self._arrange()
        self._connect()

    def showEvent(self, event: QShowEvent) -> None:
        if self._is_stale:
            self._compare()

    def hideEvent(self, event: QHideEvent) -> None:
        self._is_stale = self._is_stale or self.background.busy
        self.background.cancel()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.PaletteChange:
            self.listing.follow_palette()

    def _arrange(self) -> None:
        view, header = self.view, self.view.horizontalHeader()
        self.listing.setParent(self)
        view.setModel(self.listing)
        self._note = EmptyNote(view)
        make_list_of_rows(view, "Differences", padding=8)
        header.resizeSection(NAME, 56 * self.fontMetrics().averageCharWidth())
        header.resizeSection(ACTION, self.fontMetrics().horizontalAdvance(TAKE_ALL_BACK) + 24)
        for column in (THERE, HERE):
            header.setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)
        self.progress.setRange(0, 0)
        self.progress.setFixedWidth(120)
        self.progress.hide()
        top, bottom = QHBoxLayout(), hbox((self.status, 1), self.progress, self.take, self.bring)
        add_labelled(top, "Compare &with:", self.against)
        top.addWidget(self.filter, 1)
        top.addWidget(self.copy)
        vbox(top, (view, 1), bottom, parent=self)
        self._enable()

    def _connect(self) -> None:
        workspace = self._workspace
        workspace.opened.connect(lambda: self.against.choose(SAVED))
        workspace.changed.connect(self._compare)
        workspace.was_saved.connect(self._compare)
        workspace.closed.connect(self.background.stop)
        self.against.chosen.connect(self._start_anew)
        self.filter.textChanged.connect(self._list)
        self.copy.clicked.connect(self._copy)
        self.take.clicked.connect(lambda: self._take_back(self._selected))
        self.bring.clicked.connect(lambda: self._bring_over(self._selected[0]))
        self.view.clicked.connect(self._clicked)
        self.view.activated.connect(self._open)
        self.view.selectionModel().selectionChanged.connect(self._enable)
        QShortcut(QKeySequence.StandardKey.Find, self, self.filter.setFocus)

    def _start_anew(self) -> None:
        self._deliver(_Result(None, [], "Comparing…"))
        self._compare()

    def _compare(self) -> None:
        self._is_stale = not self.isVisible()
        self.background.cancel()
        if not self._is_stale:
            saved = self._workspace.saved
            self._slow.start(PROGRESS_AFTER_MS)
            job = partial(_compared, self.against.source.read or (lambda: saved), self._workspace.mod)
            self.background.run(job, self._deliver)

    def _deliver(self, result: _Result) -> None:
        """Show a result, and keep the scroll position and the current row."""
        self._end_progress()
        self._result = result
        row, scrolled = self.view.currentIndex().row(), self.view.verticalScrollBar().value()
        self._list()
        self.view.setCurrentIndex(self.listing.index(min(row, len(self.listing.items) - 1), NAME))
        self.view.verticalScrollBar().setValue(scrolled)

    def _list(self) -> None:
        other, found, remark = self._result
        self._shown = narrowed(found, self.filter.text())
        self.listing.show(self._shown, self.against.source.title)
        counts = "Nothing matches the filter" if found and not self._shown else summary(self._shown)
        if not found and self.against.source.read is None:
            remark = "For what you have saved already, compare with a backup or with the stock game."
        self.status.setText(f"{counts}. {remark}".strip() if other else remark)
        self._note.setText(self.status.text())
        self._enable()

    @property
    def _selected(self) -> list[Entry]:
        return [self.listing.items[row] for row in selected_rows(self.view)]

    def _enable(self) -> None:
        selected = self._selected
        self.copy.setEnabled(bool(self._shown))
        self.take.setEnabled(any(entry.takeable for entry in selected))
        self.bring.setEnabled(len(selected) == 1 and selected[0].can_be_brought)

    def _clicked(self, index: QModelIndex) -> None:
        entry = self.listing.items[index.row()]
        if index.column() == ACTION and entry.action == BRING_OVER:
            self._bring_over(entry)
        elif index.column() == ACTION:
            self._take_back([entry])

    def _open(self, index: QModelIndex) -> None:
        difference, change = entry = self.listing.items[index.row()]
        if index.column() != ACTION and (obj := self._workspace.mod.get(entry.object)):
            key = change.key if change and not change.note else None
            if key and difference.is_borrowed_art:
                key = obj.keys.get(key.name, Home.IMAGE)
            self._workspace.go_to(obj.id, key)

    def _take_back(self, entries: list[Entry]) -> None:
        changes = list(dict.fromkeys(change for entry in entries for change in entry.takeable))
        job = partial(_taken_back, self._workspace.mod, changes, self._workspace.write_to)
        if len(changes) > MOST_TAKEN_AT_ONCE:
            self.status.setText(f"Taking back {len(changes):,} values…")
            self._slow.start(PROGRESS_AFTER_MS)
            self.background.run(lambda checkpoint: job(), partial(self._commit, changes))
        elif changes:
            self._commit(changes, job())

    def _commit(self, changes: list[ValueChange], taken: Mod | Refusal) -> None:
        workspace, first = self._workspace, changes[0]
        self._end_progress()
        if isinstance(taken, Refusal):
            self.status.setText(f"Nothing was changed. {taken}")
            return
        what = counted(len(changes), "value") if changes[1:] else f"{first.key.name} of {first.reader.name}"
        workspace.commit(f"Take back {what}", taken)
        if (obj := workspace.mod.get(first.reader)) and (reason := hidden_by(obj, first.key, workspace.write_to)):
            tell(self, f"The game will not see this edit: {reason}")

    def _end_progress(self) -> None:
        self._slow.stop()
        self.progress.hide()

    def _bring_over(self, entry: Entry) -> None:
        from editor.ui.operations.import_dialog import import_object

        assert self._result.other
        import_object(self._workspace, self, self._result.other, entry.object)

    def _copy(self) -> None:
        QApplication.clipboard().setText(as_markdown(self._shown))
        self.status.setText(f"Copied as Markdown: {summary(self._shown)}.")


def _button(caption: str, tip: str) -> QPushButton:
    button = QPushButton(caption)
    button.setToolTip(tip)
    return button


def _taken_back(mod: Mod, changes: list[ValueChange], file: str | None) -> Mod | Refusal:
    try:
        return take_back(mod, changes, file)
    except Refusal as refusal:
        return refusal


def _compared(read: Callable[[], Mod], mod: Mod, checkpoint: Checkpoint) -> _Result:
    try:
        other = read()
    except Refusal as refusal:
        return _Result(None, [], str(refusal))
    found = with_renames(other, mod, differences(other, mod, checkpoint))
    for art, name in ((True, "art"), (False, "rules")):
        if lacks(other, art=art) and not lacks(mod, art=art):
            kept = [difference for difference in found if difference.in_art != art]
            return _Result(other, kept, f"The other mod has no {name} file, so that part is not compared.")
    return _Result(other, found)

"""The Changes panel: the unsaved edits, each of which can be visited or reverted."""

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QPushButton, QStackedWidget, QWidget

from editor.mod.lookup import key_in
from editor.mod.model import Mod
from editor.storage.unsaved_diff import Hunk, hunks_between, reverted
from editor.ui.actions import add_local_command
from editor.ui.changes.diff_view import DiffView
from editor.ui.layouts import hbox, vbox
from editor.ui.style import plain_label
from editor.ui.timers import single_shot
from editor.ui.workspace import Workspace

PAUSE_MS = 250  # The diff waits for a pause in the typing.


class ChangesPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._shown: tuple[Mod, Mod] | None = None
        self.view = DiffView("Unsaved edits", "Saved")
        self._revert = QPushButton("Revert")
        self._revert.setToolTip("Take back the selected edits (Del)")
        self._revert_all = QPushButton("Revert all")
        self._revert_all.setToolTip("Go back to the saved files. Undo brings the edits back.")
        self._nothing = plain_label("No unsaved edits.")
        self._nothing.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.view)
        self._pages.addWidget(self._nothing)
        buttons = vbox(self._revert, self._revert_all)
        buttons.addStretch()
        hbox((self._pages, 1), buttons, parent=self, margins=(0, 0, 4, 0))
        self.setFocusProxy(self.view)

        add_local_command(self.view, "Revert", self._revert_chosen, "Del")
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self._timer = single_shot(self, self._refresh)
        self._revert.clicked.connect(self._revert_chosen)
        self._revert_all.clicked.connect(self._revert_everything)
        self.view.clicked.connect(self._visit)
        self.view.activated.connect(self._visit)
        self.view.selectionModel().selectionChanged.connect(self._enable)
        for signal in (workspace.opened, workspace.changed, workspace.was_saved):
            signal.connect(self._schedule)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()
        super().showEvent(event)

    def _schedule(self) -> None:
        if self.isVisible():
            self._timer.start(PAUSE_MS)
        else:
            self._shown = None

    def _refresh(self) -> None:
        saved, mod = self._workspace.saved, self._workspace.mod
        if self._shown == (saved, mod):
            return
        self._shown = (saved, mod)
        chosen, current = set(map(_place, self.view.chosen)), self.view.currentIndex().row()
        scrolled = self.view.verticalScrollBar().value()
        hunks = hunks_between(saved, mod)
        self.view.diff.show(hunks, mod)
        self._pages.setCurrentWidget(self.view if hunks else self._nothing)
        self.view.verticalScrollBar().setValue(scrolled)
        if chosen and hunks:
            row = next((row for row, hunk in enumerate(hunks) if _place(hunk) in chosen), min(current, len(hunks) - 1))
            self.view.setCurrentIndex(self.view.diff.index(row, 0))
        self._enable()

    def _enable(self) -> None:
        self._revert.setEnabled(self.view.selectionModel().hasSelection())
        self._revert_all.setEnabled(bool(self.view.diff.items))

    def _revert_chosen(self) -> None:
        workspace, chosen = self._workspace, self.view.chosen
        workspace.input_requested.emit()
        if self._shown != (workspace.saved, workspace.mod):  # The list has not been refreshed yet.
            places = set(map(_place, chosen))
            chosen = [hunk for hunk in hunks_between(workspace.saved, workspace.mod) if _place(hunk) in places]
        if chosen:
            first = " ".join(filter(None, (chosen[0].section or chosen[0].file, chosen[0].key)))
            label = f"Revert {first}" if len(chosen) == 1 else f"Revert {len(chosen)} edits"
            workspace.apply(label, lambda mod: reverted(workspace.saved, mod, chosen))
        self._refresh()

    def _revert_everything(self) -> None:
        self._workspace.input_requested.emit()
        self._workspace.commit("Revert all edits", self._workspace.saved)
        self._refresh()

    def _visit(self, index: QModelIndex) -> None:
        """Show a changed key in the form, and anything else, such as a comment or a list, in the text view."""
        workspace, hunk = self._workspace, self.view.diff.items[index.row()]
        if len(self.view.chosen) > 1 or hunk.file not in workspace.mod.files:
            return
        is_object = hunk.section and hunk.section not in workspace.mod.profile.list_sections
        in_form = is_object and (hunk.key or (hunk.whole and hunk.new))
        if in_form and (found := key_in(workspace.mod, hunk.file, hunk.section or "", hunk.key or "")):
            workspace.go_to(found[0].id, found[1] if hunk.key else None)
        else:
            workspace.line_requested.emit(hunk.file, hunk.line)
        self.view.setFocus()  # So that Del reverts this edit, and does not clear a field.


def _place(hunk: Hunk) -> tuple[object, ...]:
    return hunk.file, hunk.section, hunk.key, hunk.old, hunk.key or hunk.new

"""Commits an operation, after offering to mend the maps in the mod's folders that it would break."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QCoreApplication, QEventLoop, Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QListWidget, QListWidgetItem, QWidget

from editor.errors import Refusal
from editor.mod.model import Mod
from editor.operations.other_maps import BrokenMap, broken_maps, with_mended_maps
from editor.operations.outcome import Outcome
from editor.storage.other_files import with_other_files
from editor.ui.layouts import vbox
from editor.ui.messages import tell
from editor.ui.style import plain_label
from editor.ui.tasks import wait_for, wait_for_job
from editor.ui.workspace import Workspace
from editor.wording import counted


def commit_with_maps(workspace: Workspace, parent: QWidget, outcome: Outcome) -> bool:
    """Make one undo step of an outcome of the current mod and of the mended maps. False if nothing was done."""
    before = workspace.mod
    maps = wait_for_job(parent, "Looking through the mod's maps…", partial(broken_maps, before, outcome))
    if maps:
        dialog = OtherMapsDialog(parent, outcome.label, maps)
        maps = dialog.ticked if dialog.exec() else None
        dialog.deleteLater()
    if maps is None:
        return False
    try:
        _require_unchanged(workspace, before)
        mended = _mended(workspace, parent, outcome.mod, maps) if maps else outcome.mod
        if mended is None:
            return False
        workspace.commit(outcome.label, mended)
    except Refusal as refusal:
        tell(parent, str(refusal))
        return False
    return True


def _require_unchanged(workspace: Workspace, before: Mod) -> None:
    if workspace.mod is not before:
        raise Refusal("The mod has changed in the meantime, so nothing was done. Try again.")


def _mended(workspace: Workspace, parent: QWidget, after: Mod, maps: Sequence[BrokenMap]) -> Mod | None:
    """Load the maps among the mod's files, and return `after` with their mended text. None if the user cancels."""
    before, paths = workspace.mod, [each.path for each in maps]
    saved = wait_for(parent, "Reading the maps…", partial(with_other_files, workspace.saved, paths))
    if saved is None:
        return None
    _require_unchanged(workspace, before)
    workspace.take_files(saved)
    loaded = workspace.mod
    # The window paints the new files now, which would take much longer beside a busy thread.
    QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
    mended = wait_for(parent, "Mending the maps…", partial(with_mended_maps, loaded, after, maps))
    _require_unchanged(workspace, loaded)
    return mended


class OtherMapsDialog(QDialog):
    def __init__(self, parent: QWidget, label: str, maps: Sequence[BrokenMap]) -> None:
        super().__init__(parent)
        self.setWindowTitle(label)
        rows = QListWidget()
        rows.setAccessibleName("Maps")
        rows.setWordWrap(True)
        rows.setSpacing(3)
        self._items: list[tuple[QListWidgetItem, BrokenMap]] = []
        for each in maps:
            item = QListWidgetItem(f"{each.name}\n{' '.join((*each.mends, *each.remains))}", rows)
            if each.can_be_mended:
                item.setCheckState(Qt.CheckState.Checked)
                self._items.append((item, each))

        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        advice = f"This affects {counted(len(maps), 'other map')} in the mod's folders."
        if self._items:
            advice += " The ticked ones are mended in the same undo step, and written when you save."
            buttons.addButton("&Mend the ticked maps", QDialogButtonBox.ButtonRole.AcceptRole)
        leave = buttons.addButton("Go on &without mending", QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.clicked.connect(lambda button: self._items.clear() if button is leave else None)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        vbox(plain_label(advice, wrap=True), (rows, 1), buttons, parent=self)
        self.resize(640, 380)

    @property
    def ticked(self) -> list[BrokenMap]:
        return [each for item, each in self._items if item.checkState() is Qt.CheckState.Checked]

"""Pasting keys: at once where the outcome is obvious, and otherwise through a dialog that lists the changes."""

from collections.abc import Collection, Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QPlainTextEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from editor.errors import Refusal
from editor.ini.posted_text import read_post
from editor.mod.model import GameObject
from editor.operations.key_pasting import Change, KeyName, Paste, pasted, plan_paste, section_names
from editor.ui.dialog_buttons import DialogButtons
from editor.ui.form.group_edits import apply_with_progress, subject
from editor.ui.item_views import make_flat
from editor.ui.layouts import hbox, vbox
from editor.ui.style import plain_label, plain_tip
from editor.ui.tasks import wait_for
from editor.ui.workspace import Workspace
from editor.wording import counted, listing

_IMAGE: KeyName = ("Image", False)
_TICKED, _UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked
_WIDEST_COLUMN = 220


def paste_text(workspace: Workspace, parent: QWidget, text: str, targets: Sequence[GameObject]) -> None:
    try:
        dialog = PasteDialog(workspace, parent, text, targets)
    except Refusal as refusal:
        workspace.noticed.emit(str(refusal))
        return
    if not (dialog.paste.changes or dialog.paste.left_out or dialog.header.count() > 1):
        workspace.noticed.emit("Nothing was changed.")
    elif dialog.paste.is_obvious or dialog.exec():
        dialog.commit()
    dialog.deleteLater()


class PasteDialog(QDialog):
    def __init__(self, workspace: Workspace, parent: QWidget, text: str, targets: Sequence[GameObject]) -> None:
        self._post = read_post(text)
        if not self._post.sections:
            raise Refusal("The clipboard holds no keys. Copy lines such as Cost=800.")
        super().__init__(parent)
        self._workspace, self._targets = workspace, [target.id for target in targets]
        self._subject = subject(targets)
        self._ticks: dict[KeyName, bool] = {}  # The user's own.
        self.paste = Paste({}, [], 0)
        self.setWindowTitle(f"Paste keys on {listing(target.name for target in targets)}")
        self.header = QComboBox()
        self.header.setAccessibleName("Section to paste")
        self.header.addItems(section_names(self._post, targets[0]))
        self.changes = QTreeWidget()
        make_flat(self.changes, "What will change")
        self.changes.setHeaderLabels(["Key", "Is", "Becomes", "Remarks"])
        self.left_out = QPlainTextEdit()
        self.left_out.setAccessibleName("Left out")
        self.left_out.setReadOnly(True)
        self.left_out.setTabChangesFocus(True)
        self._summary, self._left_out_label = plain_label(), plain_label("Left out")
        buttons = DialogButtons(self, "Paste")
        buttons.add_tick_buttons(self._tick_all)
        self._confirm = buttons.confirm
        chooser = QWidget()
        hbox(plain_label("Take the keys of"), (self.header, 1), parent=chooser, margins=(0, 0, 0, 0))
        vbox(chooser, self._summary, (self.changes, 3), self._left_out_label, (self.left_out, 1), buttons, parent=self)
        chooser.setVisible(self.header.count() > 1)
        self.resize(760, 500)
        self._confirm.setDefault(True)
        self.changes.setFocus()

        self.header.activated.connect(self._plan)
        # Queued, because a tick can fill the list again, and Qt is still using the item.
        self.changes.itemChanged.connect(self._ticked, Qt.ConnectionType.QueuedConnection)
        self._plan()

    @property
    def chosen(self) -> Collection[KeyName]:
        return {name for name, change in self.paste.changes.items() if self._ticks.get(name, change.wanted)}

    def commit(self) -> None:
        workspace, chosen = self._workspace, self.chosen
        label = f"{self._subject}: paste {counted(len(chosen), 'key')}"
        if apply_with_progress(workspace, label, lambda mod: pasted(mod, self.paste, chosen, workspace.write_to)):
            workspace.noticed.emit(f"Pasted {listing(sorted(name for name, _ in chosen))} on {self._subject}.")

    def _plan(self) -> None:
        workspace, with_image = self._workspace, self._ticks.get(_IMAGE, True)
        plan = partial(plan_paste, workspace.mod, self._post, self.header.currentText(), self._targets)
        try:
            paste = wait_for(self, "Reading the keys…", partial(plan, workspace.write_to, with_image=with_image))
        except Refusal as refusal:
            paste = Paste({}, [str(refusal)], 0)
        self.paste = paste or Paste({}, [], 0)
        self.changes.clear()
        self._items = [self._item(*pair) for pair in self.paste.changes.items()]
        self.changes.addTopLevelItems(self._items)
        for column in range(3):
            self.changes.resizeColumnToContents(column)
            self.changes.setColumnWidth(column, min(self.changes.columnWidth(column) + 12, _WIDEST_COLUMN))
        self.left_out.setPlainText("\n".join(self.paste.left_out))
        for widget in (self.left_out, self._left_out_label):
            widget.setVisible(bool(self.paste.left_out))
        self._summarise()

    def _item(self, name: KeyName, change: Change) -> QTreeWidgetItem:
        before = listing(sorted(text or "not set" for text in change.before))
        count = [f"On {len(change.edits)} of {len(self._targets)}."] if len(change.edits) < len(self._targets) else []
        texts = [name[0] + " · art" * name[1], before, change.text, " ".join([*count, *change.remarks])]
        item = QTreeWidgetItem(texts)
        item.setCheckState(0, _TICKED if self._ticks.get(name, change.wanted) else _UNTICKED)
        for column, text in enumerate(texts):
            item.setToolTip(column, plain_tip(text))
        return item

    def _tick_all(self, on: bool) -> None:
        with QSignalBlocker(self.changes):
            for item in self._items:
                item.setCheckState(0, _TICKED if on else _UNTICKED)
        self._ticked()

    def _ticked(self) -> None:
        had_image = self._ticks.get(_IMAGE, True)
        for name, item in zip(self.paste.changes, self._items, strict=True):
            self._ticks[name] = item.checkState(0) is _TICKED
        if self._ticks.get(_IMAGE, True) != had_image:
            self._plan()
        self._summarise()

    def _summarise(self) -> None:
        chosen, same = self.chosen, self.paste.unchanged
        changing = (
            f"{counted(len(chosen), 'key')} of {self._subject} will change." if chosen else "Nothing will change."
        )
        self._summary.setText(f"{changing} Already the same: {same}." if same else changing)
        self._confirm.setEnabled(bool(chosen))

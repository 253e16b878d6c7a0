"""The Sounds view: every listed sound, with the files that it plays and the keys that name it."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QInputDialog, QPushButton, QTreeWidget, QTreeWidgetItem, QWidget

from editor.artwork.sounds import find_sample
from editor.errors import Refusal
from editor.mod.model import Mod
from editor.mod.sounds import sample_names, sound_uses
from editor.mod.structure import SOUND_LIST
from editor.mod.type_index import ObjectId
from editor.operations.sounds import add_sound
from editor.schema.keys import Key
from editor.ui.keyboard import LineEdit, focus_and_select
from editor.ui.layouts import hbox, vbox
from editor.ui.messages import tell
from editor.ui.sound.buttons import PlayButtons, audition
from editor.ui.style import plain_label
from editor.ui.timers import single_shot
from editor.ui.workspace import Workspace
from editor.wording import counted

_AFTER_EDIT_MS = 300
_USES_AT_A_TIME, _SOUNDS_AT_A_TIME = 200, 50  # All at once would hold up the window on a large mod.


class SoundsPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.filter = LineEdit()
        self.filter.setPlaceholderText("Filter by sound or file…")
        self.filter.setAccessibleName("Filter sounds")
        self.filter.textChanged.connect(self._apply_filter)
        add, edit = QPushButton("&Add…"), QPushButton("&Show in the text")
        add.clicked.connect(self._add)
        edit.clicked.connect(self._show_text)
        self.sounds, self.users = _table("Sound", "Used by", "File"), _table("Used by", "Key")
        self.sounds.currentItemChanged.connect(self._show_users)
        self.sounds.itemActivated.connect(lambda item: self._play(item.text(0)))
        self.users.itemActivated.connect(self._go_to_user)
        PlayButtons(self.sounds, self._play)
        self._no_list = plain_label("This mod has no sound list. Open it in the game's folder to see the game's.")
        self._uses: dict[str, list[tuple[ObjectId, Key]]] = {}
        vbox(hbox((self.filter, 1), add, edit), self._no_list, hbox((self.sounds, 2), (self.users, 1)), parent=self)
        self.setFocusProxy(self.filter)
        QShortcut(QKeySequence.StandardKey.Find, self, partial(focus_and_select, self.filter))
        self._describing: Iterator[bool] = iter(())
        self._idle = single_shot(self, self._describe_more)
        later = single_shot(self, self._fill, _AFTER_EDIT_MS)
        for signal in (workspace.opened, workspace.changed):
            signal.connect(lambda *_: self.isVisible() and later.start())

    def showEvent(self, event: QShowEvent) -> None:
        self._fill()

    def hideEvent(self, event: QHideEvent) -> None:
        self._describing = iter(())

    @property
    def _chosen(self) -> str:
        return item.text(0) if (item := self.sounds.currentItem()) else ""

    def _fill(self, choose: str = "") -> None:
        if not self.isVisible():
            return
        mod, choose, scrolled = self._workspace.mod, choose or self._chosen, self.sounds.verticalScrollBar().value()
        self.sounds.clear()
        items = {name: QTreeWidgetItem(self.sounds, [name]) for name in sorted(mod.sounds.values(), key=str.lower)}
        if choose in items:
            self.sounds.setCurrentItem(items[choose])
        self._no_list.setVisible(not mod.sounds)
        self._describing = self._describe(mod, items)
        self._describe_more()
        self.sounds.doItemsLayout()
        self.sounds.verticalScrollBar().setValue(scrolled)

    def _describe(self, mod: Mod, items: dict[str, QTreeWidgetItem]) -> Iterator[bool]:
        """Fill in who uses each sound and which files it plays, with a pause now and then."""
        uses: dict[str, list[tuple[ObjectId, Key]]] = {}
        self._apply_filter()
        for count, (sound, obj, key) in enumerate(sound_uses(mod), 1):
            uses.setdefault(sound, []).append((obj.id, key))
            if count % _USES_AT_A_TIME == 0:
                yield True
        self._uses = uses
        self._show_users()
        for count, (sound, item) in enumerate(items.items(), 1):
            item.setText(1, counted(len(uses[sound]), "key") if sound in uses else "")
            item.setText(2, _files_of(mod, sound))
            if count % _SOUNDS_AT_A_TIME == 0:
                yield True
        self._apply_filter()

    def _describe_more(self) -> None:
        if next(self._describing, False):
            self._idle.start()

    def _apply_filter(self) -> None:
        wanted = self.filter.text().strip().lower()
        for item in self.sounds.findItems("", Qt.MatchFlag.MatchContains):
            item.setHidden(wanted not in f"{item.text(0)} {item.text(2)}".lower())

    def _show_users(self) -> None:
        self.users.clear()
        for user, key in self._uses.get(self._chosen, ()):
            QTreeWidgetItem(self.users, [user.name, key.name])

    def _go_to_user(self) -> None:
        user, key = self._uses[self._chosen][self.users.currentIndex().row()]
        if self._workspace.mod.get(user):
            self._workspace.go_to(user, key)

    def _play(self, sound: str) -> None:
        audition(self._workspace.mod, sound, self.sounds)

    def _add(self) -> None:
        name, accepted = QInputDialog.getText(self, "Add a sound", "Its ID, which is also the name of its sample:")
        if not accepted:
            return
        try:
            self._workspace.commit(f"Add the sound {name.strip()}", add_sound(self._workspace.mod, name.strip()))
        except Refusal as refusal:
            tell(self, str(refusal))
            return
        self.show_sound(name.strip())

    def show_sound(self, name: str) -> None:
        self.filter.clear()
        self._fill(name)
        self.sounds.scrollTo(self.sounds.currentIndex())

    def _show_text(self) -> None:
        """Go to the first line of the sound's section, or else to its entry in the list."""
        sound, layers = self._chosen, self._workspace.mod.sound_layers[::-1]
        lines = [layer.source(sound, key) for layer in layers for key in layer.section(sound)]
        lines += [layer.source(SOUND_LIST, key) for layer in layers if (key := layer.key_of(SOUND_LIST, sound))]
        if lines:
            self._workspace.line_requested.emit(lines[0].file, lines[0].line)


def _table(*titles: str) -> QTreeWidget:
    table = QTreeWidget()
    table.setAccessibleName(titles[0])
    table.setHeaderLabels(titles)
    table.setRootIsDecorated(False)
    table.setUniformRowHeights(True)
    table.setColumnWidth(0, 170)
    return table


def _files_of(mod: Mod, sound: str) -> str:
    try:
        samples = [mod.archives.retrying(partial(find_sample, mod, name)) for name in sample_names(mod, sound)]
    except Refusal as refusal:
        return str(refusal)
    return ", ".join(sample.extent.label for sample in samples) or "It lists no sample."

"""Beside the tree: the way to the selection, and its prerequisites to add to and take from."""

from collections.abc import Callable

from PySide6.QtWidgets import QComboBox, QListWidget, QPushButton, QWidget

from editor.errors import Refusal
from editor.mod.model import Mod
from editor.mod.records import ObjectId
from editor.schema.kinds import TECHNOS, Kind
from editor.tech.model import tech_of
from editor.tech.prerequisites import with_prerequisite, without_prerequisite
from editor.tech.tree import HouseTree
from editor.tech.words import labelled
from editor.ui.combo_boxes import long_list
from editor.ui.layouts import hbox, vbox
from editor.ui.style import plain_label
from editor.ui.tech_tree.verdict_view import VerdictView
from editor.ui.workspace import Workspace


class SelectionPane(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._entries: list[tuple[str, str]] = []  # The key and the entry of each row.
        self._offered_for: HouseTree | None = None
        self.title, self.message = plain_label(wrap=True), plain_label(wrap=True)
        self.verdict = VerdictView(workspace)
        self.entries = QListWidget()
        self.entries.setAccessibleName("Prerequisites")
        self.entries.setFixedHeight(88)
        self.choice = long_list(QComboBox(), "Prerequisite to add")
        self.choice.setPlaceholderText("A building or a group")
        self.add, self.remove = QPushButton("&Add"), QPushButton("Re&move")
        self._editor = QWidget()
        rows = (hbox((plain_label("Prerequisites"), 1), self.remove), self.entries, hbox((self.choice, 1), self.add))
        vbox(*rows, self.message, parent=self._editor, margins=(0, 0, 0, 0))
        vbox(self.title, (self.verdict, 1), self._editor, parent=self, margins=(6, 6, 6, 6))
        self.add.clicked.connect(self._add)
        self.remove.clicked.connect(self._remove)
        self.entries.currentRowChanged.connect(lambda row: self.remove.setEnabled(row >= 0))
        self.choice.currentIndexChanged.connect(lambda index: self.add.setEnabled(index >= 0))

    def refresh(self, tree: HouseTree) -> None:
        mod, one, needs = self._workspace.mod, self._workspace.selection, tree.needs
        is_techno = one is not None and one.kind in TECHNOS
        self.title.setText(labelled(mod, one) if one and is_techno else "Select something in the tree.")
        self.verdict.show_for([tree.house] if is_techno else [])
        self.message.hide()
        self._editor.setVisible(one in needs.types)
        keys = needs.list_keys(one) if one in needs.types else []
        entries = [(key, need.entry) for key in keys if one for need in needs.listed(one, key)]
        if entries != self._entries:
            self._entries = entries
            self.entries.clear()
            for key, entry in entries:
                self.entries.addItem(self._label(tree, entry) + f" in {key}" * (len(keys) > 1))
        self.remove.setEnabled(self.entries.currentRow() >= 0)
        if tree is not self._offered_for:
            self._offered_for = tree
            self.choice.clear()
            buildings = [each.name for each in tree.owned if each.kind is Kind.BUILDING]
            for entry in dict.fromkeys((*needs.data.groups, *buildings)):
                self.choice.addItem(self._label(tree, entry), entry)
            self.add.setEnabled(False)

    def _label(self, tree: HouseTree, entry: str) -> str:
        is_group = entry in tree.needs.data.groups
        return f"{entry} (group)" if is_group else labelled(self._workspace.mod, ObjectId(Kind.BUILDING, entry))

    def _add(self) -> None:
        if one := self._workspace.selection:
            key, entry = tech_of(self._workspace.mod).trees.needs.list_keys(one)[0], self.choice.currentData()
            self._edit(f"{one.name}: add {entry} to {key}", with_prerequisite, one, key, entry)

    def _remove(self) -> None:
        if one := self._workspace.selection:
            key, entry = self._entries[self.entries.currentRow()]
            self._edit(f"{one.name}: remove {entry} from {key}", without_prerequisite, one, key, entry)

    def _edit(self, label: str, change: Callable[..., Mod], one: ObjectId, key: str, entry: str) -> None:
        workspace = self._workspace
        workspace.input_requested.emit()
        try:
            workspace.commit(label, change(workspace.mod, one, key, entry, workspace.write_to))
        except Refusal as refusal:
            self.message.setText(str(refusal))
            self.message.show()

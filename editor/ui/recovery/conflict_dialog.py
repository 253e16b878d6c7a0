"""The question that a merge asks when both sides have changed the same key."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QButtonGroup,
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QPushButton,
    QRadioButton,
    QScrollArea,
    QWidget,
)

from editor.mod.model import Mod
from editor.storage.merging.documents import EDITED, Clash
from editor.storage.merging.mods import Versions, replayed
from editor.ui.layouts import vbox
from editor.ui.style import plain_caption, plain_label, plain_tip

_MOST_LISTED = 200
_LONGEST_CAPTION = 36


def merge_asking(edits: Versions, onto: Mod, parent: QWidget) -> tuple[Mod, set[Clash]] | None:
    """Merge edits into `onto`, asking about clashes. Return the mod and the clashes kept, or None if cancelled."""
    mod, clashes = replayed(edits, onto)
    if not clashes:
        return mod, set()
    dialog = ConflictDialog(clashes, parent)
    accepted = dialog.exec()
    dialog.deleteLater()
    return (replayed(edits, onto, dialog.kept).mod, dialog.kept) if accepted else None


class ConflictDialog(QDialog):
    def __init__(self, clashes: list[Clash], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Changed in two places")
        self._clashes = clashes
        self._choices: dict[Clash, tuple[QRadioButton, QRadioButton]] = {}
        self._rest_are_mine = True
        files = ", ".join(dict.fromkeys(clash.file for clash in clashes))
        text = f"Another program has changed {files} where you have unsaved edits. Choose what to keep. "
        text += "Everything else from both sides is kept."
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok)
        buttons.addButton("Decide later", QDialogButtonBox.ButtonRole.RejectRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        for caption, mine in (("All &mine", True), ("All from the &file", False)) if len(clashes) > 1 else ():
            button = QPushButton(caption)
            button.setAutoDefault(False)
            button.clicked.connect(lambda _=False, mine=mine: self._choose_all(mine))
            buttons.addButton(button, QDialogButtonBox.ButtonRole.ResetRole)
        vbox(plain_label(text, wrap=True), (self._table(), 1), buttons, parent=self)
        self.resize(680, min(480, 170 + 28 * len(clashes)))

    @property
    def kept(self) -> set[Clash]:
        """The clashes where the user's edit stays."""
        listed = {clash for clash, (mine, _) in self._choices.items() if mine.isChecked()}
        return listed.union(self._clashes[_MOST_LISTED:] if self._rest_are_mine else ())

    def _table(self) -> QScrollArea:
        page = QWidget()
        grid = QGridLayout(page)
        grid.setAlignment(Qt.AlignmentFlag.AlignTop)
        grid.setHorizontalSpacing(18)
        for column, title in enumerate(("Where", "Mine", "In the file")):
            label = plain_label(title)
            label.setStyleSheet("font-weight: bold")
            grid.addWidget(label, 0, column)
        for row, clash in enumerate(self._clashes[:_MOST_LISTED], start=1):
            place = f"[{clash.section}] {clash.key or ''}".strip()
            group = QButtonGroup(page)
            grid.addWidget(plain_label(place), row, 0)
            self._choices[clash] = (
                _choice(clash, clash.mine, f"{place}: mine"),
                _choice(clash, clash.theirs, f"{place}: in the file"),
            )
            for column, button in enumerate(self._choices[clash], start=1):
                group.addButton(button)
                grid.addWidget(button, row, column)
        if more := self._clashes[_MOST_LISTED:]:
            note = f"{len(more)} more stay as you have them, unless you press All from the file."
            grid.addWidget(plain_label(note), _MOST_LISTED + 1, 0, 1, 3)
        self._choose_all(True)
        area = QScrollArea()
        area.setWidgetResizable(True)
        area.setWidget(page)
        return area

    def _choose_all(self, mine: bool) -> None:
        self._rest_are_mine = mine
        for pair in self._choices.values():
            pair[not mine].setChecked(True)


def _choice(clash: Clash, value: str | None, name: str) -> QRadioButton:
    if clash.key is not None:
        text = "(line removed)" if value is None else value or "(empty)"
    else:
        text = {None: "(section removed)", EDITED: "(section edited)"}.get(value, f"renamed to {value}")
    short = text if len(text) <= _LONGEST_CAPTION else text[: _LONGEST_CAPTION - 1] + "…"
    button = QRadioButton(plain_caption(short))
    button.setToolTip(plain_tip(f"{clash.file}: {text}"))
    button.setAccessibleName(name)
    return button

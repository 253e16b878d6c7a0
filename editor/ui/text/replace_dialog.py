"""The Replace dialog: in some lines, a file or the whole mod, previewed, as one undo step."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QFormLayout,
    QLineEdit,
    QWidget,
)

from editor.cancellation import Checkpoint
from editor.errors import Refusal
from editor.games.file_roles import Role
from editor.mod.model import Mod
from editor.text.lines import all_rows
from editor.text.patterns import LONGEST, Query
from editor.text.replacing import Replacement, replaced, replacements
from editor.ui.combo_boxes import long_list
from editor.ui.dialog_buttons import DialogButtons
from editor.ui.keyboard import focus_and_select
from editor.ui.layouts import hbox, vbox
from editor.ui.style import plain_label
from editor.ui.tasks import Background, wait_for
from editor.ui.text.replacement_list import ReplacementList, ReplacementModel
from editor.ui.workspace import Workspace
from editor.wording import counted, listing

_WHOLE_MOD = "The whole mod"
Scope = Mapping[str, range]  # The lines to look in, by file.
_REGEX_HINT = r"$1 or \1 stands for a group, $0 for the match and \n for a new line"


class ReplaceDialog(QDialog):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Replace")
        self._workspace = workspace
        self._scopes: dict[str, Scope] = {}
        self._listed: tuple[Query, str] | None = None  # The search that the ticks belong to.
        self._background = Background(self)
        self.old, self.new = QLineEdit(), QLineEdit()
        self.match_case, self.whole_word = QCheckBox("Match &case"), QCheckBox("Whole &word")
        self.is_regex = QCheckBox("Regular e&xpression")
        self.scope = long_list(QComboBox(), "In")
        self.ticks = ReplacementModel()
        self.ticks.setParent(self)
        self.list = ReplacementList(self.ticks)
        self.summary = plain_label(wrap=True)
        buttons = DialogButtons(self, "&Replace")
        buttons.add_tick_buttons(self._tick_all)
        self.button = buttons.confirm
        self._lay_out(buttons)

        for line in (self.old, self.new):
            line.setMaxLength(LONGEST)
            line.textChanged.connect(self._search)
        for box in (self.match_case, self.whole_word, self.is_regex):
            box.toggled.connect(self._search)
        self.scope.currentIndexChanged.connect(self._search)
        self.ticks.ticked.connect(self._summarise)
        self.list.doubleClicked.connect(self._go)
        workspace.changed.connect(self._give_way)

    @property
    def busy(self) -> bool:
        return self._background.busy

    def ask(self, text: str, nearer: Mapping[str, Scope], start: str) -> None:
        """`nearer` are scopes to offer before the files, by label, and `start` is the label of the first one chosen."""
        files = {name: all_rows(document) for name, document in self._workspace.mod.documents.items()}
        self._scopes = {**nearer, _WHOLE_MOD: files, **{name: {name: rows} for name, rows in files.items()}}
        self.scope.clear()
        self.scope.addItems(list(self._scopes))
        self.scope.setCurrentText(start or _WHOLE_MOD)
        if text:
            self.is_regex.setChecked(False)
            self.old.setText(text)
        focus_and_select(self.old)
        self._search()
        self.exec()

    def accept(self) -> None:
        workspace, chosen = self._workspace, self.ticks.chosen
        try:
            mod = wait_for(self, "Replacing…", partial(replaced, workspace.mod, chosen))
        except Refusal as refusal:
            self.summary.setText(str(refusal))
            return
        if mod and self.isVisible():
            super().accept()
            workspace.commit(f"Replace {self.old.text()} with {self.new.text() or 'nothing'}", mod)
            if workspace.mod is mod:
                workspace.noticed.emit(f"Replaced {_extent(chosen)}. Ctrl+Z takes it all back.")

    def done(self, result: int) -> None:
        self._background.cancel()
        self._listed = None
        self.ticks.show([], ())
        super().done(result)

    def _lay_out(self, buttons: QWidget) -> None:
        form = QFormLayout()
        form.addRow("&Find:", self.old)
        form.addRow("Re&place with:", self.new)
        form.addRow("&In:", self.scope)
        form.addRow("", options := hbox(self.match_case, self.whole_word, self.is_regex, spacing=16))
        options.addStretch()
        for widget, name in ((self.old, "Find"), (self.new, "Replace with")):
            widget.setAccessibleName(name)
        vbox(form, (self.list, 1), self.summary, buttons, parent=self)
        self.button.setDefault(True)
        self.resize(1000, 560)

    def _give_way(self) -> None:
        """Close if the files were read again meanwhile, since the listed lines may have moved."""
        if self.isVisible():
            self.reject()
            self._workspace.noticed.emit("The files have changed, so nothing was replaced. Ctrl+H starts again.")

    def _tick_all(self, on: bool) -> None:
        self.ticks.tick(range(len(self.ticks.items)), on)

    def _search(self) -> None:
        self._background.cancel()
        self.button.setEnabled(False)
        self.new.setPlaceholderText(_REGEX_HINT if self.is_regex.isChecked() else "")
        query = Query(self.old.text(), *(box.isChecked() for box in (self.match_case, self.whole_word, self.is_regex)))
        label = self.scope.currentText()
        if query.text and label:
            self.summary.setText("Searching…")
            job = partial(_found, self._workspace.mod, self._scopes[label], query, self.new.text())
            self._background.run(job, partial(self._show, (query, label)))
        else:
            self._show((query, label), "Type what to find. Nothing changes until you press Replace.")

    def _show(self, search: tuple[Query, str], found: list[Replacement] | str) -> None:
        if isinstance(found, str):
            self.ticks.show([], None)
            self.summary.setText(found)
            return
        # A base file is usually someone else's, so it changes only on request.
        files = self._workspace.mod.files
        bases = [name for name, file in files.items() if file.role is Role.BASE and search[1] == _WHOLE_MOD]
        self.ticks.show(found, None if search == self._listed else bases)
        self._listed = search
        self._summarise()

    def _summarise(self) -> None:
        if self.busy or not self.ticks.items:
            return
        chosen, total = self.ticks.chosen, len(self.ticks.items)
        refused = [one for one in chosen if one.refusal]
        self.button.setEnabled(bool(chosen) and not refused)
        if refused:
            first = refused[0]
            text = f"{counted(len(refused), 'line')} cannot be written, such as {first.file}:{first.row + 1}."
            self.summary.setText(f"{text} {first.refusal}")
        else:
            left = f" Left as they are: {counted(total - len(chosen), 'line')}." if len(chosen) < total else ""
            self.summary.setText(f"Replaces {_extent(chosen)}.{left}" if chosen else "No line is ticked.")

    def _go(self, index: QModelIndex) -> None:
        if index.column():  # A double click in the first column only toggles the tick.
            one = self.ticks.items[index.row()]
            self.reject()
            self._workspace.line_requested.emit(one.file, one.row + 1)


def _found(mod: Mod, scope: Scope, query: Query, text: str, checkpoint: Checkpoint) -> list[Replacement] | str:
    """The lines to change, or else the reason why there are none."""
    try:
        if found := replacements(mod, scope, query, text, checkpoint):
            return found
    except Refusal as refusal:
        return str(refusal)
    return "Nothing found." + " A match cannot run over the end of a line." * (query.is_regex and r"\n" in query.text)


def _extent(chosen: list[Replacement]) -> str:
    matches = sum(len(one.removed) for one in chosen)
    return (
        f"{counted(matches, 'occurrence')} on {counted(len(chosen), 'line')} of {listing(one.file for one in chosen)}"
    )

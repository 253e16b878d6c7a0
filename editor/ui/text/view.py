"""The Text tab: the selected object's section, or a whole file."""

from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QEvent, QKeyCombination, QObject, Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QComboBox, QInputDialog, QMenu, QWidget

from editor.checks.problem import Problem
from editor.errors import Refusal
from editor.ini.limits import MAX_LINES
from editor.ini.validation import NeedsConversion
from editor.mod.lookup import readers_in
from editor.mod.records import ObjectId
from editor.text.completion import completions
from editor.text.lines import all_rows
from editor.text.places import Place, places_of
from editor.text.words import Word
from editor.ui.combo_boxes import long_list
from editor.ui.keyboard import focus_and_select
from editor.ui.layouts import hbox, vbox
from editor.ui.messages import tell
from editor.ui.style import plain_label, plain_tip
from editor.ui.text.commands import Commands
from editor.ui.text.editor import Editor, Spot
from editor.ui.text.excerpt import Excerpt
from editor.ui.text.find_bar import FindBar
from editor.ui.text.links import Links
from editor.ui.workspace import Change, Workspace

if TYPE_CHECKING:
    from editor.ui.text.replace_dialog import ReplaceDialog

_BACK = QKeyCombination(Qt.KeyboardModifier.AltModifier, Qt.Key.Key_Left)
_OTHER_FILE = "Another file…"


class _Departure(NamedTuple):
    selection: ObjectId | None
    place: Place
    spot: Spot


class TextView(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._place: Place | None = None
        self._places: list[Place] = []
        self._subject: ObjectId | None = None
        self._retyped: dict[ObjectId, ObjectId] = {}  # The earlier ID of each object whose header was retyped.
        self._left: list[_Departure] = []  # Where each reference that led here was followed from.
        self._whole_files = False  # The user's choice, which holds from one object to the next.
        self._moved = True  # Whether the selection has changed since the view was last drawn.

        self.chooser = long_list(QComboBox(), "Section or file", 16)
        self.chooser.setPlaceholderText("Lines with no header")
        self.chooser.activated.connect(self._chosen)
        self.editor = Editor(self._suggest)
        self.excerpt = Excerpt(workspace, self.editor)
        self.find_bar = FindBar(self.editor, self.excerpt, self)
        self.links = Links(workspace, self.editor, self.excerpt)
        self.commands = Commands(self.editor, self.excerpt, self.links.explain)
        self.message = plain_label(wrap=True)
        self.message.hide()
        self.setFocusProxy(self.editor)
        row = hbox((self.chooser, 3), (self.find_bar, 3))
        vbox(row, (self.editor, 1), self.message, parent=self, margins=(4, 4, 4, 4), spacing=4)

        self.find_bar.said.connect(self._say)
        self.find_bar.missed.connect(self._tell_missed)
        self.links.said.connect(self._say)
        self.links.followed.connect(self._follow)
        self.editor.menu_opening.connect(self._extend_menu)
        self.editor.installEventFilter(self)
        self.excerpt.refused.connect(self._say)
        self.excerpt.headers_typed.connect(self._follow_header)
        self.editor.cursorPositionChanged.connect(self._tell_problems)
        workspace.opened.connect(self._opened)
        workspace.selected.connect(self._selected)
        workspace.changed.connect(self._changed)
        workspace.problems_changed.connect(self._mark_problems)

    def show_line(self, file: str, line: int) -> None:
        """Show a line within its section if that is the selected object's, and otherwise in the whole file."""
        self.excerpt.submit()
        mod = self._workspace.mod
        if file not in mod.documents:
            return
        self._list_places()
        own = [] if self._whole_files else [place for place in self._places if place.file == file and place.section]
        spans = [(place, *place.lines(mod)) for place in own]
        self._show(next((place for place, top, rows in spans if top < line <= top + len(rows)), Place(file)), line)
        self.editor.setFocus()

    def focus_find(self) -> None:
        if selected := self._selected_words:
            self.find_bar.box.setText(selected)
        focus_and_select(self.find_bar.box)

    def replace(self) -> None:
        """Open Replace on what is shown, or on the selected lines. While nothing is shown, on the whole mod."""
        self._workspace.settle()
        if not self.isVisible():
            self._replacer.ask("", {}, "")
            return
        file, rows, place = self.excerpt.file, self.editor.selected_rows(), self._place
        nearer = {f"The selected lines, {rows.start + 1} to {rows.stop}": {file: rows}} if len(rows) > 1 else {}
        if place and place.section:
            nearer[place.label] = {file: self.excerpt.span}
        self._replacer.ask(self._selected_words, nearer, next(iter(nearer), file))

    def ask_line(self) -> None:
        self.excerpt.submit()
        file, last = self.excerpt.file, len(all_rows(self.excerpt.document))
        dialog = QInputDialog(self)
        dialog.setWindowTitle("Go to line")
        dialog.setLabelText(plain_tip(f"Line of {file}, from 1 to {last}:"))
        dialog.setIntRange(1, MAX_LINES)
        dialog.setIntValue(self.editor.line_number)
        if dialog.exec():
            self.show_line(file, min(dialog.intValue(), last))
        dialog.deleteLater()

    def open_file(self) -> None:
        """Ask for any INI file or map, and show it."""
        from editor.storage.other_files import name_of
        from editor.ui.text.file_picker import pick_file

        if path := pick_file(self._workspace.mod, self):
            try:
                self._workspace.add_files([path])
            except Refusal as refusal:
                tell(self, f"{path.name} {refusal.cause}." if isinstance(refusal, NeedsConversion) else str(refusal))
                return
            self._workspace.line_requested.emit(name_of(self._workspace.mod, path), 1)

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        """After a reference that left the selection as it was, Back has to return within the text."""
        if not (isinstance(event, QKeyEvent) and event.keyCombination() == _BACK and self._has_come_back):
            return False
        if event.type() == QEvent.Type.KeyPress:
            self.excerpt.submit()
            self._show_selection()
        event.accept()
        return True

    def showEvent(self, event: QShowEvent) -> None:
        self._catch_up()
        self._mark_problems()
        self.excerpt.load_more()
        self.commands.set_enabled(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self.commands.set_enabled(False)
        self.excerpt.submit()

    @cached_property
    def _replacer(self) -> "ReplaceDialog":
        """The dialog is kept, so that it opens with what was last typed."""
        from editor.ui.text.replace_dialog import ReplaceDialog

        return ReplaceDialog(self._workspace, self.window())

    @property
    def _selected_words(self) -> str:
        selected = self.editor.textCursor().selectedText()
        return "" if "\u2029" in selected else selected

    @property
    def _has_come_back(self) -> bool:
        return bool(self._left) and self._left[-1].selection == self._workspace.selection

    def _extend_menu(self, menu: QMenu) -> None:
        menu.addSeparator()
        # The window's menus own these keys.
        menu.addAction("Follow the &reference\tF12", self.links.follow)
        menu.addAction("&Go to line…\tCtrl+G", self.ask_line)
        menu.addAction("R&eplace…\tCtrl+H", self.replace)
        menu.addActions(self.commands.actions)

    def _follow(self, word: Word) -> None:
        assert word.place and self._place
        workspace, left = self._workspace, self._left
        departure, self._left = _Departure(workspace.selection, self._place, self.editor.selected_spots()[0]), []
        if word.obj:
            workspace.select(word.obj.id)
        self.show_line(word.place.file, word.place.header_line(workspace.mod))
        self._left = [*left, departure]

    def _opened(self) -> None:
        self._place, self._subject, self._moved, self._retyped = None, None, True, {}
        self._left = []

    def _selected(self) -> None:
        if not self.excerpt.committing:
            self._moved = True
            if self._before_retyping() is None:
                self._catch_up()

    def _changed(self, change: Change) -> None:
        if self.excerpt.committing:
            return
        if earlier := self._before_retyping():
            self._subject, self._moved = earlier, True
            self._workspace.select(earlier)
        self._catch_up(reloaded=change.sections is None)

    def _follow_header(self) -> None:
        """The section that the caret is in has a new name, or is new. It becomes the selection."""
        mod, file, section = self._workspace.mod, self.excerpt.file, self.excerpt.section
        found = [obj.id for obj in readers_in(mod, file, section)]
        if not self.excerpt.section_rows(self.editor.textCursor().blockNumber()):
            found = []  # The header was removed or commented out, and the one above it is not shown.
        if found and self._subject not in found:
            if self._subject:
                self._retyped.setdefault(found[0], self._subject)
            self._workspace.select(found[0])
        self._list_places()
        if self._place and self._place.section and found:
            self._place = Place(file, section)
        self._name_place()

    def _before_retyping(self) -> ObjectId | None:
        """The object to go back to, if an undo has just taken away a header that was typed."""
        subject, mod = self._subject, self._workspace.mod
        if subject is None or subject not in self._retyped or mod.get(subject) or not self.isVisible():
            return None
        return self._retyped[subject] if mod.get(self._retyped[subject]) else None

    def _catch_up(self, *, reloaded: bool = False) -> None:
        workspace, place = self._workspace, self._place
        if not self.isVisible():
            return
        self._list_places()
        if self._moved or place not in self._places:
            self._show_selection()
        elif place:
            if not self.excerpt.is_current:
                (self.excerpt.reload if reloaded else self.excerpt.update)(*place.lines(workspace.mod))
            self._name_place()

    def _list_places(self) -> None:
        obj = self._workspace.selected_object
        self._subject = obj.id if obj else self._subject
        places = [*(places_of(obj) if obj else ()), *map(Place, self._workspace.mod.documents)]
        if places != self._places:
            self._places = places
            self.chooser.clear()
            self.chooser.addItems([*(place.label for place in places), _OTHER_FILE])

    def _show_selection(self) -> None:
        first, mod = self._places[0], self._workspace.mod
        if self._has_come_back and (departure := self._left.pop()).place in self._places:
            self._show(departure.place, departure.spot.row + 1)
            self.editor.select(departure.spot, departure.spot)
            return
        self._left = []
        if first.section is not None:
            self._show(Place(first.file) if self._whole_files else first, first.header_line(mod))
            return
        stays = self._place is not None and self._place.file in mod.documents
        self._show(Place(self.excerpt.file) if stays else first, self.editor.line_number if stays else 1)
        if obj := self._workspace.selected_object:
            self._say(f"No file has a section [{obj.name}] yet, so this is a whole file.")

    def _chosen(self, index: int) -> None:
        if index == len(self._places):
            self._name_place()
            self.open_file()
            return
        place = self._places[index]
        self.excerpt.submit()
        self._list_places()
        place = place if place in self._places else Place(place.file)
        self._whole_files, mod = place.section is None, self._workspace.mod
        own = next(other for other in self._places if other.file == place.file) if self._whole_files else place
        stays = self._whole_files and place.file == self.excerpt.file
        self._show(place, self.editor.line_number if stays else own.header_line(mod))

    def _show(self, place: Place, line: int) -> None:
        loaded = place == self._place and self.excerpt.is_current and not self.excerpt.loading
        self._place, self._moved = place, False
        self._name_place()
        if loaded and place.section is None:
            self.editor.go_to_line(line)
        else:
            self.excerpt.show(place.file, *place.lines(self._workspace.mod), line)
        self._mark_problems()

    def _name_place(self) -> None:
        self.chooser.setCurrentIndex(self._places.index(self._place) if self._place in self._places else -1)

    def _mark_problems(self) -> None:
        if self.isVisible():
            by_line: dict[int, list[Problem]] = {}
            here = [problem for problem in self._workspace.problems if problem.file == self.excerpt.file]
            for problem in sorted(here, key=lambda problem: problem.severity.rank):
                by_line.setdefault(problem.line, []).append(problem)
            self.editor.gutter.problems = by_line
            self.editor.gutter.update()
            self._tell_problems()

    def _tell_problems(self) -> None:
        if self.find_bar.box.hasFocus():  # The checks may finish late, and must not wipe what a search has said.
            return
        problems = self.editor.gutter.problems.get(self.editor.line_number, ())[:2]
        self._say("\n".join(f"{problem.severity.capitalize()}: {problem.message}" for problem in problems))

    def _say(self, text: str) -> None:
        self.message.setText(text)
        self.message.setVisible(bool(text))

    def _suggest(self, typed: str) -> tuple[str, list[str]]:
        return completions(self._workspace.mod, self.excerpt.file, self.excerpt.section, typed)

    def _tell_missed(self, text: str) -> None:
        self._say(f"{text} is not in {'this section' if self._place and self._place.section else self.excerpt.file}.")

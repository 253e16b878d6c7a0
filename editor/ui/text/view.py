"""The Text tab: the selected object's section, or a whole file."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeySequence, QShortcut, QShowEvent, QTextCursor, QTextDocument
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from editor.checks.problem import Problem
from editor.mod.lookup import readers
from editor.mod.type_index import ObjectId
from editor.ui.layouts import hbox, vbox
from editor.ui.style import plain_label
from editor.ui.text.completion import completions
from editor.ui.text.editor import Editor
from editor.ui.text.excerpt import Excerpt
from editor.ui.text.places import Place, places_of
from editor.ui.workspace import Change, Workspace


class TextView(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._place: Place | None = None
        self._places: list[Place] = []
        self._subject: ObjectId | None = None
        self._retyped: dict[ObjectId, ObjectId] = {}  # The earlier ID of each object whose header was retyped.
        self._whole_files = False  # The user's choice, which holds from one object to the next.
        self._moved = True  # Whether the selection has changed since the view was last drawn.

        self.chooser = QComboBox()
        self.chooser.setMinimumContentsLength(16)
        self.chooser.setMaxVisibleItems(30)
        self.chooser.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.chooser.setAccessibleName("Section or file")
        self.chooser.activated.connect(self._chosen)
        self.finder = QLineEdit()
        self.finder.setPlaceholderText("Find (Ctrl+F)")
        self.finder.setClearButtonEnabled(True)
        self.finder.setAccessibleName("Find")
        self.editor = Editor(self._suggest)
        self.excerpt = Excerpt(workspace, self.editor)
        self.message = plain_label(wrap=True)
        self.message.hide()
        self.setFocusProxy(self.editor)
        self._lay_out()
        self._connect_finder()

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
        selected = self.editor.textCursor().selectedText()
        if selected and "\u2029" not in selected:
            self.finder.setText(selected)
        self.finder.setFocus()
        self.finder.selectAll()

    def showEvent(self, event: QShowEvent) -> None:
        self._catch_up()
        self._mark_problems()
        self.excerpt.load_more()

    def hideEvent(self, event: QHideEvent) -> None:
        self.excerpt.submit()

    def _lay_out(self) -> None:
        row = hbox((self.chooser, 3), (self.finder, 2))
        vbox(row, (self.editor, 1), self.message, parent=self, margins=(4, 4, 4, 4), spacing=4)

    def _connect_finder(self) -> None:
        self.finder.textEdited.connect(lambda: self._find(again=False))
        self.finder.returnPressed.connect(self._find)
        for keys, where, action in (
            ("F3", self, self._find),
            ("Shift+F3", self, self._find_previous),
            ("Shift+Return", self.finder, self._find_previous),
            ("Escape", self.finder, self.editor.setFocus),
        ):
            shortcut = QShortcut(QKeySequence(keys), where, context=Qt.ShortcutContext.WidgetWithChildrenShortcut)
            shortcut.activated.connect(action)

    def _opened(self) -> None:
        self._place, self._subject, self._moved, self._retyped = None, None, True, {}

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
        found = [obj.id for obj in readers(mod, section, in_art=file in mod.parts(in_art=True))]
        if found and self._subject not in found:
            if self._subject:
                self._retyped.setdefault(found[0], self._subject)
            self._workspace.select(found[0])
        self._list_places()
        if self._place and self._place.section and found:
            self._place = Place(file, section)
        self.chooser.setCurrentText(self._place.label if self._place else "")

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
            self.chooser.setCurrentText(place.label)

    def _list_places(self) -> None:
        obj = self._workspace.selected_object
        self._subject = obj.id if obj else self._subject
        places = [*(places_of(obj) if obj else ()), *map(Place, self._workspace.mod.documents)]
        if places != self._places:
            self._places = places
            self.chooser.clear()
            self.chooser.addItems([place.label for place in places])

    def _show_selection(self) -> None:
        first, mod = self._places[0], self._workspace.mod
        if first.section is not None:
            self._show(Place(first.file) if self._whole_files else first, first.header_line(mod))
            return
        stays = self._place is not None and self._place.file in mod.documents
        self._show(Place(self.excerpt.file) if stays else first, self.editor.line_number if stays else 1)
        if obj := self._workspace.selected_object:
            self._say(f"No file has a section [{obj.name}] yet, so this is a whole file.")

    def _chosen(self, index: int) -> None:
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
        self.chooser.setCurrentText(place.label)
        if loaded and place.section is None:
            self.editor.go_to_line(line)
        else:
            self.excerpt.show(place.file, *place.lines(self._workspace.mod), line)
        self._mark_problems()

    def _mark_problems(self) -> None:
        if self.isVisible():
            by_line: dict[int, list[Problem]] = {}
            here = [problem for problem in self._workspace.problems if problem.file == self.excerpt.file]
            for problem in sorted(here, key=lambda problem: problem.severity.rank):
                by_line.setdefault(problem.line, []).append(problem)
            self.editor.problems = by_line
            self.editor.gutter.update()
            self._tell_problems()

    def _tell_problems(self) -> None:
        if self.finder.hasFocus():  # The checks may finish late, and must not wipe what a search has said.
            return
        problems = self.editor.problems.get(self.editor.line_number, ())[:2]
        self._say("\n".join(f"{problem.severity.capitalize()}: {problem.message}" for problem in problems))

    def _say(self, text: str) -> None:
        self.message.setText(text)
        self.message.setVisible(bool(text))

    def _suggest(self, typed: str) -> tuple[str, list[str]]:
        return completions(self._workspace.mod, self.excerpt.file, self.excerpt.section, typed)

    def _find_previous(self) -> None:
        self._find(backward=True)

    def _find(self, *, again: bool = True, backward: bool = False) -> None:
        """Search from the caret, and wrap around at the end."""
        while self.excerpt.loading and self.isVisible():
            self.excerpt.load_more()
        text, document, cursor = self.finder.text(), self.editor.document(), self.editor.textCursor()
        if not again:
            cursor.setPosition(cursor.selectionStart())
        flags = QTextDocument.FindFlag.FindBackward if backward else QTextDocument.FindFlag(0)
        found = document.find(text, cursor, flags)
        if found.isNull():
            cursor.movePosition(QTextCursor.MoveOperation.End if backward else QTextCursor.MoveOperation.Start)
            found = document.find(text, cursor, flags)
        if not found.isNull():
            self.editor.setTextCursor(found)
        where = "this section" if self._place and self._place.section else self.excerpt.file
        self._say(f"{text} is not in {where}." if text and found.isNull() else "")

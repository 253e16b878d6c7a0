"""Works the real window at random, on a copy of a mod, and checks that no view is stale.

The suite takes a short walk. For a long one: `python -m tests.ui.random_walk [FOLDER] --seed 1 --steps 2000`.
"""

import argparse
import faulthandler
import os
import random
import shutil
import sys
import tempfile
from collections import Counter
from pathlib import Path

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit, QMessageBox, QProgressDialog

from editor.checks.run import find_problems
from editor.folders import SAMPLE_MOD
from editor.games.samples import SAMPLES
from editor.ini.document import Document
from editor.mod.model import Mod
from editor.mod.records import ObjectId
from editor.previews.registry import preview_class
from editor.schema.kinds import Kind
from editor.storage.opening import open_mod
from editor.text.lines import shown
from editor.ui.form.group_row import MixedField
from editor.ui.garbage_collection import collect_between_events
from editor.ui.inspector import TEXT
from editor.ui.main_window import MainWindow
from editor.ui.operations.import_dialog import import_object
from editor.ui.preview.results import Result
from editor.ui.recovery.first_edit_questions import CHOOSE_FILE
from editor.ui.text.replace_dialog import ReplaceDialog
from editor.ui.workspace import View
from tests.ui.driving import activate, press, write

KINDS = (Kind.VOXEL_ANIM, Kind.WEAPON, Kind.PROJECTILE, Kind.WARHEAD, Kind.VEHICLE, Kind.BUILDING, Kind.ANIM)
VALUES = ("0", "1", "-1", "50", "300", "0.5", "0,75", "50%", "1e9", "nan", "-", "yes", "none", "1,2,3", "a;b", "<b>é ")
LINES = ("\n", ";", "=", "[", "\n[NEW]\n", "\nCost=5\n", "\nImage=", "\nBouncer=yes\n", "\n[VehicleTypes]\n0=")
COMMANDS = ("New", "Clone", "Rename", "Delete", "Back", "Form or text", "Problems", "Changes", "Reset the key")
COMMANDS += ("Forward", "Next tab", "Keep the tab open", "Close the tab", "Copy all keys", "Paste keys", "Replace")
ENDINGS = ("Return", "Tab", "Up", "Ctrl+S", "F12", "Ctrl+/", "Shift+F2")
LINE_KEYS = ("Ctrl+/", "Alt+Up", "Alt+Down", "Shift+Alt+Down", "Ctrl+Shift+L", "Ctrl+Shift+[", "Alt+0", "F12")
STEPS_BETWEEN_CHECKS = 10


def contents(mod):
    return {name: document.data for name, document in mod.documents.items()}


def object_names(mod):
    types = [obj.id for kind in Kind for obj in mod.objects(kind)]
    return types, sorted(obj.name for kind in Kind for obj in mod.strays(kind))


class Walk:
    """A run of random actions. Each is printed, so that a failure can be reproduced."""

    def __init__(self, window, seed):
        self.window, self.workspace, self.random = window, window.workspace, random.Random(seed)
        self.opened = contents(self.workspace.mod)  # None once another program has written to the mod.
        self.being_answered = set()

    def take(self, steps):
        actions = {self.select: 5, self.type_value: 8, self.type_text: 4, self.type_cell: 2, self.undo: 3}
        actions |= {self.command: 4, self.choose_reading: 1, self.turn_preview: 2, self.save: 1, self.edit_outside: 0.5}
        actions |= {self.turn_view: 1, self.arrange_list: 1, self.select_more: 3, self.command_lines: 2}
        actions |= {self.import_unit: 0.5}
        # A timer does not fire inside its own slot, and an answer may open a second dialog.
        answering = QTimer(interval=10, timeout=lambda: QTimer.singleShot(0, self.answer_dialog))
        answering.start()
        try:
            self.wait_until(lambda: hasattr(self.window, "checks"))
            for step in range(1, steps + 1):
                activate(self.window)
                action = self.random.choices(list(actions), list(actions.values()))[0]
                print(step, action.__name__, action() or "")
                if popup := QApplication.activePopupWidget():
                    popup.hide()
                QApplication.processEvents()
                QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
                if step % STEPS_BETWEEN_CHECKS == 0:
                    self.check_views()
            self.check_history()
        finally:
            answering.stop()

    def select(self):
        kind = self.random.choice([*KINDS * 5, *Kind])
        if names := self.workspace.mod.names(kind):
            self.workspace.select(ObjectId(kind, self.random.choice(names)))
        return self.workspace.selection

    def select_more(self):
        self.workspace.show_view(View.OBJECTS)
        self.window.browser.view.setFocus()
        keys = self.random.choice(("Shift+Down", "Ctrl+A", "Ctrl+Down, Ctrl+Return", "Ctrl+Down, Shift+Return"))
        press(keys)
        return keys

    def type_value(self):
        if not (obj := self.workspace.selected_object) or not (keys := obj.written_keys(obj.home) * 3 + [*obj.keys]):
            return None
        key = self.random.choice(keys)
        self.workspace.select(obj.id, key)
        text, end = self.some_value(key), self.random.choice(ENDINGS)
        if isinstance(line := QApplication.focusWidget(), QLineEdit):
            line.selectAll()
            write(text)
        else:
            press("Space")
        if popup := QApplication.activePopupWidget():
            popup.hide()
        activate(self.window)  # Off screen, no window is active after a question.
        press(end)
        return obj.name, key.name, text, end

    def type_text(self):
        start, text = self.place_caret(), self.random.choice(LINES + VALUES)
        QApplication.clipboard().setText(text)
        press("Ctrl+V")
        return start, text

    def command_lines(self):
        start, keys = self.place_caret(), self.random.choice(LINE_KEYS)
        press(keys)
        return start, keys

    def place_caret(self):
        self.workspace.show_view(View.OBJECTS)
        self.window.inspector.tabs.setCurrentIndex(TEXT)
        editor = self.window.inspector.text.editor
        cursor, start = editor.textCursor(), self.random.randrange(editor.document().characterCount())
        cursor.setPosition(start)
        cursor.movePosition(cursor.MoveOperation.Right, cursor.MoveMode.KeepAnchor, self.random.choice((0, 0, 3, 40)))
        editor.setTextCursor(cursor)
        editor.setFocus()
        return start

    def type_cell(self):
        self.workspace.show_view(View.TABLE)
        grid = self.window.table.panel.page.grid
        if not grid.cells.rows:
            return None
        place = [self.random.randrange(len(some)) for some in (grid.cells.rows, grid.cells.columns)]
        text, end = self.some_value(), self.random.choice(("Return", "Esc", "Tab"))
        grid.setFocus()
        grid.setCurrentIndex(grid.cells.index(*place))
        write(text)
        press(end)
        return place, text, end

    def undo(self):
        name, times = self.random.choice(("Undo", "Undo", "Redo")), self.random.randint(1, 3)
        for _ in range(times):
            self.window.menus.actions[name].trigger()
        return name, times

    def command(self):
        self.window.menus.actions[name := self.random.choice(COMMANDS)].trigger()
        return name

    def import_unit(self):
        source = open_mod(self.random.choice(list(SAMPLES.values())))
        unit = self.random.choice(source.objects(Kind.VEHICLE)).id
        import_object(self.workspace, self.window, source, unit)
        return unit

    def choose_reading(self):
        box = self.random.choice((self.window.layer_bar.engine, self.window.layer_bar.write_to))
        box.setCurrentIndex(self.random.randrange(box.count()))
        box.activated.emit(box.currentIndex())
        return box.currentText()

    def turn_preview(self):
        self.window.preview.subjects.flight.views.setCurrentIndex(self.random.randrange(3))

    def turn_view(self):
        self.workspace.show_view(self.random.choice(list(View)))
        return self.workspace.view

    def arrange_list(self):
        box = self.random.choice((self.window.browser.grouping, self.window.browser.subset))
        box.setCurrentIndex(self.random.randrange(box.count()))
        return box.currentText()

    def save(self):
        if self.window.file_actions.save():
            mod = self.workspace.mod
            on_disk = {name: file.path.read_bytes() for name, file in mod.files.items() if file.path.exists()}
            assert on_disk.items() <= contents(mod).items()

    def edit_outside(self):
        file, mark = self.workspace.mod.layers[0].main, b"; outside %d\r\n" % self.random.randrange(10**6)
        if file.path.exists():
            file.path.write_bytes(file.path.read_bytes() + mark)
            self.opened = None
            self.wait_until(lambda: mark in self.workspace.saved.documents[file.name].data)

    def some_value(self, key=None):
        names = [name for kind in key.targets for name in self.workspace.mod.names(kind)] if key else []
        return self.random.choice(names if names and self.random.random() < 0.75 else VALUES)

    def answer_dialog(self):
        if (dialog := QApplication.activeModalWidget()) and dialog not in self.being_answered:
            self.being_answered.add(dialog)
            self.answer(dialog)
            self.being_answered.remove(dialog)

    def answer(self, dialog):
        """It takes nothing from the seed, since how often it runs depends on the machine."""
        if isinstance(dialog, QMessageBox) and CHOOSE_FILE in map(QAbstractButton.text, dialog.buttons()):
            dialog.reject()  # The walk has no game to take a missing file from.
        elif isinstance(dialog, QMessageBox):
            (dialog.defaultButton() or dialog.buttons()[0]).click()
        elif isinstance(dialog, ReplaceDialog):
            dialog.old.setText("00")
            dialog.new.setText("50")
            if not dialog.busy:
                (dialog.accept if dialog.button.isEnabled() else dialog.reject)()
        elif not isinstance(dialog, QProgressDialog):
            for line in dialog.findChildren(QLineEdit)[:1]:
                line.setText(f"MADE{self.workspace.undo_stack.count()}")
            dialog.accept()
            if dialog.isVisible():
                dialog.reject()

    def check_views(self):
        """Every view shows what a fresh reading of the mod's bytes gives."""
        window, workspace = self.window, self.workspace
        workspace.input_requested.emit()
        window.form.settle()
        assert not window.table.isVisible() or window.table.panel.sheet.mod is workspace.mod
        workspace.show_view(View.OBJECTS)
        self.wait_until(lambda: not (window.checks.busy or window.browser.busy))
        mod = workspace.mod
        documents = {name: Document.parse(text.data, text.encoding) for name, text in mod.documents.items()}
        fresh = Mod(mod.origin, documents, mod.options)
        assert object_names(mod) == object_names(fresh)
        fresh.structure.strays = mod.structure.strays  # An unused section keeps its guessed kind while keys are typed.
        live, found = (
            Counter((problem.code, problem.file, problem.line, problem.message) for problem in problems)
            for problems in (workspace.problems, find_problems(fresh))
        )
        assert live == found, (live - found, found - live)
        assert window.isWindowModified() == (contents(mod) != contents(workspace.saved))
        shown_objects = {workspace.selection, workspace.beside, *workspace.group, *window.inspector.objects.ids}
        assert not (gone := [one for one in shown_objects if one and not fresh.get(one)]), gone
        assert not workspace.group or workspace.selection in workspace.group
        for row in window.form.sheet.rows.values() if window.form.isVisible() else ():
            if isinstance(row.field, MixedField):
                continue
            obj, key, line = fresh.get(row.field.obj.id), row.key, getattr(row.field, "line", None)
            assert obj.id in (workspace.selection, workspace.beside)
            assert repr(row.field.obj[key]) == repr(obj[key]), key.name
            assert (line.text() if line else row.field.written) == (obj.text(key) or ""), key.name
        if window.inspector.tabs.currentIndex() == TEXT:
            editor, excerpt = window.inspector.text.editor, window.inspector.text.excerpt
            self.wait_until(lambda: not excerpt.loading)
            document = fresh.documents[excerpt.file]
            lines = document.text.split("\n")[excerpt.span.start :][: editor.blockCount()]
            assert editor.toPlainText() == shown("\n".join(lines), document.encoding).replace("\xa0", " ")
        listed = {one for group in window.browser.view.tree.groups for one in group.objects}
        existing = {(kind, name) for kind in Kind for name in mod.names(kind)}
        assert listed <= existing if window.browser.subset.currentIndex() else listed == existing
        if (controller := window.preview.controller).now:
            obj, carrier = fresh.get(controller.subject.id), controller.carrier and controller.carrier.id
            anew = Result(
                preview_class(obj, controller.subject.kind)(obj, controller.scene, workspace.frames_per_second, carrier)
            )
            assert controller.now.picture.sentence == anew.picture.sentence

    def check_history(self):
        self.workspace.input_requested.emit()
        stack, edited = self.workspace.undo_stack, contents(self.workspace.mod)
        reached = stack.index()
        stack.setIndex(0)
        self.check_views()
        assert self.opened in (None, contents(self.workspace.mod))
        stack.setIndex(reached)
        assert self.opened is None or contents(self.workspace.mod) == edited

    def wait_until(self, condition):
        for _ in range(20_000):
            if condition():
                return
            QTest.qWait(5)
        raise TimeoutError


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=SAMPLE_MOD)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--steps", type=int, default=2000)
    arguments, raised = parser.parse_args(), []
    faulthandler.enable()
    sys.excepthook = lambda *error: (raised.append(error), sys.__excepthook__(*error))  # Qt swallows a slot's own.
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["RICOCHET_DATA"] = str(Path(scratch, "data"))
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        folder = shutil.copytree(arguments.folder, Path(scratch, "mod"), copy_function=shutil.copyfile)
        for path in (folder, *filter(Path.is_dir, folder.rglob("*"))):
            path.chmod(0o755)
        _application = QApplication([])
        window = MainWindow(open_mod(folder))
        collect_between_events(window.workspace)
        window.show()
        try:
            Walk(window, arguments.seed).take(arguments.steps)
        finally:
            window.file_actions.may_leave = lambda: True
            window.close()
    return 1 if raised else 0


if __name__ == "__main__":
    sys.exit(main())

"""Saving, reloading and the Changes panel, in the real window, on a copy of the largest real mod."""

import gc
import shutil
import tempfile
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from PySide6.QtWidgets import QApplication

from editor.ini.editing import set_value
from editor.schema.kinds import Kind
from editor.storage.opening import open_mod
from editor.storage.rereading import reread
from editor.storage.unsaved_diff import hunks_between
from editor.ui.main_window import MainWindow
from editor.ui.recovery.file_watcher import catch_up
from tests.benchmarks.baselines import median_ms
from tests.conftest import CORPUS

LONGEST_BLOCK_MS = 100


def measure() -> Iterator[tuple[str, float, float, float]]:
    if not CORPUS.is_dir():
        return
    _application = QApplication.instance() or QApplication([])
    with tempfile.TemporaryDirectory() as folder:
        for file in (CORPUS / "ti-globotech").glob("*.ini"):
            shutil.copyfile(file, Path(folder, file.name))
        window = MainWindow(open_mod(folder))
        window.file_actions.may_leave = lambda: True
        window.show()
        gc.freeze()  # As the program does once it has started.
        yield from _jobs(window)
        window.close()
        gc.unfreeze()


def _jobs(window: MainWindow) -> Iterator[tuple[str, float, float, float]]:
    workspace, costs = window.workspace, map(str, count(1))
    mine, theirs = workspace.mod.objects(Kind.VEHICLE)[:2]
    rules = workspace.mod.layers[0].main

    def edit() -> None:
        workspace.set_value(mine.id, "Cost", next(costs))

    def save() -> None:
        edit()
        window.file_actions.save()

    def list_changes() -> None:
        edit()
        hunks_between(workspace.saved, workspace.mod)

    def reload() -> None:
        rules.path.write_bytes(set_value(workspace.saved.documents[rules.name], theirs.name, "Cost", next(costs)).data)
        catch_up(workspace, window, reread(workspace.saved, workspace.unsaved_files))

    yield "Edit, back up and save", median_ms(save, 9), LONGEST_BLOCK_MS, 1
    yield "Edit and list the changes", median_ms(list_changes, 9), LONGEST_BLOCK_MS, 1
    yield "Reload an outside change under an edit", median_ms(reload, 9), LONGEST_BLOCK_MS, 1

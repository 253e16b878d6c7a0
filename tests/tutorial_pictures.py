"""Takes the pictures of the README and the tutorial from the real window: `python -m tests.tutorial_pictures`."""

import os
import shutil
import sys
import tempfile
import time
from pathlib import Path

from PySide6.QtWidgets import QApplication

from editor.folders import DOCS, SAMPLE_MOD
from editor.storage.opening import open_mod
from editor.ui.colour_scheme import apply_scheme
from editor.ui.main_window import MainWindow
from tests.ui.driving import activate
from tests.ui.journeys import JOURNEYS, first_screen, wait_until

FOLDER = Path(sys.argv[1]) if sys.argv[1:] else DOCS / "pictures"
SECONDS_UNTIL_THE_VIEWS_REST = 1.5


def look(name, widget):
    end = time.monotonic() + SECONDS_UNTIL_THE_VIEWS_REST
    wait_until(lambda: time.monotonic() > end)
    widget.grab().save(str(FOLDER / f"{name}.png"))


def main():
    FOLDER.mkdir(exist_ok=True)
    application = QApplication(["Ricochet", "-platform", "offscreen"])
    apply_scheme("Light")
    for journey in JOURNEYS:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["RICOCHET_DATA"] = scratch
            folder = SAMPLE_MOD if journey is first_screen else shutil.copytree(SAMPLE_MOD, Path(scratch, "My mod"))
            window = MainWindow(open_mod(folder))
            window.resize(1366, 740)
            window.show()
            activate(window)
            print(journey.__name__, journey(window, look))
            window.workspace.undo_stack.setIndex(0 if journey is first_screen else window.workspace.undo_stack.index())
            window.close()
            application.processEvents()


if __name__ == "__main__":
    main()

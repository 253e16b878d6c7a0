"""`ricochet [PATH]`: starts the window."""

import builtins
import gc
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from editor import __version__
from editor.folders import RESOURCES
from editor.ui.recovery.crash_hooks import install_crash_dialog, log_native_crashes

if TYPE_CHECKING:
    from editor.ui.main_window import MainWindow


def main() -> int:
    _window = start()
    from PySide6.QtWidgets import QApplication

    return QApplication.exec()


def start() -> "MainWindow":
    """Make the application, and show its window."""
    install_crash_dialog()
    log_native_crashes()
    gc.disable()  # Start-up makes a great many objects and frees hardly any.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy would start a thread for each core, and use none.
    plain_import = builtins.__import__
    from PySide6.QtCore import QTimer

    # PySide hooks every import, to read each module's source for a `from __feature__` that Ricochet never uses.
    builtins.__import__ = plain_import
    from PySide6.QtGui import QIcon
    from PySide6.QtWidgets import QApplication

    from editor.ui.colour_scheme import follow_scheme
    from editor.ui.garbage_collection import collect_between_events
    from editor.ui.main_window import MainWindow
    from editor.ui.startup import starting_mod
    from editor.ui.warm_up import warm_up

    application = QApplication(sys.argv[:1])
    application.setApplicationName("Ricochet")
    application.setApplicationVersion(__version__)
    application.setWindowIcon(QIcon(str(RESOURCES / "icon.png")))
    follow_scheme()
    path = Path(sys.argv[1]) if sys.argv[1:] else None  # Qt's own copy loses non-Latin letters on Windows.
    mod, passed_over = starting_mod(path)
    window = MainWindow(mod)
    window.show()
    if path and passed_over:  # Trying again with the window up gives the reason, or the offer to convert.
        QTimer.singleShot(0, window, lambda: window.file_actions.open(path))
    collect_between_events(window.workspace)
    warm_up(window)
    return window


if __name__ == "__main__":
    sys.exit(main())

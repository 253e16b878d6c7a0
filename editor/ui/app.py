"""`ricochet [PATH]`: starts the window."""

import gc
import sys
from pathlib import Path

from editor import __version__
from editor.folders import RESOURCES
from editor.ui.recovery.crash_hooks import install_crash_dialog, log_native_crashes


def main() -> int:
    install_crash_dialog()
    log_native_crashes()
    gc.disable()  # Start-up makes a great many objects and frees hardly any.
    # Once PySide6 is loaded, it reads the source of each module that is imported, so the model and numpy go first.
    from editor.ui.startup import starting_mod

    # isort: split
    from PySide6.QtCore import QTimer
    from PySide6.QtGui import QIcon
    from PySide6.QtWidgets import QApplication

    from editor.ui.colour_scheme import follow_scheme
    from editor.ui.garbage_collection import collect_between_events
    from editor.ui.main_window import MainWindow
    from editor.ui.preview.warm_up import warm_up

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
    _collector = collect_between_events(window.workspace)
    warm_up(window)
    return application.exec()


if __name__ == "__main__":
    sys.exit(main())

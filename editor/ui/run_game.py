"""Save and run: start the game with the program that the user has picked for this mod."""

import sys
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QProcess
from PySide6.QtWidgets import QFileDialog, QWidget

from editor.games.installs import client_for
from editor.ui import preferences
from editor.ui.messages import tell
from editor.ui.workspace import Workspace

PROGRAM_SETTING = "program"
_PICKER_TITLE = "Pick the program that starts the game"
PROGRAM_FILTER = "Programs (*.exe *.bat *.cmd);;All files (*)" if sys.platform == "win32" else ""


def save_and_run(window: QWidget, workspace: Workspace, save: Callable[[], bool]) -> None:
    """Save, and start the program that the user has picked. For safety, a mod's own files never choose it."""
    if not save():
        return
    remembered = Path(preferences.recall_for(workspace.mod.folder, PROGRAM_SETTING, ""))
    program = remembered if remembered.is_file() and not client_for(remembered) else choose_program(window, workspace)
    if program is None:
        return
    # The game finds its files through the current folder. Qt also asks for elevation where a launcher needs it.
    process = QProcess()
    process.setProgram(str(program))
    process.setWorkingDirectory(str(program.parent))
    if process.startDetached():
        workspace.noticed.emit(f"Saved, and started {program.name}.")
    else:
        preferences.remember_for(workspace.mod.folder, PROGRAM_SETTING, "")
        tell(window, f"The mod is saved, but {program} could not be started. Press F5 to pick another program.")


def choose_program(window: QWidget, workspace: Workspace) -> Path | None:
    """Ask which program starts the game, and remember it. The mod's client is suggested, if it has one."""
    folder = workspace.mod.folder
    suggestion = client_for(folder / "game.exe") or folder
    while chosen := QFileDialog.getOpenFileName(window, _PICKER_TITLE, str(suggestion), PROGRAM_FILTER)[0]:
        program = Path(chosen)
        if not (client := client_for(program)):
            preferences.remember_for(folder, PROGRAM_SETTING, chosen)
            return program
        tell(window, f"This {program.name} starts only through its client. Pick {client.name} instead.")
        suggestion = client
    return None

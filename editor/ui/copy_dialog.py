"""Asks for a folder, and writes a copy of a mod's files there."""

from collections.abc import Mapping
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from editor.errors import Refusal
from editor.ui.messages import ask


def save_copy(parent: QWidget, contents: Mapping[Path, bytes], source: Path, name: str) -> Path | None:
    """Write files of the folder `source` to a place that the user chooses, and return it."""
    from editor.storage.folder_copy import write_copy

    while chosen := QFileDialog.getExistingDirectory(parent, "Choose a folder for your copy", documents_folder()):
        try:
            return write_copy(contents, source, Path(chosen), name)
        except Refusal as refusal:
            if not ask(parent, str(refusal), "Choose another folder…"):
                break
    return None


def documents_folder() -> str:
    return QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)

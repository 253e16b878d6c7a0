"""The scenes that the user has edited or loaded. They are kept between runs, as scene files in the data folder."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, QTimer

from editor.errors import Refusal
from editor.folders import user_data
from editor.simulation.scene import Scene
from editor.simulation.scene_files import built_in_scene, load_scene, save_scene, scene_names
from editor.ui.workspace import Workspace

MOST_UNPAINTED = 5  # Every drag in a built-in scene makes one. Painted ground is work, and is never dropped.
PAUSE_MS = 600  # A stroke of the brush is many edits, and one write.


class OwnScenes(QObject):
    """Those of one kind of preview at a time, by number."""

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self.kind = ""
        self.scenes: dict[int, Scene] = {}
        self._last_number = 0
        self._unwritten: dict[Path, Scene | None] = {}  # None for one that is to be removed.
        self._pause = QTimer(self)
        self._pause.setSingleShot(True)
        self._pause.setInterval(PAUSE_MS)
        self._pause.timeout.connect(self._write)
        workspace.closed.connect(self._write)

    def turn_to(self, kind: str) -> None:
        """A file that cannot be read is left alone, and so is its number."""
        self._write()
        self.kind, self.scenes = kind, {}
        numbers = sorted(int(path.stem) for path in self._path(0).parent.glob("*.json") if path.stem.isdecimal())
        self._last_number = max(numbers, default=0)
        for number in numbers:
            with suppress(Refusal):
                self.scenes[number] = load_scene(self._path(number))

    def number_of(self, scene: Scene) -> int | None:
        return next((number for number, own in self.scenes.items() if own == scene), None)

    def keep(self, scene: Scene, number: int | None) -> None:
        """In place of the one with this number, or else as a new one."""
        if number is None:
            number = self._last_number = self._last_number + 1
        self.scenes[number] = self._unwritten[self._path(number)] = scene
        grounds = [built_in_scene(self.kind, name).terrain for name in scene_names(self.kind)]
        others = [other for other, own in self.scenes.items() if other != number and own.terrain in grounds]
        for oldest in others[:-MOST_UNPAINTED]:
            self.forget(oldest)
        self._pause.start()

    def forget(self, number: int) -> None:
        del self.scenes[number]
        self._unwritten[self._path(number)] = None
        self._pause.start()

    def _path(self, number: int) -> Path:
        return user_data() / "scenes" / self.kind / f"{number}.json"

    def _write(self) -> None:
        unwritten, self._unwritten = self._unwritten, {}
        try:
            for path, scene in unwritten.items():
                if scene is None:
                    path.unlink(missing_ok=True)
                else:
                    path.parent.mkdir(parents=True, exist_ok=True)
                    save_scene(scene, path)
        except (OSError, Refusal):
            self._workspace.noticed.emit("Your scene cannot be kept for next time. Use More > Save scene.")

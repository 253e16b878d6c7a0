"""The scenes that the user has edited or loaded. They are kept between runs, as scene files in the data folder."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject

from editor.errors import Refusal
from editor.folders import user_data
from editor.simulation.scene import Scene
from editor.simulation.scene_files import built_in_scene, load_scene, save_scene, scene_names
from editor.ui.timers import single_shot
from editor.ui.workspace import Workspace

MOST_UNPAINTED = 5  # Every drag in a built-in scene makes one. Painted ground is work, and is never dropped.
PAUSE_MS = 600  # A stroke of the brush is many edits, and one write.


class UserScenes(QObject):
    """Holds the user's scenes by number, for one kind of preview at a time."""

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self.kind = ""
        self.scenes: dict[int, Scene] = {}
        self._last_number = 0
        self._files: dict[int, tuple[Path, bytes]] = {}  # As this window last read or wrote them.
        self._unwritten: dict[int, Scene | None] = {}  # None for one that is to be removed.
        self._write_timer = single_shot(self, self._write)
        workspace.closed.connect(self._write)

    def load_kind(self, kind: str) -> None:
        """Read the scenes of one kind of preview. A file that cannot be read is left alone, and keeps its number."""
        self._write()
        self.kind, self.scenes, self._files = kind, {}, {}
        paths = {int(path.stem): path for path in self._folder.glob("*.json") if path.stem.isdecimal()}
        self._last_number = max(paths, default=0)
        for number, path in sorted(paths.items()):
            with suppress(OSError, Refusal):
                self.scenes[number], self._files[number] = load_scene(path), (path, path.read_bytes())

    def number_of(self, scene: Scene) -> int | None:
        return next((number for number, own in self.scenes.items() if own == scene), None)

    def keep(self, scene: Scene, number: int | None) -> None:
        """Store a scene under this number, or under a new one if the number is None."""
        if number is None:
            number = self._last_number = self._last_number + 1
        self.scenes[number] = self._unwritten[number] = scene
        grounds = [built_in_scene(self.kind, name).terrain for name in scene_names(self.kind)]
        others = [other for other, own in self.scenes.items() if other != number and own.terrain in grounds]
        for oldest in others[:-MOST_UNPAINTED]:
            self.forget(oldest)
        self._write_timer.start(PAUSE_MS)

    def forget(self, number: int) -> None:
        del self.scenes[number]
        self._unwritten[number] = None
        self._write_timer.start(PAUSE_MS)

    @property
    def _folder(self) -> Path:
        return user_data() / "scenes" / self.kind

    def _write(self) -> None:
        """Write the changed scenes. If another window has taken or changed a scene's file, the scene gets a new one."""
        unwritten, self._unwritten = self._unwritten, {}
        try:
            for number, scene in unwritten.items():
                path, content = self._files.get(number, (None, b""))
                own = path if path and path.is_file() and path.read_bytes() == content else None
                if scene is not None:
                    path = own or self._claim_file(number)
                    save_scene(scene, path)
                    self._files[number] = path, path.read_bytes()
                elif own:
                    own.unlink()
        except (OSError, Refusal):
            self._workspace.noticed.emit("Your scene cannot be kept for next time. Use More > Save scene.")

    def _claim_file(self, number: int) -> Path:
        """Create the first file from this number on that does not exist."""
        self._folder.mkdir(parents=True, exist_ok=True)
        while True:
            with suppress(FileExistsError):
                (path := self._folder / f"{number}.json").touch(exist_ok=False)
                return path
            number += 1

"""The list of scenes: the built-in ones of this kind of preview, the user's own, and the way to load and save them."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QFileDialog

from editor.errors import Refusal
from editor.simulation.scene import Scene
from editor.simulation.scene_files import built_in_scene, load_scene, save_scene, scene_names
from editor.ui.combo_boxes import long_list
from editor.ui.messages import tell
from editor.ui.preview.controller import PreviewController
from editor.ui.preview.scene_editor.user_scenes import UserScenes

FILTER = "Scenes (*.json);;All files (*)"


class SceneChooser(QComboBox):
    def __init__(self, controller: PreviewController) -> None:
        super().__init__()
        self._controller = controller
        self._built_in: list[Scene] = []
        self._own = UserScenes(controller.workspace, self)
        self._editing: int | None = None  # The number of the user's scene on show, which an edit replaces.
        self._file: Path | None = None
        long_list(self, "Scene", 5)
        self.activated.connect(lambda row: controller.set_scene(self._scenes[row]))
        controller.subject_replaced.connect(self._stop_editing)
        controller.redrawn.connect(self._follow)

    @property
    def _scenes(self) -> list[Scene]:
        return [*self._built_in, *self._own.scenes.values()]

    def _stop_editing(self) -> None:
        self._editing = None

    def _follow(self) -> None:
        subject, scene = self._controller.subject, self._controller.scene
        if subject is None or self._controller.now is None:
            return
        if subject.kind != self._own.kind:
            self._own.load_kind(subject.kind)
            self._built_in = [built_in_scene(subject.kind, name) for name in scene_names(subject.kind)]
        elif self.currentIndex() >= 0 and self._scenes[self.currentIndex()] is scene:
            self._editing = self._own.number_of(scene)
            return
        if scene not in self._scenes:
            self._own.keep(scene, self._editing)
        self._editing = self._own.number_of(scene)
        self.clear()
        for row, listed in enumerate(self._built_in):
            self.addItem(listed.title)
            self.setItemData(row, listed.about, Qt.ItemDataRole.ToolTipRole)
        self.addItems([f"My scene {number}: {own.title or 'untitled'}" for number, own in self._own.scenes.items()])
        self.setCurrentIndex(self._scenes.index(scene))
        self.setToolTip(self.currentData(Qt.ItemDataRole.ToolTipRole) or "Scene")
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 24)

    @property
    def shows_own(self) -> bool:
        return self._editing is not None

    def forget(self) -> None:
        if self._editing is not None:
            self._own.forget(self._editing)
            self.setCurrentIndex(-1)
            self._controller.set_scene(self._built_in[0])

    def load(self) -> None:
        name, _ = QFileDialog.getOpenFileName(self, "Load scene", str(self._file or ""), FILTER)
        if name:
            self._file = Path(name)
            try:
                scene = load_scene(self._file)
                self._controller.set_scene(replace(scene, title=scene.title or self._file.stem))
            except Refusal as refusal:
                tell(self, str(refusal))

    def save(self) -> None:
        name, _ = QFileDialog.getSaveFileName(self, "Save scene", str(self._file or "scene.json"), FILTER)
        if name:
            self._file = Path(name)
            scene = replace(self._controller.scene, title=self._file.stem, about="")
            try:
                save_scene(scene, self._file)
                self._controller.set_scene(scene, edited=True)
            except Refusal as refusal:
                tell(self, str(refusal))

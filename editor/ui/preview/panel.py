"""The preview dock: the flight or the artwork of whatever is selected."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QStackedWidget, QVBoxLayout, QWidget

from editor.mod.previews.subjects import ARTWORK
from editor.ui.look import plain_label
from editor.ui.preview.stage import Stage
from editor.ui.preview.study import Study
from editor.ui.preview.subject_bar import SubjectBar
from editor.ui.workspace import Workspace

if TYPE_CHECKING:
    from editor.ui.art.viewer import ArtworkViewer

NOTHING = "Nothing to preview here.\n\nSelect a unit, a weapon, a projectile, voxel debris or an animation."


class PreviewPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.study = Study(workspace, self)
        self.subjects = SubjectBar(self.study)
        self.stage = Stage(self.study)
        self.nothing = plain_label(NOTHING, wrap=True)
        self.nothing.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.nothing.setEnabled(False)
        self.pages = QStackedWidget()
        self.pages.addWidget(self.stage)
        self.pages.addWidget(self.nothing)
        column = QVBoxLayout(self)
        column.setContentsMargins(2, 0, 2, 2)
        column.setSpacing(2)
        column.addWidget(self.subjects)
        column.addWidget(self.pages, 1)
        self.study.refreshed.connect(self._turn_page)
        workspace.opened.connect(self.study.start_afresh)
        workspace.selected.connect(self.study.follow_selection)
        for signal in (workspace.changed, workspace.was_saved, workspace.game_speed_changed):
            signal.connect(self.study.follow_change)
        workspace.key_focused.connect(self.stage.sweep.focus)
        self.study.follow_change()

    @cached_property
    def artwork(self) -> "ArtworkViewer":
        from editor.ui.art.viewer import ArtworkViewer

        viewer = ArtworkViewer(self._workspace)
        self.pages.addWidget(viewer)
        return viewer

    def _turn_page(self) -> None:
        subject = self.study.subject
        if subject and subject.kind == ARTWORK and (obj := self.study.obj):
            self.pages.setCurrentWidget(self.artwork)
            self.artwork.show_object(obj)
        else:
            self.pages.setCurrentWidget(self.stage if self.study.now else self.nothing)

    def sizeHint(self) -> QSize:
        return QSize(560, 560)

    def showEvent(self, event: QShowEvent) -> None:
        self.study.restart_background()

    def hideEvent(self, event: QHideEvent) -> None:
        """Closing the window comes this way too, so no thread outlives it."""
        self.study.background.stop()

"""The preview dock: the flight or the artwork of whatever is selected."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QStackedWidget, QVBoxLayout, QWidget

from editor.previews.subjects import ARTWORK
from editor.ui.preview.controller import PreviewController
from editor.ui.preview.flight_page import FlightPage
from editor.ui.preview.subject_bar import SubjectBar
from editor.ui.style import plain_label
from editor.ui.workspace import Workspace

if TYPE_CHECKING:
    from editor.ui.art.viewer import ArtworkViewer

NOTHING = "Nothing to preview here.\n\nSelect a unit, a weapon, a projectile, voxel debris or an animation."


class PreviewPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.controller = PreviewController(workspace, self)
        self.subjects = SubjectBar(self.controller)
        self.stage = FlightPage(self.controller)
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
        self.controller.refreshed.connect(self._turn_page)
        workspace.opened.connect(self.controller.start_afresh)
        workspace.selected.connect(self.controller.follow_selection)
        for signal in (workspace.changed, workspace.was_saved, workspace.game_speed_changed):
            signal.connect(self.controller.follow_change)
        workspace.key_focused.connect(self.stage.sweep.focus)
        self.controller.follow_change()

    @cached_property
    def artwork(self) -> "ArtworkViewer":
        from editor.ui.art.viewer import ArtworkViewer

        viewer = ArtworkViewer(self._workspace)
        self.pages.addWidget(viewer)
        return viewer

    def _turn_page(self) -> None:
        subject = self.controller.subject
        if subject and subject.kind == ARTWORK and (obj := self.controller.obj):
            self.pages.setCurrentWidget(self.artwork)
            self.artwork.show_object(obj)
        else:
            self.pages.setCurrentWidget(self.stage if self.controller.now else self.nothing)

    def sizeHint(self) -> QSize:
        return QSize(560, 560)

    def showEvent(self, event: QShowEvent) -> None:
        self.controller.restart_background()

    def hideEvent(self, event: QHideEvent) -> None:
        """Closing the window comes this way too, so no thread outlives it."""
        self.controller.background.stop()

"""The page that shows the controller's subject: a flight or artwork, under the bar that chooses between them."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QStackedWidget

from editor.mod.records import ObjectId
from editor.schema.keys import Key
from editor.schema.kinds import TECHNOS
from editor.ui.layouts import vbox
from editor.ui.preview.controller import PreviewController
from editor.ui.preview.page import Page
from editor.ui.preview.subject_bar import SubjectBar
from editor.ui.preview.sweep import Sweep

if TYPE_CHECKING:
    from editor.ui.art.viewer import ArtworkViewer
    from editor.ui.preview.flight_page import FlightPage


class SubjectPage(Page):
    """It has no title of its own, but a tab for each topic, such as Fire and Destroy."""

    def __init__(self, controller: PreviewController) -> None:
        super().__init__(controller)
        self.bar, self._sweep = SubjectBar(controller), Sweep(controller, self)
        self._stack = QStackedWidget()
        vbox(self.bar, (self._stack, 1), parent=self, margins=(0, 0, 0, 0), spacing=2)
        controller.workspace.key_focused.connect(self._sweep.focus)

    @staticmethod
    def is_offered(controller: PreviewController) -> bool:
        return controller.subject is not None

    @staticmethod
    def explains(controller: PreviewController, owner: ObjectId, key: Key) -> bool:
        return owner in controller.drivers and owner.kind not in TECHNOS  # Most of a unit's keys are not its death's.

    @cached_property
    def flight(self) -> "FlightPage":
        from editor.ui.preview.flight_page import FlightPage

        page = FlightPage(self.controller, self._sweep)
        self._stack.addWidget(page)
        return page

    @cached_property
    def artwork(self) -> "ArtworkViewer":
        from editor.ui.art.viewer import ArtworkViewer

        viewer = ArtworkViewer(self.controller.workspace)
        self._stack.addWidget(viewer)
        return viewer

    def refresh(self) -> None:
        self.bar.refresh()
        if self.controller.now:
            self._stack.setCurrentWidget(self.flight)
        elif obj := self.controller.obj:
            self._stack.setCurrentWidget(self.artwork)
            self.artwork.show_object(obj)

"""The preview dock: a tab for each page that has something to show about the selection."""

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from editor.mod.type_index import ObjectId
from editor.schema.keys import Key
from editor.ui.layouts import vbox
from editor.ui.preview.controller import PreviewController
from editor.ui.preview.details import flat_tabs
from editor.ui.preview.page import Page
from editor.ui.preview.subject_page import SubjectPage
from editor.ui.style import plain_label
from editor.ui.workspace import Workspace

PAGES: tuple[type[Page], ...] = (
    SubjectPage,  # The tabs are in this order.
)
ADVICE = "Select a unit, a weapon, a projectile, voxel debris or an animation."


class PreviewPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.controller = PreviewController(workspace, self)
        self.subjects = SubjectPage(self.controller)  # Built at once, since it listens to the controller.
        self._pages: dict[type[Page], Page] = {SubjectPage: self.subjects}
        self._wanted: type[Page] | None = None
        self.tabs = flat_tabs("Page", *(page.title for page in PAGES))
        self.nothing = plain_label(wrap=True)
        self.nothing.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.nothing.setEnabled(False)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.subjects)
        self._stack.addWidget(self.nothing)
        vbox(self.tabs, (self._stack, 1), parent=self, margins=(2, 0, 2, 2), spacing=2)
        self.tabs.currentChanged.connect(lambda index: self._turn_to(PAGES[index]))
        self.controller.refreshed.connect(self._refresh)
        workspace.opened.connect(self.controller.start_afresh)
        workspace.selected.connect(self.controller.follow_selection)
        for signal in (workspace.changed, workspace.was_saved, workspace.game_speed_changed):
            signal.connect(self.controller.follow_change)
        workspace.key_focused.connect(self._follow_key)
        self.controller.follow_change()

    def _follow_key(self, owner: ObjectId, key: Key) -> None:
        pages = [
            page for page in PAGES if page.is_offered(self.controller) and page.explains(self.controller, owner, key)
        ]
        if pages and type(self._stack.currentWidget()) not in pages:
            self._turn_to(pages[0])

    def _turn_to(self, page: type[Page]) -> None:
        self._wanted = page
        self._refresh()

    def _refresh(self) -> None:
        offered = [page for page in PAGES if page.is_offered(self.controller)]
        shown = self._wanted if self._wanted in offered else next(iter(offered), None)
        with QSignalBlocker(self.tabs):
            for index, page in enumerate(PAGES):
                self.tabs.setTabVisible(index, page in offered)
            self.tabs.setCurrentIndex(PAGES.index(shown) if shown else -1)
        self.tabs.setVisible(len(offered) > 1)
        if shown is None:
            profile = self.controller.workspace.mod.profile
            advice = ADVICE if profile.physics else f"Flights are not simulated for {profile.label}."
            self.nothing.setText(f"Nothing to preview here.\n\n{advice}")
            self._stack.setCurrentWidget(self.nothing)
            return
        if shown not in self._pages:
            self._pages[shown] = shown(self.controller)
            self._stack.addWidget(self._pages[shown])
        self._stack.setCurrentWidget(self._pages[shown])
        self._pages[shown].refresh()

    def sizeHint(self) -> QSize:
        return QSize(560, 560)

    def showEvent(self, event: QShowEvent) -> None:
        self.controller.restart_background()

    def hideEvent(self, event: QHideEvent) -> None:
        """Closing the window comes this way too, so no thread outlives it."""
        self.controller.background.stop()

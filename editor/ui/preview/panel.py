"""The preview dock: a tab for each page that has something to show about the selection."""

from PySide6.QtCore import QSignalBlocker, QSize
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from editor.mod.records import ObjectId
from editor.previews.focus import subjects_for
from editor.previews.registry import Subject
from editor.previews.topics import TOPICS, topic_of
from editor.schema.keys import Key
from editor.schema.kinds import TECHNOS
from editor.ui.layouts import vbox
from editor.ui.preview.build_page import BuildPage
from editor.ui.preview.controller import PreviewController
from editor.ui.preview.duel_page import DuelPage
from editor.ui.preview.overview_page import OverviewPage
from editor.ui.preview.page import Page
from editor.ui.preview.subject_page import SubjectPage
from editor.ui.tab_bar import TabBar
from editor.ui.workspace import Workspace

PAGES: tuple[type[Page], ...] = (OverviewPage, SubjectPage, DuelPage, BuildPage)  # In the order of the tabs.


class PreviewPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setAutoFillBackground(True)  # Or else the dock and the window would be painted under each change.
        self.controller = PreviewController(workspace, self)
        self.subjects = SubjectPage(self.controller)  # Built at once, since it listens to the controller.
        self._pages: dict[type[Page], Page] = {SubjectPage: self.subjects}
        self._picked: type[Page] | None = None  # The user's choice, on which each later selection opens.
        self._is_pinned = False  # The choice was made for this selection, so no key turns away from it.
        self._followed: type[Page] | None = None  # It comes before the choice, until the selection changes.
        self._shown: tuple[ObjectId | None, Subject | None] = None, None
        self._tab_pages = {title: page for page in PAGES for title in (TOPICS if page is SubjectPage else [page.title])}
        self.tabs = TabBar("Page", *self._tab_pages)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.subjects)
        vbox(self.tabs, (self._stack, 1), parent=self, margins=(2, 0, 2, 2), spacing=2)
        self.tabs.currentChanged.connect(self._pick)
        self.controller.refreshed.connect(self._refresh)
        workspace.opened.connect(self.controller.start_afresh)
        workspace.selected.connect(self.controller.follow_selection)
        for signal in (workspace.changed, workspace.was_saved, workspace.game_speed_changed):
            signal.connect(self.controller.follow_change)
        workspace.key_focused.connect(self._follow_key)
        self.controller.follow_change()

    def turn_to(self, title: str) -> None:
        self.tabs.setCurrentIndex(list(self._tab_pages).index(title))

    def _pick(self, index: int) -> None:
        title = self.tabs.tabText(index)
        self._picked, self._followed, self._is_pinned = self._tab_pages[title], None, True
        if self._picked is SubjectPage:
            self.controller.pick_topic(title)
        self._refresh()

    def _follow_key(self, owner: ObjectId, key: Key) -> None:
        controller = self.controller
        pages = [page for page in PAGES if page.is_offered(controller) and page.explains(controller, owner, key)]
        front = self.tabs.tabText(self.tabs.currentIndex())
        offers = [offer for offer in controller.offers if not self._is_pinned or topic_of(offer) == front]
        if (obj := controller.workspace.mod.get(owner)) and (subjects := subjects_for(obj, key, offers)):
            pages = [SubjectPage]
            if controller.subject not in subjects:
                controller.choose(subjects[0])
        if pages and not self._is_pinned and type(self._stack.currentWidget()) not in pages:
            self._followed = pages[0]
            self._refresh()

    def _note_selection(self) -> None:
        """A flight that is in front stays there while the user goes to another of its sections."""
        selection, subject = self.controller.workspace.selection, self.controller.subject
        if selection != self._shown[0]:
            stays = subject == self._shown[1] and self._stack.currentWidget() is self.subjects
            drives = selection and subject and (selection.kind not in TECHNOS or selection == subject.id)
            self._followed = SubjectPage if stays and drives else None
            self._is_pinned = False
        self._shown = selection, subject

    def _refresh(self) -> None:
        self._note_selection()
        if not self.isVisible():
            self.controller.set_in_front(False)  # Start-up, too, builds only the page that it opens on.
            return
        offered = [page for page in PAGES if page.is_offered(self.controller)]
        shown = next((page for page in (self._followed, self._picked) if page and page in offered), offered[0])
        self._show_tabs(offered, shown)
        if shown not in self._pages:
            self._pages[shown] = shown(self.controller)
            self._stack.addWidget(self._pages[shown])
        front = self._pages[shown]
        self._stack.setCurrentWidget(front)
        if front is self.subjects:
            _ = self.subjects.flight  # Its views must exist before the controller announces their subject.
        self.controller.set_in_front(front is self.subjects)
        front.refresh()

    def _show_tabs(self, offered: list[type[Page]], shown: type[Page]) -> None:
        subject = self.controller.subject
        titles = {*map(topic_of, self.controller.offers), *(page.title for page in offered if page is not SubjectPage)}
        with QSignalBlocker(self.tabs):
            for index, title in enumerate(self._tab_pages):
                if self.tabs.isTabVisible(index) != (title in titles):  # A needless call cancels Qt's new layout.
                    self.tabs.setTabVisible(index, title in titles)
            self.turn_to(topic_of(subject) if subject and shown is SubjectPage else shown.title)
        self.tabs.setVisible(len(titles) > 1)

    def sizeHint(self) -> QSize:
        return QSize(560, 560)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()
        self.controller.restart_background()

    def hideEvent(self, event: QHideEvent) -> None:
        """Closing the window comes this way too, so no thread outlives it."""
        self.controller.background.stop()

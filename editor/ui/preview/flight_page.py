"""The preview of anything that flies: one picture, one chart and one sentence, with the rest a click away."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QHideEvent, QPainter, QPixmap
from PySide6.QtWidgets import QApplication, QFileDialog, QHBoxLayout, QMenu, QPushButton, QToolButton, QWidget

from editor.previews.animation import AnimationPreview
from editor.previews.death import DeathPreview
from editor.ui.keyboard import FocusRing
from editor.ui.layouts import vbox
from editor.ui.messages import tell
from editor.ui.preview.clock import Clock
from editor.ui.preview.controller import PreviewController
from editor.ui.preview.details import Details, Pages
from editor.ui.preview.outcome import Outcome
from editor.ui.preview.playback_bar import PlaybackBar
from editor.ui.preview.scene_editor.chooser import SceneChooser
from editor.ui.preview.scene_editor.target_menu import TargetMenu
from editor.ui.preview.scene_editor.view import SceneEditor
from editor.ui.preview.sweep import Sweep
from editor.ui.tab_bar import TabBar

if TYPE_CHECKING:
    from editor.ui.preview.film_strip import FilmStrip
    from editor.ui.preview.game_view.view import GameView
    from editor.ui.preview.scene_editor.tools import SceneTools

SIDE, TOP, GAME = range(3)
MENU_ARROW_ROOM = 40


class FlightPage(QWidget):
    def __init__(self, controller: PreviewController, sweep: Sweep) -> None:
        super().__init__()
        self.controller = controller
        self.clock = Clock(controller)
        self.sweep = sweep
        self.picture = SceneEditor(controller, self.clock)
        self.pages = Pages(120)
        self.pages.turn_to(self.picture)
        self.scenes = SceneChooser(controller)
        self.views = TabBar("View", "Side", "Top", "Game")
        self.views.setUsesScrollButtons(False)
        self.views.currentChanged.connect(self._look_from)
        self.roll = _button("Roll again")
        self.roll.clicked.connect(controller.roll_again)
        self.edit = _button("Edit scene")
        self.edit.setCheckable(True)
        self.edit.toggled.connect(self._show_tools)
        self.playback_bar = PlaybackBar(controller, self.clock)
        self.details = Details(controller, self.clock, self.sweep)
        self.outcome = Outcome(controller, self.sweep)
        for view in (self.picture, self.outcome):
            FocusRing(view)
        parts = self._heading(), (self.pages, 5), self.playback_bar, (self.details, 3), self.outcome
        self._column = vbox(*parts, parent=self, margins=(0, 0, 0, 0), spacing=0)
        self._usual_view: int | None = None  # The one to go back to, while only the Game view is offered.
        controller.subject_replaced.connect(self._start_playing)
        controller.refreshed.connect(self._show_game)
        self.clock.moved.connect(self._show_game_frame)

    def _heading(self) -> QHBoxLayout:
        more, menu = QPushButton("More"), QMenu(self)
        menu.addMenu(TargetMenu(self.controller, self.picture.edit_scene, menu))
        for text, act in (
            ("Fit to view", self._fit),
            ("Copy image", self.copy_image),
            ("Save image…", self.save_image),
            ("Load scene…", self.scenes.load),
            ("Save scene…", self.scenes.save),
        ):
            self.picture.addAction(menu.addAction(text, act))
        forget = menu.addAction("Forget my scene", self.scenes.forget)
        menu.aboutToShow.connect(lambda: forget.setEnabled(self.scenes.shows_own))
        more.setMenu(menu)
        more.setFixedWidth(self.fontMetrics().horizontalAdvance(more.text()) + MENU_ARROW_ROOM)
        self.scenes.setMaximumWidth(250)
        row = QHBoxLayout()
        row.setSpacing(4)
        row.setContentsMargins(0, 0, 2, 2)
        row.addWidget(self.views, alignment=Qt.AlignmentFlag.AlignBottom)
        row.addWidget(self.roll)
        row.addStretch(1)
        row.addWidget(self.scenes, 4)
        row.addWidget(self.edit)
        row.addWidget(more)
        return row

    @cached_property
    def tools(self) -> "SceneTools":
        from editor.ui.preview.scene_editor.tools import SceneTools

        tools = SceneTools(self.picture)
        tools.brush_selected.connect(lambda: self.views.setCurrentIndex(TOP))
        self._column.insertWidget(1, tools)
        return tools

    @cached_property
    def game(self) -> "GameView":
        from editor.ui.preview.game_view.view import GameView

        game = GameView()
        FocusRing(game)
        self.controller.workspace.opened.connect(game.clear)
        return game

    @cached_property
    def film_strip(self) -> "FilmStrip":
        from editor.ui.preview.film_strip import FilmStrip

        strip = FilmStrip(self.controller, self.clock)
        self._column.insertWidget(self._column.indexOf(self.playback_bar), strip)
        return strip

    def _show_tools(self, shown: bool) -> None:
        self.tools.setVisible(shown)
        self.tools.select_brush(None)
        if shown:
            self.views.setCurrentIndex(TOP)

    def _look_from(self, view: int) -> None:
        self.pages.turn_to(self.game if view == GAME else self.picture)
        if view == GAME:
            self._show_game()
            self.clock.play()
        else:
            self.picture.look_from(top=view == TOP)

    def _fit(self) -> None:
        (self.game if self.views.currentIndex() == GAME else self.picture).fit()

    def _start_playing(self) -> None:
        if now := self.controller.now:
            self._offer_views(now.preview.game_view_only)
            self.roll.setVisible(isinstance(now.preview, DeathPreview))
            if isinstance(now.preview, AnimationPreview):
                self.film_strip.refresh()
            self.clock.play_from_start()

    def _offer_views(self, game_only: bool) -> None:
        if game_only == (self._usual_view is not None):
            return
        view = GAME if self._usual_view is None else self._usual_view
        self._usual_view = self.views.currentIndex() if game_only else None
        self.edit.setChecked(False)
        self.edit.setVisible(not game_only)
        self.views.setVisible(not game_only)
        with QSignalBlocker(self.views):
            self.views.setCurrentIndex(view)
        self.clock.go_to(0)
        self._look_from(view)

    def _show_game(self) -> None:
        now, chosen = self.controller.now, self.controller.chosen
        if now and self.views.currentIndex() == GAME and (preview := self.controller.preview):
            self.game.show_picture(preview, now.picture, now.index(chosen))
            self._show_game_frame()

    def _show_game_frame(self) -> None:
        if self.views.currentIndex() == GAME:
            self.game.show_frame(self.clock.frame, self.clock.playing)

    def hideEvent(self, event: QHideEvent) -> None:
        self.clock.go_to(0)

    def image(self) -> QPixmap:
        """The picture, the chart and the sentence, without the controls between them."""
        self.picture.read_out("")
        parts = [part.grab() for part in (self.pages, self.details.pages, self.outcome)]
        whole, top = QPixmap(parts[0].width(), sum(part.height() for part in parts)), 0
        with QPainter(whole) as painter:
            for part in parts:
                painter.drawPixmap(0, top, part.width(), part.height(), part)
                top += part.height()
        return whole

    def copy_image(self) -> None:
        QApplication.clipboard().setPixmap(self.image())

    def save_image(self) -> None:
        name, _ = QFileDialog.getSaveFileName(self, "Save image", "preview.png", "PNG pictures (*.png)")
        if name and not self.image().save(name, None if name.lower().endswith((".jpg", ".jpeg", ".bmp")) else "PNG"):
            tell(self, f"Cannot write {name}.")


def _button(text: str) -> QToolButton:
    button = QToolButton()
    button.setText(text)
    return button

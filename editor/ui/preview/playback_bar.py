"""Play, pause, step and scrub, the game speed, and the sound switch."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QComboBox, QLabel, QSlider, QToolButton, QWidget

from editor.ui.icons import stroke_icon
from editor.ui.layouts import hbox
from editor.ui.preview.clock import Clock
from editor.ui.preview.controller import PreviewController
from editor.ui.preview.plot.readouts import moment
from editor.ui.preview.sound_switch import SoundSwitch

_ICONS = {"Play": "play", "Pause": "pause", "Previous frame": "step-back", "Next frame": "step-forward"}


class PlaybackBar(QWidget):
    def __init__(self, controller: PreviewController, clock: Clock) -> None:
        super().__init__()
        self._workspace = workspace = controller.workspace
        self._clock = clock
        self.play = self._button("Play", clock.toggle)
        self.back = self._button("Previous frame", lambda: clock.step(-1))
        self.forward = self._button("Next frame", lambda: clock.step(1))
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName("Frame")
        self.slider.valueChanged.connect(clock.go_to)
        self.time = QLabel()
        self.time.setFixedSize(self.fontMetrics().size(0, moment(888, 10)).grownBy(self.time.contentsMargins() + 2))
        self.speed = self._speed_chooser()
        self.sound = SoundSwitch(controller, clock)
        self._rates: dict[int, float] = {}
        widgets = self.play, self.back, self.forward, (self.slider, 1), self.time, self.speed, self.sound
        hbox(*widgets, parent=self, margins=(0, 0, 0, 0), spacing=2)
        clock.moved.connect(self._follow_clock)
        for signal in (workspace.opened, workspace.changed, workspace.game_speed_changed):
            signal.connect(self._follow_speed)
        self._follow_speed()

    def _button(self, name: str, act: Callable[[], None]) -> QToolButton:
        button = QToolButton()
        button.setAutoRaise(True)
        button.setAutoRepeat(name != "Play")
        button.clicked.connect(act)
        self._label(button, name)
        return button

    def _label(self, button: QToolButton, name: str) -> None:
        button.setIcon(stroke_icon(_ICONS[name]))
        button.setText(name)
        button.setToolTip(name)

    def _speed_chooser(self) -> QComboBox:
        chooser = QComboBox()
        chooser.setAccessibleName("Game speed")
        chooser.setToolTip("The game's speed setting. It governs playback and every figure in seconds.")
        chooser.activated.connect(lambda: self._workspace.set_game_speed(chooser.currentData()))
        return chooser

    def _follow_speed(self) -> None:
        if (rates := self._workspace.mod.profile.game_speeds.frames_per_second) != self._rates:
            self._rates = rates
            self.speed.clear()
            for row, (setting, rate) in enumerate(rates.items()):
                self.speed.addItem(f"{rate:.3g} frames/s", setting)
                self.speed.setItemData(row, f"GameSpeed={setting} in the game's options", Qt.ItemDataRole.ToolTipRole)
        self.speed.setCurrentIndex(self.speed.findData(self._workspace.game_speed))

    def _follow_clock(self) -> None:
        clock = self._clock
        frame = min(clock.frame, clock.last_frame)
        with QSignalBlocker(self.slider):
            self.slider.setMaximum(clock.last_frame)
            self.slider.setValue(frame)
        self.time.setText(moment(frame, clock.frames_per_second))
        if self.play.text() != (name := "Pause" if clock.playing else "Play"):
            self._label(self.play, name)

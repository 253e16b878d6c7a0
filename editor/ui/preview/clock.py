"""The frame that the preview shows, moving at the game's speed."""

import time

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from editor.ui.preview.controller import PreviewController

AFTERMATH_FRAMES = 30  # Playback runs on for the last explosion to fade.


class Clock(QObject):
    moved = Signal()
    """The frame or the last frame changed, or playback started or stopped."""

    def __init__(self, controller: PreviewController) -> None:
        super().__init__(controller)
        self._controller = controller
        self.frame = self.last_frame = 0
        self._loops = False
        self._ticked_at = 0.0
        self._timer = QTimer(self)
        self._timer.setTimerType(Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        controller.redrawn.connect(self._measure)

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    @property
    def frames_per_second(self) -> float:
        return self._controller.workspace.frames_per_second

    def play(self, loops: bool = True) -> None:
        self._loops, self._ticked_at = loops, time.monotonic()
        self._timer.start(int(1000 / self.frames_per_second))
        self.moved.emit()

    def play_from_start(self) -> None:
        """Play once, or in a loop if it was already looping."""
        self.frame = 0
        self.play(self.playing and self._loops)

    def toggle(self) -> None:
        if self.playing:
            self.go_to(self.frame)
        else:
            self.play()

    def go_to(self, frame: int) -> None:
        self._timer.stop()
        self.frame = min(max(frame, 0), self.last_frame)
        self.moved.emit()

    def step(self, frames: int) -> None:
        self.go_to(min(self.frame, self.last_frame) + frames)

    def _measure(self) -> None:
        controller = self._controller
        self.last_frame = controller.now.last_frame(controller.chosen) if controller.now else 0
        if self.playing and controller.now:
            self._timer.setInterval(int(1000 / self.frames_per_second))
            self.moved.emit()
        else:
            self.go_to(self.frame)

    def _tick(self) -> None:
        """Frames are counted off real time, so that a slow paint does not slow the flight."""
        frames = round((time.monotonic() - self._ticked_at) * self.frames_per_second)
        self._ticked_at += frames / self.frames_per_second
        self.frame += frames
        if self.frame > self.last_frame + AFTERMATH_FRAMES:
            self.frame = 0
            if not self._loops:
                self._timer.stop()
        self.moved.emit()

"""The button that lets a preview's playback be heard."""

from PySide6.QtWidgets import QToolButton

from editor.errors import Refusal
from editor.previews.sound_cues import sound_cues
from editor.ui.icons import stroke_icon
from editor.ui.preview.clock import Clock
from editor.ui.preview.controller import PreviewController


class SoundSwitch(QToolButton):
    def __init__(self, controller: PreviewController, clock: Clock) -> None:
        super().__init__()
        self._controller, self._clock = controller, clock
        self._heard = -1  # The last frame whose sounds have been started.
        self._cues: set[tuple[int, str]] | None = None
        self._silent: set[str] = set()  # The sounds that could not be played.
        self.setText("Sound")
        self.setAutoRaise(True)
        self.setCheckable(True)
        self._show_state()
        self.toggled.connect(self._switched)
        clock.moved.connect(self._follow_clock)
        controller.subject_replaced.connect(self._rewind)
        for signal in (controller.redrawn, controller.refreshed):
            signal.connect(self._forget_cues)

    def _show_state(self) -> None:
        self.setIcon(stroke_icon("sound" if self.isChecked() else "muted"))
        self.setToolTip("Mute playback" if self.isChecked() else "Switch on the sound of playback")

    def _switched(self) -> None:
        from editor.ui.sound.output import output

        self._show_state()
        self._silent.clear()
        output().stop()

    def _rewind(self) -> None:
        self._heard = -1

    def _forget_cues(self) -> None:
        self._cues = None
        self._silent.clear()

    def _follow_clock(self) -> None:
        frame, playing = self._clock.frame, self._clock.playing
        first = 0 if frame < self._heard else self._heard + 1
        self._heard = frame if playing or frame else -1
        if playing and self.isChecked() and first <= frame:
            for sound in sorted({sound for start, sound in self._current_cues() if first <= start <= frame}):
                self._play(sound)

    def _current_cues(self) -> set[tuple[int, str]]:
        controller = self._controller
        if self._cues is None and (now := controller.now) and (preview := controller.preview) and not now.refused:
            self._cues = sound_cues(preview, now.picture, controller.flight, now.index(controller.chosen))
        return self._cues or set()

    def _play(self, sound: str) -> None:
        """A sound that cannot be played is reported once, and not on every pass of a loop."""
        from editor.ui.sound.output import NoDevice, output

        if sound in self._silent:
            return
        try:
            output().play(self._controller.workspace.mod, sound)
        except Refusal as refusal:
            self._silent.add(sound)
            self.setChecked(not isinstance(refusal, NoDevice))
            self._controller.workspace.noticed.emit(str(refusal))

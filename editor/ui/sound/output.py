"""The audio device, and the mixing of the sounds that play at one time."""

from collections import deque
from collections.abc import Generator
from functools import cache

import miniaudio
import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication

from editor.artwork.sounds import load_sound
from editor.errors import Refusal
from editor.mod.model import Mod
from editor.mod.sounds import volume
from editor.ui.timers import single_shot

RATE, CHANNELS = 44100, 2
MOST_AT_ONCE = 8
_BUFFER_MS = 50
_IDLE_MS = 10_000  # The device is let go after this much silence.
# The null backend would pretend to play on a machine that has no device.
_BACKENDS = [backend for backend in miniaudio.Backend if backend.name not in ("NULL", "CUSTOM")]


class NoDevice(Refusal):
    pass


class _Voice:
    """A sound that is playing. Only the device's thread takes from it."""

    def __init__(self, samples: NDArray[np.int16], volume: float) -> None:
        self.left, self._volume = samples, volume

    def take(self, count: int) -> NDArray[np.float64]:
        taken, self.left = self.left[:count], self.left[count:]
        return np.pad(taken.astype(np.float64) * self._volume, (0, count - len(taken)))


class Output(QObject):
    def __init__(self, parent: QObject | None) -> None:
        super().__init__(parent)
        self._device: miniaudio.PlaybackDevice | None = None
        self._voices: deque[_Voice] = deque(maxlen=MOST_AT_ONCE)
        self._idle = single_shot(self, self.close)

    def play(self, mod: Mod, sound: str, turn: int = 0) -> None:
        """Start a sound over those that are playing, or raise Refusal."""
        audio, signed = load_sound(mod, sound, turn), miniaudio.SampleFormat.SIGNED16
        self._open()
        data = audio.samples.tobytes()
        frames = miniaudio.convert_frames(signed, audio.channels, audio.rate, data, signed, CHANNELS, RATE)
        self._voices.append(_Voice(np.frombuffer(frames, np.int16), volume(mod, sound)))
        self._idle.start(max(self._idle.remainingTime(), int(1000 * audio.seconds) + _IDLE_MS))

    def stop(self) -> None:
        self._voices.clear()

    def close(self) -> None:
        self.stop()
        if self._device:
            self._device.close()
            self._device = None

    def _open(self) -> None:
        if self._device and self._device.running:
            return
        self.close()  # It stops running when it is unplugged.
        mixer = self._mix()
        next(mixer)
        try:
            self._device = miniaudio.PlaybackDevice(
                nchannels=CHANNELS, sample_rate=RATE, buffersize_msec=_BUFFER_MS, backends=_BACKENDS
            )
            self._device.start(mixer)
        except miniaudio.MiniaudioError as error:
            raise NoDevice("No audio device was found, so nothing can be heard.") from error

    def _mix(self) -> Generator[bytes, int, None]:
        """Runs in the device's thread, which sends the number of frames that it wants."""
        frames = yield b""
        while True:
            mixed = np.zeros(frames * CHANNELS)
            for voice in self._voices.copy():
                if len(voice.left):
                    mixed += voice.take(len(mixed))
            frames = yield mixed.clip(-32768, 32767).astype(np.int16).tobytes()


@cache
def output() -> Output:
    """The program's one output."""
    application = QApplication.instance()
    assert application
    made = Output(application)
    application.aboutToQuit.connect(made.close)
    return made

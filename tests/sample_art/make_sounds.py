"""Synthesise the sounds of both sample mods and pack them: `python -m tests.sample_art.make_sounds`."""

import numpy as np

from editor.folders import SAMPLE_MOD, YR_SAMPLE_MOD
from editor.storage.opening import open_mod
from tests.assets.sound_writers import aud_bytes, wav_bytes
from tests.assets.writers import mix_bytes

RATE = 22050
PEAK = 16000


def times(seconds):
    return np.arange(int(seconds * RATE)) / RATE


def noise(seconds, smoothing):
    """The more samples it is smoothed over, the duller it sounds."""
    hiss = np.convolve(np.random.default_rng(1).normal(size=len(times(seconds))), np.hanning(smoothing + 2), "same")
    return hiss / abs(hiss).max()


def glide(seconds, start, end):
    """A tone that slides from one pitch to another."""
    return np.sin(2 * np.pi * np.cumsum(np.geomspace(start, end, len(times(seconds)))) / RATE)


def faded(wave, attack=0.002):
    rise = np.minimum(np.arange(len(wave)) / (attack * RATE), 1)
    shaped = wave * rise * np.linspace(1, 0, len(wave)) ** 3
    return (shaped / abs(shaped).max() * PEAK).astype(np.int16)


def sounds():
    return {
        "BANG": faded(noise(0.8, 30) + 0.5 * glide(0.8, 110, 35)),
        "THUD": faded(glide(0.2, 150, 55) + 0.3 * noise(0.2, 40)),
        "CLANG": faded(sum(glide(0.45, pitch, pitch) for pitch in (520, 1180, 1730, 2660)) + noise(0.45, 2)),
        "CRACK": faded(noise(0.14, 3)),
        "WHOOSH": faded(noise(0.7, 10), attack=0.25),
        "ZAP": faded(glide(0.35, 2600, 180) + 0.15 * noise(0.35, 1)),
        "PLOP": faded(glide(0.14, 240, 900) + 0.2 * noise(0.14, 12)),
    }


if __name__ == "__main__":
    for folder, ending, write in ((SAMPLE_MOD, "AUD", aud_bytes), (YR_SAMPLE_MOD, "WAV", wav_bytes)):
        files = {f"{name}.{ending}": write(sounds()[name]) for name in open_mod(folder).sounds.values()}
        (folder / "ecache02.mix").write_bytes(mix_bytes(files))

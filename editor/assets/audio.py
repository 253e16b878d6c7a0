"""A decoded sound, and what the readers of every sound format share."""

from array import array
from collections.abc import Sequence
from typing import NamedTuple

from editor.errors import Refusal

MAX_SAMPLES = 2_000_000  # Decoding this many takes about a second.
RATES = range(1000, 192_001)


class Audio(NamedTuple):
    samples: "array[int]"  # Signed, of 16 bits. The channels alternate.
    channels: int
    rate: int

    @property
    def seconds(self) -> float:
        return len(self.samples) / self.channels / self.rate


def pcm_samples(data: bytes, *, sixteen_bit: bool) -> "array[int]":
    return array("h", data[: len(data) & ~1] if sixteen_bit else (byte - 128 << 8 for byte in data))


def interleaved(channels: Sequence[Sequence[int]]) -> "array[int]":
    return array("h", [sample for frame in zip(*channels, strict=False) for sample in frame])


def checked_audio(samples: "array[int]", channels: int, rate: int, name: str) -> Audio:
    if len(samples) < channels or rate not in RATES:
        raise damaged(name)
    return Audio(samples[: len(samples) - len(samples) % channels], channels, rate)


def require_length(samples: int, name: str) -> None:
    if samples > MAX_SAMPLES:
        raise Refusal(f"{name} is longer than the limit of {MAX_SAMPLES:,} samples.")


def damaged(name: str) -> Refusal:
    return Refusal(f"{name} is cut off or damaged.")

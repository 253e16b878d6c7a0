"""Westwood's AUD sounds, and the IMA ADPCM coding that they share with the samples of a BAG file."""

import struct
from array import array
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from editor.errors import Refusal

HEADER = struct.Struct("<HIIBB")
CHUNK = struct.Struct("<HHI")
CHUNK_MARK = 0xDEAF
STEREO, SIXTEEN_BIT = 1, 2
RAW, WESTWOOD, IMA = 0, 1, 99
MAX_SAMPLES = 2_000_000  # Decoding this many takes about a second.
RATES = range(1000, 192_001)

IMA_STEPS = (
    *(7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66, 73, 80, 88, 97, 107),
    *(118, 130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449, 494, 544, 598, 658, 724, 796, 876),
    *(963, 1060, 1166, 1282, 1411, 1552, 1707, 1878, 2066, 2272, 2499, 2749, 3024, 3327, 3660, 4026, 4428, 4871, 5358),
    *(5894, 6484, 7132, 7845, 8630, 9493, 10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086),
    *(29794, 32767),
)
_INDEX_CHANGES = (-1, -1, -1, -1, 2, 4, 6, 8)
_WESTWOOD_STEPS = (-9, -8, -6, -5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 6, 8)


class Audio(NamedTuple):
    samples: "array[int]"  # Signed, of 16 bits. The channels alternate.
    channels: int
    rate: int

    @property
    def seconds(self) -> float:
        return len(self.samples) / self.channels / self.rate


class ImaChannel:
    """The state of one channel's decoder."""

    def __init__(self, sample: int = 0, index: int = 0) -> None:
        self.sample, self.index = sample, min(index, len(IMA_STEPS) - 1)

    def decode(self, code: bytes) -> list[int]:
        sample, index, last, samples = self.sample, self.index, len(IMA_STEPS) - 1, []
        for byte in code:
            for nibble in (byte & 15, byte >> 4):
                step = IMA_STEPS[index]
                change = (step >> 3) + (nibble & 1 and step >> 2) + (nibble & 2 and step >> 1) + (nibble & 4 and step)
                sample = max(sample - change, -32768) if nibble & 8 else min(sample + change, 32767)
                index = min(max(index + _INDEX_CHANGES[nibble & 7], 0), last)
                samples.append(sample)
        self.sample, self.index = sample, index
        return samples


def read_aud(data: bytes, name: str) -> Audio:
    if len(data) < HEADER.size:
        raise damaged(name)
    rate, size, _, flags, codec = HEADER.unpack_from(data)
    body, channels = data[HEADER.size : HEADER.size + size], 2 if flags & STEREO else 1
    if len(body) < size or codec not in (RAW, WESTWOOD, IMA):
        raise damaged(name)
    states, samples = [ImaChannel() for _ in range(channels)], array("h")
    for payload, output_size in [(body, size)] if codec == RAW else _chunks(body, name):
        if len(payload) == output_size:
            samples += pcm_samples(payload, sixteen_bit=bool(flags & SIXTEEN_BIT))
        elif codec == IMA:
            samples += interleaved([state.decode(payload[at::channels]) for at, state in enumerate(states)])
        else:
            samples += pcm_samples(_westwood_samples(payload, output_size, name), sixteen_bit=False)
        require_length(len(samples), name)
    return checked_audio(samples, channels, 22050 if 20000 < rate < 24000 else rate, name)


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


def _chunks(body: bytes, name: str) -> Iterator[tuple[bytes, int]]:
    """Each payload and the size that it decodes to. The game stops at a wrong mark."""
    at = 0
    while at + CHUNK.size <= len(body):
        size, output_size, mark = CHUNK.unpack_from(body, at)
        if mark != CHUNK_MARK:
            return
        at += CHUNK.size + size
        if at > len(body) or not size or not output_size:
            raise damaged(name)
        yield body[at - size : at], output_size


def _westwood_samples(payload: bytes, size: int, name: str) -> bytes:
    samples, at = bytearray([128]), 0  # The first is only what the chunk starts from.
    while len(samples) <= size:
        if at >= len(payload):
            raise damaged(name)
        mode, count = divmod(payload[at], 64)
        run = payload[at + 1 : at + count + 2] if mode < 2 or (mode == 2 and count < 32) else b""
        at += 1 + len(run)
        if mode == 0:
            changes = [(byte >> shift & 3) - 2 for byte in run for shift in (0, 2, 4, 6)]
        elif mode == 1:
            changes = [_WESTWOOD_STEPS[byte >> shift & 15] for byte in run for shift in (0, 4)]
        elif mode == 3:
            changes = [0] * (count + 1)
        else:
            samples += run
            changes = [] if count < 32 else [(count & 15) - (count & 16)]
        for change in changes:
            samples.append(min(max(samples[-1] + change, 0), 255))
    return bytes(samples[1 : size + 1])

"""Westwood's AUD sounds."""

import struct
from array import array
from collections.abc import Iterator

from editor.assets.audio import Audio, checked_audio, damaged, interleaved, pcm_samples, require_length
from editor.assets.ima import ImaChannel

HEADER = struct.Struct("<HIIBB")
CHUNK = struct.Struct("<HHI")
CHUNK_MARK = 0xDEAF
STEREO, SIXTEEN_BIT = 1, 2
RAW, WESTWOOD, IMA = 0, 1, 99
_WESTWOOD_STEPS = (-9, -8, -6, -5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 6, 8)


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

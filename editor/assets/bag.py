"""BAG files, which hold many samples, and the IDX files that list them."""

import struct
from array import array
from typing import NamedTuple

from editor.assets.aud import SIXTEEN_BIT, STEREO
from editor.assets.audio import Audio, checked_audio, damaged, interleaved, pcm_samples, require_length
from editor.assets.ima import ImaChannel

HEADER = struct.Struct("<4sII")
ENTRY = struct.Struct("<16s5I")
SIGNATURE = (b"GABA", 2)
ADPCM = 8
_OPENING = struct.Struct("<hBx")
_RUN = 4  # The channels of a block alternate after this many bytes.


class BagEntry(NamedTuple):
    offset: int
    size: int
    rate: int
    flags: int
    block_size: int


def read_index(data: bytes, name: str) -> dict[str, BagEntry]:
    """The entries by their names in upper case."""
    if len(data) < HEADER.size:
        raise damaged(name)
    signature, version, count = HEADER.unpack_from(data)
    end = HEADER.size + count * ENTRY.size
    if (signature, version) != SIGNATURE or end > len(data):
        raise damaged(name)
    rows = ENTRY.iter_unpack(data[HEADER.size : end])
    return {sample.partition(b"\0")[0].decode("latin-1").upper(): BagEntry(*fields) for sample, *fields in rows}


def read_bag_sample(data: bytes, entry: BagEntry, name: str) -> Audio:
    channels, sixteen_bit = 2 if entry.flags & STEREO else 1, bool(entry.flags & SIXTEEN_BIT)
    if not entry.flags & ADPCM:
        require_length(len(data) // (1 + sixteen_bit), name)
        return checked_audio(pcm_samples(data, sixteen_bit=sixteen_bit), channels, entry.rate, name)
    require_length(2 * len(data), name)
    openings = _OPENING.size * channels
    if entry.block_size <= openings:
        raise damaged(name)
    samples = array("h")
    for start in range(0, len(data) - openings + 1, entry.block_size):
        block = data[start : start + entry.block_size]
        samples += interleaved([_channel_samples(block, channel, channels) for channel in range(channels)])
    return checked_audio(samples, channels, entry.rate, name)


def _channel_samples(block: bytes, channel: int, channels: int) -> list[int]:
    opening, *runs = (block[at : at + _RUN] for at in range(channel * _RUN, len(block), channels * _RUN))
    first, index = _OPENING.unpack(opening)
    return [first, *ImaChannel(first, index).decode(b"".join(runs))]

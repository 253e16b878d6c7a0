"""WAV, OGG, FLAC and MP3 sounds, which miniaudio decodes."""

import struct
import zlib
from array import array

from editor.assets.audio import RATES, Audio, checked_audio, damaged, require_length

OGG_PAGE = struct.Struct("<5xB16x4sB")  # Its flags, its checksum and the number of its segments.
LAST_PAGE = 4
_MIRRORED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


def read_common_audio(data: bytes, name: str) -> Audio:
    """The ending of `name` tells the format."""
    import miniaudio  # It imports numpy, which the checks do without.

    read_header = {
        "OGG": miniaudio.vorbis_get_info,
        "FLAC": miniaudio.flac_get_info,
        "MP3": miniaudio.mp3_get_info,
    }.get(name.rpartition(".")[2], miniaudio.wav_get_info)
    if name.endswith(".OGG"):
        data = _checked_ogg(data, name)
    samples = array("h")
    try:
        header = read_header(data)
        if header.nchannels not in (1, 2) or header.sample_rate not in RATES:
            raise damaged(name)
        # A header may understate the length, so the samples are counted as they come.
        for chunk in miniaudio.stream_memory(data, nchannels=header.nchannels, sample_rate=header.sample_rate):
            samples += chunk
            require_length(len(samples), name)
    except miniaudio.MiniaudioError as error:
        raise damaged(name) from error
    return checked_audio(samples, header.nchannels, header.sample_rate, name)


def _checked_ogg(data: bytes, name: str) -> bytes:
    """Up to its last page. The decoder tests no checksum, and a damaged page can make it crash the program."""
    at, flags = 0, 0
    while not flags & LAST_PAGE:
        if len(data) < (table := at + OGG_PAGE.size):
            raise damaged(name)
        flags, checksum, segments = OGG_PAGE.unpack_from(data, at)
        end = table + segments + sum(data[table : table + segments])
        page = data[at : table - 5] + bytes(4) + data[table - 1 : end]
        # It is zlib's checksum with the bits in the other order, and without the two inversions.
        found = zlib.crc32(page.translate(_MIRRORED), 0xFFFFFFFF) ^ 0xFFFFFFFF
        if found.to_bytes(4, "big").translate(_MIRRORED) != checksum:
            raise damaged(name)
        at = end
    return data[:at]

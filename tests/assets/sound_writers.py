"""Writers of the games' sound formats."""

import io
import struct
import wave

import numpy as np


def aud_bytes(samples, rate=22050):
    """Sixteen-bit mono, without compression."""
    data = np.asarray(samples, "<i2").tobytes()
    return struct.pack("<HIIBB", rate, len(data), len(data), 2, 0) + data


def coded_aud_bytes(codec, flags, *chunks):
    """Each chunk is its payload and the size that it decodes to."""
    body = b"".join(struct.pack("<HHI", len(payload), size, 0xDEAF) + payload for payload, size in chunks)
    return struct.pack("<HIIBB", 22050, len(body), sum(size for _, size in chunks), flags, codec) + body


def wav_bytes(samples, rate=22050):
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, rate, 0, "NONE", ""))
        writer.writeframes(np.asarray(samples, "<i2").tobytes())
    return file.getvalue()


def bag_bytes(entries):
    """The IDX and the BAG of {name: (data, flags, block size)}."""
    index, bag = struct.pack("<4sII", b"GABA", 2, len(entries)), b""
    for name, (data, flags, block_size) in entries.items():
        index += struct.pack("<16s5I", name.encode(), len(bag), len(data), 22050, flags, block_size)
        bag += data
    return index, bag

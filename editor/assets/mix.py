"""MIX archives. Only the index is kept in memory, and no file stays open: Windows could not replace it."""

import os
import struct
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from editor.errors import Refusal
from editor.ini.hash_order import name_hash

MAX_READ_BYTES = 64 * 1024 * 1024
ENCRYPTED_FLAG = 2
PUBLIC_MODULUS = 0x51BCDA086D39FCE4565160D651713FA2E8AA54FA6682B04AABDD0E6AF8B0C1E6D1FB4F3DAA437F15
PUBLIC_EXPONENT = 65537
KEY_PART_BYTES = 40
KEY_BYTES = 56
CIPHER_BLOCK = 8

FLAGS = struct.Struct("<HH")
HEADER = struct.Struct("<HI")
ENTRY = struct.Struct("<iII")


class Replaced(Refusal):
    """The file on disk is no longer the one whose index was read."""


@dataclass(frozen=True)
class Extent:
    """Where some bytes lie on disk: a whole file, or a member at any depth of nesting."""

    label: str
    path: Path
    stamp: tuple[int, int]
    start: int
    size: int
    limit: int  # Where the enclosing file or member really ends, which is early if it is truncated.
    unsaved: bytes | None = field(default=None, repr=False)  # The whole of a file that is not on disk yet.

    @staticmethod
    def of_file(path: Path) -> "Extent":
        try:
            status = path.stat()
        except OSError as error:
            raise Refusal(f"{path.name} cannot be read: {error.strerror}.") from error
        return Extent(path.name.upper(), path, _stamp(status), 0, status.st_size, status.st_size)

    def read(self, offset: int = 0, size: int | None = None) -> bytes:
        """All of the bytes, or `size` of them from `offset`."""
        size = self.size if size is None else size
        if self.start + offset + size > min(self.limit, self.start + self.size):
            raise Refusal(f"{self.label} is cut off or damaged: it claims more bytes than there are.")
        if size > MAX_READ_BYTES:
            raise Refusal(f"{self.label} is larger than the limit of {MAX_READ_BYTES >> 20} MB.")
        if self.unsaved is not None:
            return self.unsaved[self.start + offset : self.start + offset + size]
        try:
            with self.path.open("rb") as file:
                if _stamp(os.fstat(file.fileno())) == self.stamp:
                    file.seek(self.start + offset)
                    if len(data := file.read(size)) == size:
                        return data
        except FileNotFoundError:
            pass
        except OSError as error:
            raise Refusal(f"{self.path.name} cannot be read: {error.strerror}.") from error
        raise Replaced(f"{self.path.name} is being changed by another program.")


@dataclass(frozen=True)
class Mix:
    """The index of one archive. It holds hashes and no names, so a member can only be asked for by name."""

    extent: Extent
    body: int
    entries: Mapping[int, tuple[int, int]]

    def find(self, name: str) -> Extent | None:
        entry = self.entries.get(member_hash(name))
        if entry is None:
            return None
        whole = self.extent
        return replace(
            whole,
            label=f"{whole.label}/{name.upper()}",
            start=whole.start + self.body + entry[0],
            size=entry[1],
            limit=min(whole.limit, whole.start + whole.size),
        )


def member_hash(name: str) -> int:
    """The number under which an archive keeps a name."""
    return name_hash(name.encode("cp1252", "replace").upper())


def open_mix(extent: Extent) -> Mix:
    """Read the index of an archive in the old, flagged or encrypted form. A trailing checksum is not needed."""
    old_count, flags = FLAGS.unpack(extent.read(0, FLAGS.size))
    if not old_count and flags & ENCRYPTED_FLAG:
        index, body = _decrypt_index(extent)
    else:
        start = 0 if old_count else FLAGS.size
        count, _ = HEADER.unpack(extent.read(start, HEADER.size))
        index = extent.read(start + HEADER.size, count * ENTRY.size)
        body = start + HEADER.size + len(index)
    return Mix(extent, body, {code: (offset, size) for code, offset, size in ENTRY.iter_unpack(index)})


def blowfish_key(key_block: bytes) -> bytes:
    """Undo the RSA that hides an archive's key."""
    parts = (int.from_bytes(part, "little") for part in (key_block[:KEY_PART_BYTES], key_block[KEY_PART_BYTES:]))
    plain = (pow(part, PUBLIC_EXPONENT, PUBLIC_MODULUS).to_bytes(KEY_PART_BYTES, "little")[:-1] for part in parts)
    return b"".join(plain)[:KEY_BYTES]


def _decrypt_index(extent: Extent) -> tuple[bytes, int]:
    from Crypto.Cipher import Blowfish  # Slow to import, and most mods have no encrypted archive.

    cipher = Blowfish.new(blowfish_key(extent.read(FLAGS.size, 2 * KEY_PART_BYTES)), Blowfish.MODE_ECB)
    start = FLAGS.size + 2 * KEY_PART_BYTES
    count, _ = HEADER.unpack_from(cipher.decrypt(extent.read(start, CIPHER_BLOCK)))
    length = HEADER.size + count * ENTRY.size
    padded = length + -length % CIPHER_BLOCK
    return cipher.decrypt(extent.read(start, padded))[HEADER.size : length], start + padded


def _stamp(status: os.stat_result) -> tuple[int, int]:
    return status.st_mtime_ns, status.st_size

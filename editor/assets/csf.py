"""CSF string tables, which hold the texts that players see."""

import struct
from collections.abc import Mapping
from typing import NamedTuple

from editor.errors import Refusal

HEADER = struct.Struct("<4s4xI8xi")
LABEL = struct.Struct("<4sII")
STRING = struct.Struct("<4sI")
LENGTH = struct.Struct("<I")
ANY_LANGUAGE = -1
INVERTED = bytes(range(255, -1, -1))


class Csf(NamedTuple):
    language: int
    texts: Mapping[str, str]  # By label, in lower case.


def read_csf(data: bytes, name: str) -> Csf:
    if len(data) < HEADER.size or not data.startswith(b" FSC"):
        raise Refusal(f"{name} is not a CSF string table.")
    _, count, language = HEADER.unpack_from(data)
    texts, place = {}, HEADER.size
    for number in range(1, count + 1):
        try:
            label, text, place = _read_label(data, place)
        except (struct.error, ValueError):
            raise Refusal(f"{name} is cut off or damaged at label {number:,} of {count:,}.") from None
        texts[label.lower()] = text
    return Csf(language, texts)


def _read_label(data: bytes, place: int) -> tuple[str, str, int]:
    """A label, the first of its strings, and where the next label starts."""
    tag, count, length = LABEL.unpack_from(data, place)
    place += LABEL.size + length
    label, strings = data[place - length : place], []
    for _ in range(count):
        kind, units = STRING.unpack_from(data, place)
        place += STRING.size + 2 * units
        strings.append(data[place - 2 * units : place])
        if kind == b"WRTS":  # The name of a sound follows.
            place += LENGTH.size + LENGTH.unpack_from(data, place)[0]
        elif kind != b" RTS":
            raise ValueError(kind)
    if tag != b" LBL" or place > len(data):
        raise ValueError(tag)
    return label.decode("latin-1"), b"".join(strings[:1]).translate(INVERTED).decode("utf-16-le", "replace"), place

"""Refusing what is not an INI file, and converting the text files that the game cannot read."""

import codecs
import re
from pathlib import Path

from editor.errors import Refusal
from editor.ini.encoding import WESTERN
from editor.ini.limits import require_limits, require_size

_SIGNATURES = (b"MZ", b"\x7fELF", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"BM", b"RIFF", b"PK\3\4", b"Rar!", b"7z\xbc")
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x19\x1b-\x1f]")
_A_SECTION = re.compile(rb"\[[ -~]{1,99}\][^\n]{0,999}\n")
_UTF16_BOMS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_UTF16_LINE = re.compile(rb"(?:[\t\r -~]\0){3}\n\0")


class NeedsConversion(Refusal):
    """A text file that the game cannot read as it is. `converted` is the same text in a form that it can."""

    def __init__(self, path: Path, cause: str, converted: bytes) -> None:
        super().__init__(f"{path.name} {cause}, which the game cannot read. Ricochet's window can convert it.")
        self.path = path
        self.cause = cause
        self.converted = converted


def read_ini_bytes(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise Refusal(f"{path} is not a file.")
        require_size(path.stat().st_size, f"{path.name} holds")
        data = path.read_bytes()
    except OSError as error:
        raise Refusal(f"{path.name} cannot be read: {error.strerror}.") from None
    require_text(path, data)
    require_limits(data, f"{path.name} holds")
    return data


def require_text(path: Path, data: bytes) -> None:
    """Refuse binary data, and text in a form that the game cannot read."""
    head = data[:4096]
    signed = head.startswith(_SIGNATURES) and b"\0" in head and not _A_SECTION.search(head[:256])
    if not signed and (head.startswith(_UTF16_BOMS) or _UTF16_LINE.search(head[:256])):
        raise NeedsConversion(path, 'is saved as UTF-16 ("Unicode")', _from_utf16(data))
    if signed or (len(_CONTROL.findall(head)) > len(head) // 20 + 8 and not _holds_text(data)):
        raise Refusal(f"{path.name} is not an INI file: it holds a picture, a program or other binary data.")
    if b"\n" not in data.rstrip() and b"\r" in data.rstrip():
        raise NeedsConversion(path, "ends its lines with CR alone", data.replace(b"\r", b"\r\n"))


def _holds_text(data: bytes) -> bool:
    """Whether the data begins like an INI file, apart from the runs of NULs that a crash can leave."""
    head = data.replace(b"\0", b"")[:4096]
    return bool(_A_SECTION.search(head)) and len(_CONTROL.findall(head)) <= len(head) // 20 + 32


def _from_utf16(data: bytes) -> bytes:
    text = data.decode("utf-16-be" if data.startswith(b"\0") else "utf-16", "replace")
    western = text.encode(WESTERN, "ignore")
    return western if len(western) == len(text) else text.encode("utf-8")

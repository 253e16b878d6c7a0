"""The most that an INI file may hold. Within these limits a file opens and is checked in bounded time and memory."""

import codecs
import re

from editor.errors import Refusal
from editor.ini.lines import LATER_HEADER, RAW

MAX_BYTES = 64 * 1024 * 1024
MAX_LINES = 500_000
MAX_SECTIONS = 50_000
MAX_KEYS = 300_000
MAX_COMMAS = 200_000  # Each item of a list can make a type, which takes far more memory than its name.
MAX_LINE_BYTES = 200_000

_LATER_KEY = re.compile(r"\n[^\n;=]++=")


def require_size(size: int, subject: str) -> None:
    if size > MAX_BYTES:
        raise Refusal(f"{subject} more than {MAX_BYTES >> 20} MB, the limit for an INI file.")


def require_limits(data: bytes, subject: str) -> int:
    """Refuse a file that is past a limit, in a sentence that begins with `subject`, such as "rules.ini holds".

    The result is a number of bytes of new sections that the file can surely take, whatever they hold.
    """
    require_size(len(data), subject)
    lines = _room(_signs(data, b"\n", MAX_LINES) + (not data.endswith(b"\n")), MAX_LINES, "lines", subject)
    commas = _room(_signs(data, b",", MAX_COMMAS), MAX_COMMAS, "commas", subject)
    sections = _room(_at_most(data, b"[", LATER_HEADER, MAX_SECTIONS), MAX_SECTIONS, "sections", subject)
    keys = _room(_at_most(data, b"=", _LATER_KEY, MAX_KEYS), MAX_KEYS, "keys", subject)
    if number := _long_line(data):
        raise Refusal(
            f"{subject} more than {MAX_LINE_BYTES:,} bytes in line {number}, the limit for a line of an INI file."
        )
    return min(MAX_BYTES - len(data), lines, commas, sections, keys, MAX_LINE_BYTES)


def _room(count: int, limit: int, things: str, subject: str) -> int:
    if count > limit:
        raise Refusal(f"{subject} more than {limit:,} {things}, the limit for an INI file.")
    return limit - count


def _signs(data: bytes, sign: bytes, limit: int) -> int:
    """An upper bound on the signs in a file. They are counted only if its size comes near the limit."""
    return len(data) if len(data) < limit * 0.9 else data.count(sign)


def _at_most(data: bytes, sign: bytes, line: re.Pattern[str], limit: int) -> int:
    """An upper bound on the matching lines. Counting `sign` is quicker, and is enough while within the limit."""
    if (signs := _signs(data, sign, limit)) <= limit:
        return signs
    return len(line.findall("\n" + data.removeprefix(codecs.BOM_UTF8).decode(RAW)))


def _long_line(data: bytes) -> int | None:
    """The number of the first line that is too long. NULs do not count, as a crash can leave any number of them."""
    data, start = data.replace(b"\0", b""), 0
    while len(data) - start > MAX_LINE_BYTES:
        end = data.rfind(b"\n", start, start + MAX_LINE_BYTES)
        if end < 0:
            return data.count(b"\n", 0, start) + 1
        start = end + 1
    return None

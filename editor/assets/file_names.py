"""Which names a new art or sound file may have. They come from a mod's text, which anyone may have written."""

import re

ASSET_SUFFIXES = (
    *(".SHP", ".PAL", ".VXL", ".HVA", ".PCX"),
    *(".AUD", ".WAV", ".OGG", ".FLAC", ".MP3"),
    *(".TEM", ".SNO", ".URB", ".DES", ".LUN", ".UBN"),
)
_LONGEST = 128
_UNFIT = re.compile(r'[^ -~]|[<>:"/\\|?*]|^[ .]')
_DEVICE = re.compile(r"(CON|PRN|AUX|NUL|COM\d|LPT\d|CONIN\$|CONOUT\$) *\.")  # On Windows, with any ending.


def is_asset_name(name: str) -> bool:
    """Whether an upper-case name means an art or sound file directly in a folder, on every system."""
    return name.endswith(ASSET_SUFFIXES) and len(name) <= _LONGEST and not (_UNFIT.search(name) or _DEVICE.match(name))

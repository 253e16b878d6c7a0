"""The encodings that a file can be shown in. The file's bytes never depend on the choice."""

import codecs
import re

WESTERN = "cp1252"
ENCODINGS = {
    WESTERN: "Windows-1252 (Western)",
    "utf-8": "UTF-8",
    "cp1251": "Windows-1251 (Cyrillic)",
    "cp1250": "Windows-1250 (Central European)",
    "cp1253": "Windows-1253 (Greek)",
    "cp1254": "Windows-1254 (Turkish)",
    "gb18030": "GB18030 (Simplified Chinese)",
    "big5": "Big5 (Traditional Chinese)",
    "cp932": "Shift JIS (Japanese)",
    "cp949": "Windows-949 (Korean)",
}
# A mod has too few accented letters to tell the look-alike code pages apart.
_PROPOSED = (WESTERN, "utf-8", "cp1251", "gb18030")
_PRINTABLE = re.compile(rb"[\x20-\xff]+")


def propose_encoding(data: bytes) -> str:
    if data.isascii():
        return WESTERN
    import chardet

    lines = b"\n".join([line for line in data.split(b"\n") if not line.isascii()])
    sample = b"\n".join(run for run in _PRINTABLE.findall(lines) if not run.isascii())
    return codecs.lookup(chardet.detect(sample, include_encodings=_PROPOSED)["encoding"] or WESTERN).name

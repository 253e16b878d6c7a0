"""The checksum that ends LANGRULE.INI. With a wrong one the game does not start."""

from editor.ini.document import Document
from editor.ini.editing import set_value
from editor.ini.lines import RAW
from editor.ini.sections import read_section

SECTION = "Digest"


def digest_of(document: Document) -> str:
    import base64
    import hashlib

    raw = Document.parse(document.data, RAW)
    sections = [
        f"[{name}]\r\n" + "".join(f"{key}={value}\r\n" for key, value in values.items())
        for name in raw.places
        if name != SECTION and (values := read_section(raw, name))
    ]
    return base64.b64encode(hashlib.sha1("\r\n".join(sections).encode(RAW)).digest()).decode()


def with_digest(document: Document) -> Document:
    digest = digest_of(document)
    return document if read_section(document, SECTION).get("1") == digest else set_value(document, SECTION, "1", digest)

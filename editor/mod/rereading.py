"""Reading a mod's files again, sharing with the mod that is open all that has not changed."""

import codecs

from editor.ini.document import Document
from editor.ini.lines import RAW


def with_data(document: Document, data: bytes) -> Document:
    """A document of these bytes, in the same encoding, with every block that the two have in common."""
    if data == document.data:
        return document
    changed = document.rewritten(0, len(document.blocks), data.removeprefix(codecs.BOM_UTF8).decode(RAW))
    return Document(changed.blocks, changed.encoding, data.startswith(codecs.BOM_UTF8), changed.places)

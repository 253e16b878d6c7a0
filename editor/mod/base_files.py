"""Keeps a fix out of base files, by writing what it changed there into the files that are based on them."""

from collections.abc import Iterable

from editor.games.file_roles import Role
from editor.ini import editing
from editor.ini.document import Document
from editor.ini.sections import CLIENT, last_lines
from editor.mod.includes import with_bases
from editor.mod.model import Mod


def without_base_edits(old: Mod, new: Mod) -> Mod:
    """A mod with the values of `new` and the base files of `old`. A line that a base file lost is cleared by `Key=`."""
    bases = {name: old.documents[name] for name, file in old.files.items() if file.role is Role.BASE}
    documents = {**new.documents, **bases}
    for own in (name for name, file in old.files.items() if file.based_on and name not in bases):
        names = [file.name for file in with_bases(old.files, own)]
        touched = [section for name in names for section in _touched(documents[name], new.documents[name])]
        for section in dict.fromkeys(touched):
            wanted = _merged((new.documents[name] for name in names), section)
            present = _merged((documents[name] for name in names), section)
            for key in wanted | present:
                if key not in wanted:
                    documents[own] = editing.clear_key(documents[own], section, key, CLIENT)
                elif wanted[key] != present.get(key):
                    documents[own] = editing.set_value(documents[own], section, key, wanted[key], CLIENT)
    return old.edited(documents) if bases else new


def _touched(old: Document, new: Document) -> list[str]:
    changed = {*old.blocks} ^ {*new.blocks}
    return [block.name for block in (*new.blocks, *old.blocks) if block.name and block in changed]


def _merged(documents: Iterable[Document], section: str) -> dict[str, str]:
    values = {key: line.value for document in documents for key, line in last_lines(document, section).items()}
    return {key: value for key, value in values.items() if value}

"""Reads a mod's files again, and reuses every document and block that has not changed."""

import codecs
import os
from collections.abc import Collection, Mapping
from pathlib import Path

from editor.games.file_roles import OPTIONAL_ROLES, ModFile, Role
from editor.ini.document import Document
from editor.ini.lines import RAW
from editor.ini.validation import read_ini_bytes
from editor.mod.model import Mod
from editor.storage.game_folder import listing
from editor.storage.opening import open_mod
from editor.storage.other_files import with_same_other_files


def reread(saved: Mod, edited: Collection[str] = ()) -> Mod:
    """The mod as it is on disk now, or `saved` itself if nothing differs. Raises Refusal if it cannot be read.

    A file that is gone or no longer included stays in the mod if it is among the `edited`. So do the rules and the art.
    """
    fresh = with_same_other_files(_opened_again(saved), saved)
    files, documents, includes = dict(fresh.files), dict(fresh.documents), dict(fresh.origin.includes)
    for name, old in saved.files.items():
        new, document = counterpart(old, fresh.files), saved.documents[name]
        needed = name in edited or (old.role in (Role.RULES, Role.ART) and not (new and new.archive))
        if needed and not (new and new.loose) and (is_gone(old) or (old.archive and not (new and new.archive))):
            if new:
                del files[new.name], documents[new.name]
            files[name], documents[name] = old, document
            includes |= {written: found for written, found in saved.origin.includes.items() if found == name}
        elif new and document.same_bytes(documents[new.name]):
            documents[new.name] = document
        elif new and not is_reencoded(document, documents[new.name]):
            documents[new.name] = _sharing(document, documents[new.name])
        elif not new and name in edited:
            name = str(old.path) if name in files else name
            files[name] = old._replace(name=name, role=Role.INCLUDED)
            documents[name] = with_data(document, read_ini_bytes(old.path)) if old.loose else document
    origin = fresh.origin._replace(files=files, includes=includes, archives=saved.archives)
    if origin != saved.origin:
        map_path = next((file.path for file in files.values() if file.role is Role.MAP), None)
        return Mod(origin, documents, saved.options._replace(map=map_path))
    return saved.with_documents({name: new for name, new in documents.items() if new is not saved.documents[name]})


def counterpart(file: ModFile, files: Mapping[str, ModFile]) -> ModFile | None:
    """The file with the same path in any letter case, or else the one that has taken over its role."""
    if (namesake := files.get(file.name)) and namesake.path == file.path:
        return namesake
    same_place = (other for other in files.values() if other.path == file.path)
    other_case = (other for other in files.values() if str(other.path).lower() == str(file.path).lower())
    unique = file.role not in (Role.INCLUDED, Role.BASE, Role.MAP, Role.MAP_INI, Role.OTHER, *OPTIONAL_ROLES)
    same_part = (other for other in files.values() if unique and other.role is file.role)
    return next(same_place, None) or next(other_case, None) or next(same_part, None)


def is_gone(file: ModFile) -> bool:
    return file.loose and not os.path.exists(file.path)  # noqa: PTH110  (It says no where Path.exists would raise.)


def is_reencoded(old: Document, new: Document) -> bool:
    """Was the file saved in another encoding? An accented line that has kept its bytes shows that it was not."""
    if old.encoding == new.encoding or new.text.isascii():
        return False
    accented = {line.rstrip("\r") for line in old.text.split("\n") if not line.isascii()}
    return accented.isdisjoint(line.rstrip("\r") for line in new.text.split("\n"))


def with_data(document: Document, data: bytes) -> Document:
    """A document of these bytes, in the same encoding, with every block that the two have in common."""
    if data == document.data:
        return document
    changed = document.rewritten(0, len(document.blocks), data.removeprefix(codecs.BOM_UTF8).decode(RAW))
    return Document(changed.blocks, changed.encoding, data.startswith(codecs.BOM_UTF8), changed.places)


def _opened_again(saved: Mod) -> Mod:
    """A map that is gone is left out. If the mod was opened by a file that is gone, another leads to the same mod."""
    opened, map_path = saved.origin.opened, saved.options.map
    ways = [opened]
    if opened == map_path:
        ways.append(opened.parent)
    elif any(opened.name.lower() in usual for usual in saved.profile.files.values()):
        ways += [file.path for file in saved.files.values() if file.role in (Role.RULES, Role.ART)]
    options = saved.options._replace(map=map_path and _as_named_now(map_path))
    return open_mod(next(filter(None, map(_as_named_now, ways)), opened), options=options)


def _as_named_now(path: Path) -> Path | None:
    return path if os.path.exists(path) else listing(path.parent).get(path.name.lower())  # noqa: PTH110


def _sharing(old: Document, new: Document) -> Document:
    """Return the new document, reusing every block that it has in common with the old one."""
    if old.encoding != new.encoding:
        return with_data(old, new.data)
    known = {block.text: block for block in old.blocks}
    return Document([known.pop(block.text, block) for block in new.blocks], new.encoding, new.bom, new.places)

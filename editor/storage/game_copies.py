"""The game's own rules or art, for a mod that has none to start from."""

from pathlib import Path

from editor.assets.archives import ArchiveOrder, Archives, Member
from editor.errors import Refusal
from editor.ini.document import Document
from editor.ini.validation import read_ini_bytes
from editor.mod.model import Mod
from editor.storage.game_folder import GameFolder


def read_game_copy(name: str, source: Path, order: ArchiveOrder) -> Member:
    """Read a file from `source`, which is a game's folder or the file itself. Raises Refusal."""
    if path := GameFolder.of(source).find(name) if source.is_dir() else source:
        copy = Member(read_ini_bytes(path), str(path))
    elif member := Archives(source, order).read(name):
        copy = Member(member.data, str(source / member.archive))
    else:
        raise Refusal(f"There is no {name} in {source} or in its archives.")
    if not Document.parse(copy.data).places:
        raise Refusal(f"{copy.archive} has no sections, so it is not the game's {name}.")
    return copy


def with_game_copy(mod: Mod, name: str, source: str, document: Document) -> Mod:
    """Use the game's copy for a missing file. Like a file from an archive, it is written only once it is edited."""
    files = {**mod.files, name: mod.files[name]._replace(archive=source)}
    return Mod(mod.origin._replace(files=files), {**mod.documents, name: document}, mod.options)

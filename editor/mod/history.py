"""An edit as the undo history stores it: the blocks that it replaced in each file, and its pending files."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from editor.ini.document import Block, Document
from editor.mod.model import Mod


class Splice(NamedTuple):
    file: str
    start: int
    removed: tuple[Block, ...]
    added: tuple[Block, ...]
    flips_bom: bool = False

    def applied_to(self, document: Document) -> Document:
        spliced = document.spliced(self.start, self.start + len(self.removed), self.added)
        return Document(spliced.blocks, spliced.encoding, spliced.bom != self.flips_bom, spliced.places)


class Edit(NamedTuple):
    splices: tuple[Splice, ...]
    added_files: tuple[tuple[str, bytes], ...] = ()
    removed_files: tuple[tuple[str, bytes], ...] = ()

    @classmethod
    def between(cls, old: Mod, new: Mod) -> Edit:
        splices = []
        for file, after in new.documents.items():
            if (before := old.documents[file]) is not after:
                start, stop, new_stop = before.differing_range(after)
                removed, added = before.blocks[start:stop], after.blocks[start:new_stop]
                flips_bom = before.bom != after.bom
                if flips_bom or [block.text for block in removed] != [block.text for block in added]:
                    splices.append(Splice(file, start, removed, added, flips_bom))
        was, now = old.pending.items(), new.pending.items()
        added_files = tuple(file for file in now if file not in was)
        return cls(tuple(splices), added_files, tuple(file for file in was if file not in now))

    @property
    def is_empty(self) -> bool:
        return not (self.splices or self.added_files or self.removed_files)

    def inverted(self) -> Edit:
        splices = tuple(splice._replace(removed=splice.added, added=splice.removed) for splice in self.splices)
        return Edit(splices, self.removed_files, self.added_files)

    def applied_to(self, mod: Mod) -> Mod:
        """A file that has been saved since is no longer pending, so it stays on disk whichever way the edit goes."""
        if self.added_files or self.removed_files:
            kept = {name: data for name, data in mod.pending.items() if (name, data) not in self.removed_files}
            mod = with_files(mod.with_pending(kept), dict(self.added_files))
        return mod.with_documents(
            {splice.file: splice.applied_to(mod.documents[splice.file]) for splice in self.splices}
        )

    @property
    def sections(self) -> frozenset[str]:
        """The names of the sections whose text it changes."""
        touched = (_texts(splice.removed) ^ _texts(splice.added) for splice in self.splices)
        return frozenset(name for texts in touched for name, _ in texts if name is not None)


def with_files(mod: Mod, files: Mapping[str, bytes]) -> Mod:
    """The mod with further pending files, apart from those whose names its folder has."""
    return mod.with_pending({**mod.pending, **{name: files[name] for name in files if not mod.archives.is_loose(name)}})


def _texts(blocks: tuple[Block, ...]) -> set[tuple[str | None, str]]:
    return {(block.name, block.text) for block in blocks}

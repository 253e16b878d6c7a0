"""An edit as the undo history stores it: the blocks that it replaced in each file."""

from __future__ import annotations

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
        return cls(tuple(splices))

    def inverted(self) -> Edit:
        return Edit(tuple(splice._replace(removed=splice.added, added=splice.removed) for splice in self.splices))

    def applied_to(self, mod: Mod) -> Mod:
        return mod.with_documents(
            {splice.file: splice.applied_to(mod.documents[splice.file]) for splice in self.splices}
        )

    @property
    def sections(self) -> frozenset[str]:
        """The names of the sections whose text it changes."""
        touched = (_texts(splice.removed) ^ _texts(splice.added) for splice in self.splices)
        return frozenset(name for texts in touched for name, _ in texts if name is not None)


def _texts(blocks: tuple[Block, ...]) -> set[tuple[str | None, str]]:
    return {(block.name, block.text) for block in blocks}

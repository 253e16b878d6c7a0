"""Adapts the undo history to another program's changes, so that undo never reverts them."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import NamedTuple

from editor.games.file_roles import ModFile
from editor.ini.document import Document
from editor.storage.merging.documents import Clash, merged_document
from editor.storage.merging.mods import Versions
from editor.storage.rereading import counterpart


class Reload(NamedTuple):
    """The files on disk before and after another program changed them."""

    old_files: Mapping[str, ModFile]
    old_documents: Mapping[str, Document]
    new_files: Mapping[str, ModFile]
    new_documents: Mapping[str, Document]
    kept: Collection[Clash]  # Where the user chose their own edit.

    def carry(self, versions: Versions) -> Versions:
        """What an edit would have been if the outside change had come before it."""
        carried = {}
        for name, (before, after) in versions.items():
            if file := counterpart(self.old_files[name], self.new_files):
                carried[file.name] = (self._merged(name, file.name, before), self._merged(name, file.name, after))
        return carried

    def _merged(self, old_name: str, name: str, mine: Document) -> Document:
        old, new = self.old_documents[old_name], self.new_documents[name]
        kept = {clash.place for clash in self.kept}
        return mine if new is old else merged_document(name, old, mine, new, lambda clash: clash.place in kept)


def followed_by(reloads: list[Reload], latest: Reload) -> list[Reload]:
    """Append a reload. Two with no save or choice between them are combined, so a reverted change has no effect."""
    if reloads and (last := reloads[-1]).new_documents == latest.old_documents and not (last.kept or latest.kept):
        return [*reloads[:-1], latest._replace(old_files=last.old_files, old_documents=last.old_documents)]
    return [*reloads, latest]
